"""The records that the kernels work on, and the numbers that name things in them.

A *card* is an index into the rules: buildings first, player boards from `FIRST_BOARD`. A card on the table
has a *site*, numbered in the order of arrival, so that any set of places is one mask and the centre's line
is its mask read from the lowest bit. A seat's board has the seat's number as its site.
"""

from sim.contract import GameState, SeatRow
from sim.harbour.goods import GOOD_TYPES, STORAGE
from sim.records import Ints, Mask, Masks, Record, shape

MAX_SEATS = 4
MAX_BUILDINGS = 96
MAX_BOARDS = 32
MAX_BOATS = 24
MAX_STEPS = 4  # in one action
MAX_DRAWN = 5  # cards looked at or set aside at once
MAX_COST = 30
MAX_CENTRE = 8
MAX_OWNED = 12  # besides the board; it keeps the sites within one mask and ends any chain of Bonus Actions
MAX_SITES = 63
MAX_TASKS = 32
FIRST_BOARD = MAX_BUILDINGS
PLAIN_BOARD, DUMMY_BOARD, FIRST_CHARACTER = range(FIRST_BOARD, FIRST_BOARD + 3)
MAX_CARDS = MAX_BUILDINGS + MAX_BOARDS

NOWHERE = NO_BOAT = NO_ACTION = ANY_GOOD = DECLINE = -1

# A card's actions.
FIRST_OPTION, SECOND_OPTION, SECOND_SPACE = range(3)
MAX_ACTIONS = 3 * MAX_CARDS

SYMBOLS = ("anchor", "coin", "top_hat", "warehouse")
ANCHOR, COIN, TOP_HAT, WAREHOUSE = range(4)
COUNTABLES = (*SYMBOLS, "hired_boat", "second_story", "adjacent_anchor", "adjacent_building")
HIRED_BOAT, SECOND_STORY, ADJACENT_ANCHOR, ADJACENT_BUILDING = range(4, 8)

SOURCES = ("occupied", "adjacent")
OCCUPIED, ADJACENT = range(2)

# A task is something that must happen before the game goes on. Its kind says what `count` and `detail` hold.
# These need no choice:
GAIN = 0  # detail: the action whose fixed goods are gained
GAIN_SLOT = 1  # count; detail: the slot's price
GAIN_PER = 2  # count: the good, or ANY_GOOD; detail: what is counted
OPPONENTS_GAIN = 3  # count
TAX = 4
COPY_DECK_TOP = 5
ENTER_ESCAPE_ROOM = 6  # count: cards
ESCAPE_TURN = 7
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
COPY = 20  # detail: the source
COPY_REVEALED = 21  # count: 1 if it may be declined; detail: the card
TRANSMUTE = 22
CHOOSE_BOARD = 23  # count and detail: the two boards
CHOOSE_FREE_BUILDING = 24

ABILITIES = (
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
) = range(len(ABILITIES))  # fmt: skip

# Random streams. A seat's own is FIRST_SEAT_STREAM + seat.
MARKET_STREAM, DECK_STREAM, BOAT_STREAM, BOARD_STREAM, BONUS_STREAM, DISCARD_STREAM, TIE_STREAM = range(7)
FIRST_SEAT_STREAM = 7


class Rules(Record):
    players: int
    seats: int  # the players and the Training Dummy
    dummy: int  # its seat, or NOBODY
    buildings: int
    boats: int
    characters: int  # 0 when everyone has the plain board
    centre_size: int
    boats_dealt: int
    buildings_to_end: int
    finish_round: int
    turn_cap: int
    solo_moves: int  # the length of the solo game without an opponent, else 0
    chosen_goods: int  # at the start
    fixed_goods: Mask
    dummy_goods: Mask
    inland_traders: int
    inland_price: int
    second_story_discount: int
    bonus_cards: int
    bonus_points: Ints = shape(STORAGE + 1)

    tag: Masks = shape(MAX_CARDS)
    cost: Ints = shape(MAX_CARDS)
    points: Ints = shape(MAX_CARDS)
    symbols: Masks = shape(MAX_CARDS)
    small_business: Ints = shape(MAX_CARDS)
    bonus_action: Ints = shape(MAX_CARDS)
    buyable: Ints = shape(MAX_CARDS)
    copyable: Ints = shape(MAX_CARDS)
    points_each: Ints = shape(MAX_CARDS)
    points_per: Ints = shape(MAX_CARDS)
    passer_by_gain: Masks = shape(MAX_CARDS)
    action: Ints = shape(MAX_CARDS, 3)
    ability: Ints = shape(MAX_CARDS)
    ability_count: Ints = shape(MAX_CARDS)
    ability_detail: Ints = shape(MAX_CARDS)

    # By action. Cards with the same steps share one.
    pay: Masks = shape(MAX_ACTIONS)
    pay_any: Ints = shape(MAX_ACTIONS)
    pay_mode: Ints = shape(MAX_ACTIONS)
    gain: Masks = shape(MAX_ACTIONS)
    spends: Ints = shape(MAX_ACTIONS)  # the kind of its one step that may use goods up, or 0
    order_matters: Ints = shape(MAX_ACTIONS)
    steps: Ints = shape(MAX_ACTIONS)  # those besides the payment and the fixed gain
    step_kind: Ints = shape(MAX_ACTIONS, MAX_STEPS)
    step_count: Ints = shape(MAX_ACTIONS, MAX_STEPS)
    step_detail: Ints = shape(MAX_ACTIONS, MAX_STEPS)

    boat_tag: Masks = shape(MAX_BOATS)
    boat_pay: Masks = shape(MAX_BOATS)
    boat_value: Ints = shape(MAX_BOATS)

    # For the policies, by card. See `sketches`.
    sketch_pay: Masks = shape(MAX_CARDS)
    sketch_gain: Masks = shape(MAX_CARDS)
    sketch_chosen: Ints = shape(MAX_CARDS)
    sketch_symbol: Ints = shape(MAX_CARDS)
    sketch_gain_each: Masks = shape(MAX_CARDS)  # for each of that symbol
    sketch_chosen_each: Ints = shape(MAX_CARDS)
    sketch_hope: Ints = shape(MAX_CARDS)
    rich: Ints = shape(MAX_CARDS)
    intricate: Ints = shape(MAX_CARDS)
    two_way: Ints = shape(MAX_CARDS)
    shop_option: Ints = shape(MAX_CARDS)  # or NO_ACTION
    net_goods: Ints = shape(MAX_CARDS)
    best_discount: int
    dearest: int
    rich_boats: int  # a mask of those that pay more than a usual building costs
    boat_saving: Ints = shape(MAX_BOATS)  # the dollars of it that are worth holding on to
    payable_boats: Ints = shape((STORAGE + 1) ** GOOD_TYPES)  # by stock


class Game(GameState):
    key: Mask
    market: int
    turn_seat: int
    turn_number: int  # of all seats together; 0 during the set-up
    round_began_at: int  # the value of `moves` then
    changes: int  # counts changes to the cards, so that a policy knows when to look again
    ending: int
    last_turns: int  # the seats that still have one
    is_bonus_move: int
    had_extra_good: int  # in the action now being taken
    owes_toll: int
    may_transmute: int
    just_paid: Mask

    # The tasks, last first. A move may instead take any of the `task_peers` tasks below the last.
    tasks: int
    task_kind: Ints = shape(MAX_TASKS)
    task_seat: Ints = shape(MAX_TASKS)
    task_count: Ints = shape(MAX_TASKS)
    task_detail: Ints = shape(MAX_TASKS)
    task_peers: Ints = shape(MAX_TASKS)

    # By seat.
    stock: Masks = shape(MAX_SEATS)
    symbols: Masks = shape(MAX_SEATS)
    owned: Masks = shape(MAX_SEATS)
    barred: Masks = shape(MAX_SEATS)  # sites that it may not use
    pawn: Ints = shape(MAX_SEATS)  # NOWHERE on a boat too
    on_second_space: Ints = shape(MAX_SEATS)
    ability: Ints = shape(MAX_SEATS)
    ability_count: Ints = shape(MAX_SEATS)
    ability_detail: Ints = shape(MAX_SEATS)
    built: Ints = shape(MAX_SEATS)  # buildings that count towards the end
    hired: Ints = shape(MAX_SEATS)  # a mask of boats
    boat_money: Ints = shape(MAX_SEATS)
    barred_boats: Ints = shape(MAX_SEATS)
    barred_card: Ints = shape(MAX_SEATS)  # that it may not buy
    unusable_card: Ints = shape(MAX_SEATS)
    voucher: Ints = shape(MAX_SEATS)
    bonus_moves: Ints = shape(MAX_SEATS)
    bonus_good: Ints = shape(MAX_SEATS)  # secret
    turns: Ints = shape(MAX_SEATS)
    boats_hired: Ints = shape(MAX_SEATS)
    set_aside: Ints = shape(MAX_SEATS)
    aside: Ints = shape(MAX_SEATS, MAX_DRAWN)  # face down, the next one last

    # By site.
    sites: int
    in_play: Mask
    centre: Mask
    upstairs: Mask
    built_over: Mask
    unscored: Mask
    with_second_space: Mask
    has_passer_by_gain: int
    card_at: Ints = shape(MAX_SITES)
    owner: Ints = shape(MAX_SITES)
    column: Ints = shape(MAX_SITES)  # in the owner's line; the board's is 0

    free_boats: int
    next_boat: int  # the top of the boats left in the box, or NO_BOAT
    shown_count: int
    shown: Ints = shape(MAX_DRAWN)  # deck cards that the active player is looking at
    deck_size: int
    deck: Ints = shape(MAX_BUILDINGS)  # face down, the top card last
    discard_count: int
    discards: Ints = shape(MAX_BUILDINGS)
    site_of: Ints = shape(MAX_BUILDINGS)

    # What the card rows report.
    appeared_round: Ints = shape(MAX_BUILDINGS)
    gained_round: Ints = shape(MAX_SITES)
    bought: Mask
    visits: Ints = shape(MAX_SITES, MAX_SEATS)
    tolls: Ints = shape(MAX_SITES)
    boat_appeared_round: Ints = shape(MAX_BOATS)
    boat_hires: Ints = shape(MAX_BOATS)
    boat_gained_round: Ints = shape(MAX_BOATS, MAX_SEATS)
    boat_uses: Ints = shape(MAX_BOATS, MAX_SEATS)


class Move(Record):
    """The answer to one task. `clear_move` gives the answer that declines."""

    task: int  # how far below the last task the one answered lies
    site: int  # visited, copied, or built over
    option: int  # which of the card's actions
    card: int  # bought or chosen
    boat: int  # hired
    victim: int
    market: int
    give: Mask  # with a visit, a toll paid before the action
    get: Mask
    ship: Mask  # types
    keep: Mask  # in warehouses
    boats: int  # a mask of those returned
    voucher: int
    inland: int


class HarbourSeatRow(SeatRow):
    buildings: int
    boats_hired: int
