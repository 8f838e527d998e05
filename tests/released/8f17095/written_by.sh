# How release 8f17095 wrote these files, from the hand-written ones beside them. Never write them again.
all_bots="--policy random --policy greedy --policy tuned --policy rollout"
for game in le-havre harbour; do
    variant=variants/${game/-/_}
    portsim cards $game --variant $variant.toml --out ${variant}_whole.toml
    portsim cards $game --variant $variant.toml --out ${variant}_whole.csv
    portsim cards $game --variant $variant.toml --out ${variant}_whole.xlsx
    portsim run $game --players 4 --games 4 $all_bots --variant $variant.toml --out run_folders/$game-all-bots
done
portsim tune harbour --players 3 --policy greedy --games 6000 --out policies/tuned_by_release.toml
portsim run harbour --players 3 --games 30 --policy policies/tuned_by_release.toml --out run_folders/harbour-tuned-policy
portsim run le-havre --players 2 --games 100 --policy policies/short.toml --variant variants/le_havre_short.csv \
    --out run_folders/le-havre-short-policy
portsim run le-havre --players 3 --games 300 --seed 5 --out run_folders/le-havre-3
portsim run le-havre --players 5 --games 100 --option length=short --out run_folders/le-havre-5-short
portsim run le-havre --players 1 --games 30 --variant variants/heavy_interest.toml --policy debtor \
    --out run_folders/le-havre-solo-heavy-interest
portsim run harbour --players 1 --games 100 --out run_folders/harbour-solo
portsim run harbour --players 4 --games 300 --option high_tide=true --out run_folders/high-tide-4
portsim run harbour --players 3 --games 300 --option high_tide=true --option characters=true --option promos=true \
    --option bonus_cards=true --out run_folders/high-tide-characters
portsim replay run_folders/harbour-all-bots --game 1 --format json > replay.json
portsim study buildings harbour --players 2 --only inn,quarry --deals 16 --out study
find . -name .lock -delete
