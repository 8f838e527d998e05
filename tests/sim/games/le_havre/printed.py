"""The figures on the printed cards, kept apart from the card files so that each checks the other."""

# A cost counts wood, clay, bricks, iron and steel by their first letters. The fee is food or francs.
BUILDINGS = """
id                       no. value price  cost    food francs  type       hammers fishing  standard short
building_firm_b1          B1     4     4  -          0      0  craftsman        1       0  12345    12345
building_firm_b2          B2     6     6  -          1      0  craftsman        1       0  12345    12345
construction_firm         B3     8     8  -          2      0  industrial       1       0  12345    12345
marketplace                1     6     6  2w         2      1  none             0       0  12345    12345
sawmill                    2    14    14  1c1i       0      0  industrial       0       0  345      145
fishery                    3    10    10  1w1c       0      0  craftsman        0       1  12345    12345
joinery                    4     8     8  3w         1      0  craftsman        1       0  345      345
bakehouse                  5     8     8  2c         1      0  craftsman        0       0  12345    12345
hardware_store             6     8     8  3w1c       1      0  economic         1       1  345      345
charcoal_kiln              7     8     8  1c         0      0  craftsman        0       0  12345    2345
smokehouse                 8     6     6  2w1c       2      1  craftsman        0       1  12345    12345
abattoir                   9     8     8  1w1c1i     0      2  craftsman        0       0  12345    12345
clay_mound                10     2     2  -          1      0  none             0       0  12345    12345
arts_center               11    10    10  1w1c       1      0  public           0       1  45       -
wharf_12                  12    14    14  2w2c2i     2      0  industrial       0       0  12345    12345
black_market              13     2     2  -          1      0  none             0       0  345      1
brickworks                14    14    14  2w1c1i     1      0  industrial       0       0  12345    12345
local_court               15    16    16  3w2c       0      0  public           0       0  345      5
colliery                  16    10    10  1w3c       2      0  industrial       0       0  12345    12345
wharf_17                  17    14    14  2w2c2i     2      0  industrial       0       0  345      345
shipping_line             18    10    10  2w3b       2      0  economic         0       1  12345    12345
grocery_market            19    10    10  1w1b       0      1  economic         0       0  345      5
tannery                   20    12    12  1w1b       0      0  craftsman        0       0  12345    12345
business_office           21    12    12  4w1c       0      1  economic         1       1  345      345
ironworks                 22    12    12  3w2b       3      1  industrial       1       0  12345    12345
steel_mill                23    22    22  4b2i       0      2  industrial       0       0  12345    12345
storehouse                24     4    10  2w2b       0      0  economic         1       0  45       5
cokery                    25    18    18  2b2i       0      1  industrial       0       0  12345    2345
dock                      26    10    24  1w2b2i     0      0  industrial       0       0  45       5
bridge_over_the_seine     27    16    16  3i         0      2  none             0       0  345      345
town_hall                 28     6    30  4w3b       0      0  public           0       0  2345     5
bank                      29    16    40  4b1s       0      0  economic         0       0  2345     2345
church                    30    26     -  5w3b1i     0      0  public           0       0  2345     5
labour_exchange          001     6     6  -          0      0  public           0       1  12345    -
bakery                   002     6     6  -          1      0  economic         0       0  12345    -
baguette_shop            003     4     4  -          1      0  economic         0       0  12345    -
farm                     004     8     8  -          0      1  economic         0       1  12345    -
clothing_industry        005     8     8  -          2      1  industrial       0       0  12345    -
iron_mine_and_coal_seam  006     6     6  -          1      0  none             1       0  12345    -
fish_market              007     4     4  -          1      0  economic         0       1  12345    -
fish_restaurant          008     6     6  -          1      0  economic         0       1  12345    -
fishpond_and_wood        009     4     4  -          1      0  none             0       1  12345    -
forest_hut               010     4     4  -          1      0  economic         0       1  12345    -
plant_nursery            011     6     6  -          1      0  craftsman        1       0  12345    -
business_park            012    10    12  -          0      0  none             1       0  12345    -
guildhouse               013     4     8  -          0      0  economic         1       1  12345    -
harbour_watch            014     6     6  -          1      0  public           0       0  2345     -
smelter                  015    10    10  -          0      2  industrial       0       0  12345    -
diner                    016     6     6  -          1      0  economic         0       1  12345    -
hunting_lodge            017     6     6  -          1      0  craftsman        1       2  12345    -
coal_trader              018     4     4  -          1      0  economic         0       0  12345    -
patisserie               019     6     6  -          1      0  economic         0       0  12345    -
furriery                 020     6     6  -          1      0  craftsman        0       0  12345    -
leather_industry         021     8     8  -          2      0  industrial       0       0  12345    -
kiln                     022     6     6  -          1      0  craftsman        0       0  12345    -
luxury_yacht             023    20    20  -          0      0  ship             0       1  12345    -
feedlot                  024     6     8  -          0      0  economic         0       0  12345    -
masons_guild             025     8    10  -          0      0  craftsman        1       0  12345    -
furniture_factory        026     8     8  -          2      0  industrial       1       0  12345    -
town_square              027     6     6  -          0      1  none             0       0  12345    -
tavern                   028     4     4  -          0      0  economic         0       1  12345    -
haulage_firm             029     6     6  -          1      0  economic         0       0  12345    -
schnaps_distillery       030     6     6  -          1      0  craftsman        0       0  12345    -
steelworks               031     8     8  -          2      1  industrial       1       0  12345    -
steakhouse               032     6     6  -          1      0  economic         0       0  12345    -
wind_farm                033     8    12  -          0      0  none             0       0  12345    -
brick_manufacturer       034     8     8  -          2      0  industrial       1       0  12345    -
zoo                      035     8     8  -          0      1  public           0       1  12345    -
football_stadium          31    24    24  1w2b2i     0      0  public           0       0  12345    -
"""

# The rounds in order, as card:food. The town then builds a standard building (b) or a special one (s).
ROUNDS = {
    ("standard", 1): "1:5s 4:10b 10:15s 13:20b 14:25s 16:30b 20:35",
    ("standard", 2): "1:3 2:4b 4:5s 5:7 7:9b 8:11s 10:13 11:15b 13:16s 14:17 16:18b 17:19s 19:20 20:20",
    ("standard", 3): "3:2 1:2 2:3b 4:3s 5:4 6:5 7:6b 8:7s 10:8 11:9 12:10b 13:11s 14:12 "
    "16:13b 17:14s 18:14 19:15 20:15",
    ("standard", 4): "1:1 2:1 3:2 4:2b 5:2s 6:3 7:3b 8:4s 9:4 10:5b 11:5s 12:6 13:7b "
    "14:8s 15:9 16:10b 17:10s 18:11 19:11 20:11",
    ("standard", 5): "1:0 2:1 3:1 4:1b 5:1s 6:2 7:2b 8:2s 9:2 10:3b 11:3s 12:3 13:4b "
    "14:4s 15:4 16:5b 17:5s 18:5 19:6 20:6",
    ("short", 1): "4:10b 13:20b 16:30b 20:35",
    ("short", 2): "2:4b 5:7 7:9b 10:13 11:15b 14:17 16:18b 20:20",
    ("short", 3): "3:2 1:2 2:3b 5:4 6:5 7:6b 10:8 11:9 12:10b 14:12 18:14 20:15",
    ("short", 4): "1:1 2:1 4:2b 6:3 7:3b 9:4 10:5b 13:7b 15:9 16:10b 19:11 20:11",
    ("short", 5): "1:0 2:1 3:1 4:1b 6:2 7:2b 9:2 10:3b 12:3 13:4b 15:4 16:5b 18:5 19:6 20:6",
}
NO_HARVEST = {3, 6, 9, 12, 15, 18, 20}
# Ship values by card.
SHIPS = {
    "wooden": {1: 2, 2: 2, 3: 2, 4: 4, 5: 4, 7: 6, 9: 6},
    "iron": {6: 2, 8: 4, 10: 6, 11: 8, 13: 10, 15: 12},
    "steel": {12: 10, 14: 16, 16: 20, 17: 24},
    "luxury_liner": {18: 38, 19: 34, 20: 30},
}
