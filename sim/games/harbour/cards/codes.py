"""The limits on cards, and the kernels' numbers for symbols, steps and abilities."""

from typing import Literal, get_args

MAX_SEATS = 4
MAX_BUILDINGS = 96
MAX_BOARDS = 32
MAX_BOATS = 24
MAX_STEPS = 4  # in one action
MAX_ABILITIES = 4  # on one card
MAX_DRAWN = 5  # cards looked at or set aside at once
MAX_COST = 30
MAX_CENTRE = 8

ANY_GOOD = -1

SYMBOLS = ("anchor", "coin", "top_hat", "warehouse")
ANCHOR, COIN, TOP_HAT, WAREHOUSE = range(4)
COUNTABLES = (*SYMBOLS, "hired_boat", "second_story", "building")
HIRED_BOAT, SECOND_STORY, BUILDING = range(4, 7)

# Sets of buildings, as seen by a seat from a site. Something counted is `PER_PLACE * place + countable`.
PLACES = ("own", "adjacent", "left", "right", "centre", "opponents", "occupied")
OWN, ADJACENT, LEFT, RIGHT, CENTRE, OPPONENTS, OCCUPIED = range(len(PLACES))
PER_PLACE = 8

Trigger = Literal[
    "always", "visit", "bought", "you buy", "you ship", "you hire", "turn ends", "round ends",
    "another player visits", "another player arrives next door", "another player buys",
    "another player ships", "another player hires",
]  # fmt: skip
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
(
    ALWAYS, YOU_VISIT, BOUGHT, YOU_BUY, YOU_SHIP, YOU_HIRE, TURN_ENDS, ROUND_ENDS,
    RIVAL_VISITS, RIVAL_NEXT_DOOR, RIVAL_BUYS,
    RIVAL_SHIPS, RIVAL_HIRES,
) = range(len(TRIGGERS))  # fmt: skip

# A task is something that must happen before the game goes on. Its kind says what `count` and `detail` hold.
# These need no choice:
GAIN = 0  # detail: the action whose fixed goods are gained
GAIN_SLOT = 1  # count; detail: the slot's price
GAIN_PER = 2  # count: the good, or ANY_GOOD; detail: what is counted
OPPONENTS_GAIN = 3  # count
TAX = 4
COPY_DECK_TOP = 5
BEGIN_STAY = 6  # count: cards; detail: the action of each held turn
HELD_TURN = 7
# These wait for a move:
VISIT = FIRST_CHOICE = 8  # count: 1 for a Bonus Action, which may be declined
GAIN_ANY = 9  # count; detail: the mode
GAIN_OTHERS = 10  # count: types; detail: of each
PAY = 11  # count: goods waived; detail: the action
PAY_ANY = 12  # count; detail: the mode
TOLL = 13  # detail: the site
PAY_TAX = 14  # detail: the seat that collects
STEAL = 15  # count
CHANGE_MARKET = 16  # detail: the way
BUY = 17  # count: the discount; detail: deck cards also on offer
HIRE = 18  # count: goods waived
NEWS_STAND = 19  # count: how much more than the shipment the boat is worth
COPY = 20  # detail: the place
COPY_REVEALED = 21  # count: 1 if it may be declined; detail: the card
TRANSMUTE = 22
CHOOSE_BOARD = 23  # count and detail: the two boards
CHOOSE_FREE_BUILDING = 24
DOUBLE = 25  # detail: the good, or ANY_GOOD
USE_ABILITY = 26  # detail: its action, which may be declined

LASTING = (
    "none", "transmute", "keep_excess", "slot_bonus", "share_building", "ship_short", "cheaper_pay",
    "symbol_variety_points", "gain_on_buy", "points_per_building", "free_visit", "change_in_goods",
    "big_discount", "swap_after_buy", "beg", "extra_good", "royalty", "free_building", "price_points",
    "keep_each",
)  # fmt: skip
(
    NO_ABILITY, TRANSMUTER, KEEP_EXCESS, SLOT_BONUS, SHARE_BUILDING, SHIP_SHORT, CHEAPER_PAY,
    SYMBOL_VARIETY_POINTS, GAIN_ON_BUY, POINTS_PER_BUILDING, FREE_VISIT, CHANGE_IN_GOODS,
    BIG_DISCOUNT, SWAP_AFTER_BUY, BEG, EXTRA_GOOD, ROYALTY, FREE_BUILDING, PRICE_POINTS,
    KEEP_EACH,
) = range(len(LASTING))  # fmt: skip
