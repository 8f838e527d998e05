"""The records that the kernels work on, and the numbers that name things in them.

A *card* is an index into the rules: buildings first, player boards from `FIRST_BOARD`. A card on the table
has a *site*, numbered in the order of arrival, so that any set of places is one mask and the centre's line
is its mask read from the lowest bit. A seat's board has the seat's number as its site.
"""

from sim.contract import GameState, SeatRow
from sim.games.harbour.cards.codes import (
    LASTING,
    MAX_ABILITIES,
    MAX_BOARDS,
    MAX_BOATS,
    MAX_BUILDINGS,
    MAX_DRAWN,
    MAX_SEATS,
    MAX_STEPS,
)
from sim.games.harbour.cards.goods import STORAGE
from sim.native.card_sets import SET_WORDS
from sim.native.records import Ints, Mask, Masks, Record, shape

MAX_OWNED = 12  # besides the board; it keeps the sites within one mask and ends any chain of Bonus Actions
MAX_SITES = 63
MAX_TASKS = 32
FIRST_BOARD = MAX_BUILDINGS
PLAIN_BOARD, DUMMY_BOARD, FIRST_CHARACTER = range(FIRST_BOARD, FIRST_BOARD + 3)
MAX_CARDS = MAX_BUILDINGS + MAX_BOARDS

NOWHERE = NO_BOAT = NO_ACTION = DECLINE = -1

# A card's actions.
FIRST_OPTION, SECOND_OPTION, SECOND_SPACE = range(3)
ABILITY_SLOTS = MAX_ABILITIES + 1  # and one that a shorthand stands for
MAX_ACTIONS = (2 * 3 + ABILITY_SLOTS) * MAX_CARDS  # each of the three may hold a pawn for another
NOT_COUNTED = NO_SYMBOL = -1

# Random streams. A seat's own is FIRST_SEAT_STREAM + seat.
MARKET_STREAM, DECK_STREAM, BOAT_STREAM, BOARD_STREAM, BONUS_STREAM, DISCARD_STREAM, TIE_STREAM = range(7)
FIRST_SEAT_STREAM = 7
FORCING_STREAM = FIRST_SEAT_STREAM + MAX_SEATS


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
    fixed_goods: Masks = shape(MAX_SEATS)
    starting_points: Ints = shape(MAX_SEATS)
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
    action: Ints = shape(MAX_CARDS, 3)
    has_lasting: Ints = shape(MAX_CARDS)
    lasting: Masks = shape(MAX_CARDS, len(LASTING))  # by kind, as `packed_lasting` gives it
    triggers: Ints = shape(MAX_CARDS)  # a mask
    lasting_in_play: int

    # By card and ability.
    trigger: Ints = shape(MAX_CARDS, ABILITY_SLOTS)
    ability_action: Ints = shape(MAX_CARDS, ABILITY_SLOTS)
    ability_per: Ints = shape(MAX_CARDS, ABILITY_SLOTS)  # or NOT_COUNTED
    ability_limit: Ints = shape(MAX_CARDS, ABILITY_SLOTS)
    serves_pawn: Ints = shape(MAX_CARDS, ABILITY_SLOTS)
    discount: Ints = shape(MAX_CARDS, ABILITY_SLOTS)
    discount_from: Ints = shape(MAX_CARDS, ABILITY_SLOTS)

    # By action. Cards with the same steps share one.
    pay: Masks = shape(MAX_ACTIONS)
    pay_any: Ints = shape(MAX_ACTIONS)
    pay_mode: Ints = shape(MAX_ACTIONS)
    pays_last: Ints = shape(MAX_ACTIONS)
    gain: Masks = shape(MAX_ACTIONS)
    surely_chosen: Ints = shape(MAX_ACTIONS)  # goods besides `gain` that it brings in any position
    freed_by: Ints = shape(MAX_ACTIONS)  # for that of a held turn: a symbol, or NO_SYMBOL
    spends: Ints = shape(MAX_ACTIONS)  # the kind of its one step that may use goods up, or 0
    order_matters: Ints = shape(MAX_ACTIONS)
    steps: Ints = shape(MAX_ACTIONS)  # those besides the payment and the fixed gain
    step_kind: Ints = shape(MAX_ACTIONS, MAX_STEPS)
    step_count: Ints = shape(MAX_ACTIONS, MAX_STEPS)
    step_detail: Ints = shape(MAX_ACTIONS, MAX_STEPS)

    boat_tag: Masks = shape(MAX_BOATS)
    boat_pay: Masks = shape(MAX_BOATS)
    boat_pay_any: Ints = shape(MAX_BOATS)
    boat_pay_mode: Ints = shape(MAX_BOATS)
    boat_value: Ints = shape(MAX_BOATS)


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
    had_extra_good: Mask  # the types, in the action now being taken
    owes_toll: int
    may_transmute: int
    just_paid: Mask
    held_in_turn: int  # the last turn that a pawn spent held

    # Triggered abilities.
    triggers: int  # a mask of those of the cards that have come to the table
    with_triggers: Mask  # sites
    closed_turn: int  # the last whose end has set its abilities off
    closed_round: int
    is_waiting: int  # whether `waiting` or `repeats` may hold anything
    waiting: Masks = shape(MAX_SEATS, ABILITY_SLOTS)  # the sites whose abilities are yet to be taken
    ability_site: int  # of the one being taken, or NOWHERE
    ability_seat: int
    ability_action: int
    repeats: int  # the times that it may still be taken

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
    lasting: Masks = shape(MAX_SEATS, len(LASTING))  # of all its cards together
    built: Ints = shape(MAX_SEATS)  # buildings that count towards the end
    hired: Ints = shape(MAX_SEATS)  # a mask of boats
    boat_money: Ints = shape(MAX_SEATS)
    barred_boats: Ints = shape(MAX_SEATS)
    barred_card: Ints = shape(MAX_SEATS)  # that it may not buy
    unusable_card: Ints = shape(MAX_SEATS)
    unusable: Masks = shape(SET_WORDS)  # that card and its twins
    voucher: Ints = shape(MAX_SEATS)
    bonus_moves: Ints = shape(MAX_SEATS)
    bonus_good: Ints = shape(MAX_SEATS)  # secret
    turns: Ints = shape(MAX_SEATS)
    boats_hired: Ints = shape(MAX_SEATS)
    held_action: Ints = shape(MAX_SEATS)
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

    # What the card rows report. No move hangs on it, so a trial's copy of the game ends here.
    appeared_round: Ints = shape(MAX_BUILDINGS)
    gained_round: Ints = shape(MAX_SITES)
    bought: Mask
    set_off: Ints = shape(MAX_SITES)  # how often its abilities were, for a replay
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
