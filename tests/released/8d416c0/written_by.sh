# How release 8d416c0 wrote these files, from the hand-written ones beside them. Never write them again.
portsim train le-havre --players 2 --games 256 --out policies/le_havre_trained.toml
portsim train harbour --players 3 --games 256 --option high_tide=true --out policies/harbour_trained.toml
run() { name=$1; shift; portsim run "$@" --out run_folders/$name; }
run le-havre-2-expert le-havre --players 2 --games 40 --seed 3 --policy expert --record
run le-havre-4-expert le-havre --players 4 --games 40 --policy expert --policy tuned --policy tuned --policy expert
run le-havre-solo-short-expert le-havre --players 1 --games 40 --option length=short --policy expert --record
run le-havre-trained le-havre --players 2 --games 20 --policy policies/le_havre_trained.toml --policy tuned
run le-havre-rules le-havre --players 3 --games 20 --policy policies/le_havre_rules.toml \
    --variant variants/le_havre.toml --record
run harbour-2-expert harbour --players 2 --games 40 --seed 3 --policy expert --record
run high-tide-4-expert harbour --players 4 --games 40 --option high_tide=true --option characters=true \
    --option bonus_cards=true --policy expert --record
run high-tide-rules harbour --players 3 --games 42 --option high_tide=true --policy policies/harbour_rules.toml \
    --policy policies/harbour_trained.toml --policy tuned --record
