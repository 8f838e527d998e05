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
for game in le-havre harbour; do
    variant=variants/${game/-/_}
    for suffix in toml csv xlsx; do
        portsim cards $game --variant $variant.toml --out ${variant}_whole.$suffix
    done
done
portsim tune harbour --players 2 --games 4000 --policy greedy --hold point=1 --out policies/harbour_tuned.toml
run harbour-tuned harbour --players 2 --games 30 --policy policies/harbour_tuned.toml --variant variants/harbour.toml
# The person always makes the first move on the list.
yes 1 | portsim play harbour --players 2 --seed 7 --option high_tide=true --option bonus_cards=true \
    --policy policies/harbour_rules.toml --save saved_games/high-tide-2.json
yes 1 | head -12 | portsim play le-havre --players 2 --seed 7 --option length=short --variant variants/le_havre.toml \
    --save saved_games/le-havre-2-short.json
small="--players 2 --deals 16"
portsim study buildings harbour $small --only inn,quarry --out studies/buildings
portsim study loans le-havre $small --option length=short --out studies/loans
portsim study boats harbour $small --only boat_1 --out studies/boats
portsim study strategies harbour $small --only big_buildings,cheap_and_fast --out studies/strategies
portsim study pacing harbour $small --out studies/pacing
portsim what-if harbour $small --variant variants/harbour.toml --limits limits.toml --out studies/what-if
portsim sweep harbour buildings.inn.points --from 4 --to 8 --step 2 $small --out studies/sweep
python -m analysis.report studies
all_bots="--policy random --policy greedy --policy tuned --policy rollout"
run le-havre-all-bots le-havre --players 4 --games 4 $all_bots --option length=short
run harbour-all-bots harbour --players 4 --games 4 $all_bots
portsim tune le-havre --players 3 --games 500 --keep-styles --hold cash_until=0.5 --out policies/le_havre_tuned.toml
run le-havre-tuned le-havre --players 3 --games 30 --policy policies/le_havre_tuned.toml
portsim balance harbour seats --players 2 --deals 2000 --policy tuned --variant variants/harbour_head_start.toml \
    --out variants/harbour_balanced.toml
run harbour-balanced harbour --players 2 --games 10 --variant variants/harbour_balanced.toml
yes 1 | portsim play le-havre --players 2 --seed 7 --option length=short --policy policies/le_havre_trained.toml \
    --save saved_games/le-havre-2-trained.json
yes 1 | head -4 | portsim play harbour --players 2 --seed 3 --option bonus_cards=true --save saved_games/harbour-2.json
portsim replay run_folders/harbour-2-expert --game 1 --format json > replay.json
find . -name .lock -delete
