"""The records that the kernels work on: the packed rules, a game in progress and a move.

A card index counts the table's buildings first and its ships after them.
"""

from sim.contract import MAX_PLAYERS, NO_CARD, GameState, SeatRow
from sim.games.le_havre.cards.effects import KINDS
from sim.games.le_havre.cards.goods import ITEMS, OFFERS
from sim.games.le_havre.cards.rulebook import (
    MAX_BUILDINGS,
    MAX_DRAWN,
    MAX_ROUND_CARDS,
    SHIP_TYPE_NAMES,
    TILES,
)
from sim.games.le_havre.rules.ability_state import MOST_EVENTS, TOKEN_ROWS, AbilityRules
from sim.native.card_sets import SET_WORDS
from sim.native.kernel import kernel
from sim.native.records import Ints, Mask, Masks, Record, Shorts, shape

MAX_CARDS = MAX_BUILDINGS + MAX_ROUND_CARDS
SLOTS = 63
PILES = 3
NOT_FOR_SALE = -1
NO_LIMIT = 100_000  # exchanges in one visit; their yield still fits 32 bits

SHIP_TYPES = len(SHIP_TYPE_NAMES)
WOODEN_SHIP, IRON_SHIP, STEEL_SHIP, LUXURY_LINER = range(SHIP_TYPES)

SYMBOL_NAMES = ("craftsman", "economic", "industrial", "public", "ship", "hammer", "fishing")
SYMBOLS = len(SYMBOL_NAMES)
CRAFTSMAN, ECONOMIC, INDUSTRIAL, PUBLIC, SHIP, HAMMER, FISHING = range(SYMBOLS)

# Where a card is, when no seat owns it. UNSEEN covers the face-down special buildings and the boxed ones.
UNSEEN, TOWN, PROPOSED, WAITING, SHIP_PILE, ROUND_STACK, GONE = range(-1, -8, -1)

TOWN_BUILDS_NOTHING, TOWN_BUILDS_STANDARD, TOWN_BUILDS_SPECIAL = range(3)

# What `game.seat` is deciding.
INTEREST, BEFORE_ACTION, BUILDING_AGAIN, ORDERING_SPECIALS, AFTER_ACTION, FEEDING = range(6)
CHOOSING = 6  # whether and how to use `game.ability`; any other phase may be paused for it

# A move's kind.
TAKE, USE, PASS, BUILD_AGAIN, ORDER_SPECIALS, BUY, SELL, REPAY, END_TURN, PAY_INTEREST, FEED = range(11)
USE_ABILITY = 11  # `times[0]` of 0 declines it

# Random streams of a deal. Seat s draws from SEAT_STREAM + s.
TILE_STREAM, PROPOSAL_STREAM, SPECIAL_STREAM, SEAT_STREAM = range(4)
FORCING_STREAM = SEAT_STREAM + MAX_PLAYERS


class Rules(AbilityRules):
    players: int
    rounds: int
    buildings: int
    cards: int
    special_buildings: int
    loan_receive: int
    loan_repay: int
    loan_penalty: int
    interest: int
    heavy_interest: int
    interest_per_loan: int
    first_specials: int
    first_special: Ints = shape(MAX_DRAWN)

    food: Ints = shape(ITEMS)
    energy: Ints = shape(ITEMS)
    shipping: Ints = shape(ITEMS)
    start_goods: Ints = shape(MAX_PLAYERS, ITEMS)
    start_offers: Ints = shape(OFFERS)
    tile_goods: Ints = shape(TILES, OFFERS)
    tile_interest: Ints = shape(TILES)
    tile_tag: Masks = shape(TILES)

    # By round, from 1.
    round_food: Ints = shape(MAX_ROUND_CARDS + 2)
    round_harvest: Ints = shape(MAX_ROUND_CARDS + 2)
    round_town: Ints = shape(MAX_ROUND_CARDS + 2)
    round_ship: Ints = shape(MAX_ROUND_CARDS + 2)

    ship_energy: Ints = shape(SHIP_TYPES)
    ship_food: Ints = shape(SHIP_TYPES)
    ship_capacity: Ints = shape(SHIP_TYPES)

    tag: Masks = shape(MAX_CARDS)
    start_place: Ints = shape(MAX_CARDS)
    value: Ints = shape(MAX_CARDS)
    price: Ints = shape(MAX_CARDS)
    ship_type: Ints = shape(MAX_CARDS)
    cost_items: Masks = shape(MAX_CARDS)  # a `_items` mask has a bit for each entry of its array above 0
    cost: Ints = shape(MAX_CARDS, ITEMS)
    symbols: Ints = shape(MAX_CARDS, SYMBOLS)

    unsellable: Ints = shape(MAX_CARDS)
    tops_a_pile: Ints = shape(MAX_BUILDINGS)
    number: Ints = shape(MAX_BUILDINGS)
    fee_food: Ints = shape(MAX_BUILDINGS)
    fee_francs: Ints = shape(MAX_BUILDINGS)
    kind: Ints = shape(MAX_BUILDINGS)

    # An action's numbers, named as in `cards.effects`. A second axis of 2 is the first or second exchange.
    count: Ints = shape(MAX_BUILDINGS, 2)
    limit: Ints = shape(MAX_BUILDINGS, 2)
    choices: Masks = shape(MAX_BUILDINGS, 2)
    give_items: Masks = shape(MAX_BUILDINGS, 2)
    give: Ints = shape(MAX_BUILDINGS, 2, ITEMS)
    get_items: Masks = shape(MAX_BUILDINGS, 2)  # for a gain, all that it can bring
    get: Ints = shape(MAX_BUILDINGS, 2, ITEMS)  # in RATE_UNITs
    food_each: Ints = shape(MAX_BUILDINGS, 2)
    get_once: Ints = shape(MAX_BUILDINGS, ITEMS)  # also a gain's `get`
    per_hammer: Ints = shape(MAX_BUILDINGS, ITEMS)
    per_fishing: Ints = shape(MAX_BUILDINGS, ITEMS)
    with_hammer: Ints = shape(MAX_BUILDINGS, ITEMS)
    extra: Ints = shape(MAX_BUILDINGS, ITEMS)
    francs: Ints = shape(MAX_BUILDINGS)
    energy_each: Ints = shape(MAX_BUILDINGS)  # in RATE_UNITs
    energy_once: Ints = shape(MAX_BUILDINGS)
    substitutes: Ints = shape(MAX_BUILDINGS)
    wood_saved: Ints = shape(MAX_BUILDINGS)
    bricks: Ints = shape(MAX_BUILDINGS)
    orders_specials: Ints = shape(MAX_BUILDINGS)
    swapped_ship: Ints = shape(MAX_BUILDINGS)  # a yacht's
    modernises: Ints = shape(MAX_BUILDINGS)
    per_symbol: Ints = shape(MAX_BUILDINGS, SYMBOLS)
    per_good: Ints = shape(MAX_BUILDINGS)  # in RATE_UNITs


class Game(GameState):
    key: Mask
    turn: int  # from 0; the final actions count on
    phase: int
    seat: int  # who decides now
    active: int  # whose turn it is
    is_final: int
    firm: int  # the building in use while `builds_left` is above 0
    builds_left: int
    listening: Mask  # a bit for each event that sets off an ability of a card that has stood,
    saving: Mask  # and for each whose cost such a card changes
    must_visit: int  # in this extra action

    goods: Ints = shape(MAX_PLAYERS, ITEMS)
    offers: Ints = shape(OFFERS)
    loans: Ints = shape(MAX_PLAYERS)
    food_due: Ints = shape(MAX_PLAYERS)
    disc: Ints = shape(MAX_PLAYERS)
    barred: Ints = shape(MAX_PLAYERS)  # where the disc stood when the final actions began
    symbols: Ints = shape(MAX_PLAYERS, SYMBOLS)
    ships: Ints = shape(MAX_PLAYERS, SHIP_TYPES)
    card_values: Ints = shape(MAX_PLAYERS)
    fleet_food: Ints = shape(MAX_PLAYERS)
    turns: Ints = shape(MAX_PLAYERS)
    draws: Ints = shape(MAX_PLAYERS)  # each seat's counter in its random stream
    due: Ints = shape(ITEMS)  # scratch: the cost that a move is checked against
    purse: Ints = shape(ITEMS)  # scratch: what is left while a move is put together

    tiles: Ints = shape(TILES)  # hidden past the current turn
    pile_height: Ints = shape(PILES)
    ship_height: Ints = shape(SHIP_TYPES)
    specials_unseen: int
    specials_left: int
    waiting: int  # special buildings that wait for an empty pile
    changes: int  # counts cards changing place, so that policies know when to look again
    pile_changes: int  # the same for the proposal piles alone

    # Each building takes a slot when it is first built, and these masks have a bit per slot.
    slots_taken: int
    town: Mask
    modernised: Mask
    owned: Masks = shape(MAX_PLAYERS)
    of_kind: Masks = shape(KINDS)

    # A study's bans, on one card for one seat.
    banned_seat: int
    banned_to_own: int
    banned_to_use: int
    unusable: Masks = shape(SET_WORDS)  # that card and its twins

    # The events of this move, and how far they are resolved.
    events: int
    event: int
    cursor: int  # the next ability times MAX_PLAYERS, plus the next seat from the active one on
    goods_before: Ints = shape(MAX_PLAYERS, ITEMS)
    must_act: int  # the visit has done nothing yet
    either_used: Ints = shape(MAX_PLAYERS)  # card + 1

    # The ability in hand.
    ability: int
    actor: int
    you: int
    that_player: int
    involved: int  # tokens
    ships_sent: int  # in the latest shipment
    paused_phase: int
    paused_seat: int
    trial: Ints = shape(TOKEN_ROWS, ITEMS)  # scratch
    fuel_worth: Ints = shape(ITEMS)  # scratch

    extra_actions: Ints = shape(MAX_PLAYERS, 2)  # yet to be taken: any, and visits only
    extra_turn: int  # turn + 1
    extras_taken: int  # in that turn

    # Where the cards lie. Within a turn, `changes` counts every change from here on that a move hangs on.
    place: Ints = shape(MAX_CARDS)  # the owner's seat, or one of the places above
    piles: Ints = shape(PILES, SLOTS)  # bottom card first
    ship_piles: Ints = shape(SHIP_TYPES, MAX_ROUND_CARDS)
    specials: Ints = shape(MAX_BUILDINGS)  # hidden; the pile is the last `specials_left` of `specials_unseen`
    card_in_slot: Ints = shape(SLOTS)
    slot: Ints = shape(MAX_BUILDINGS)
    sold_in_turn: Shorts = shape(MAX_CARDS)  # turn + 1
    sold_by: Shorts = shape(MAX_CARDS)

    # Tallies for the result rows. No move hangs on them, so a trial's copy of the game ends here.
    loans_by_round: Ints = shape(MAX_PLAYERS, MAX_ROUND_CARDS)
    loans_taken: Ints = shape(MAX_PLAYERS)
    loans_cancelled: Ints = shape(MAX_PLAYERS)
    interest_paid: Ints = shape(MAX_PLAYERS)
    shipped: Ints = shape(MAX_PLAYERS)
    loans_repaid: Ints = shape(MAX_PLAYERS)
    appeared_round: Shorts = shape(MAX_CARDS)
    times_built: Shorts = shape(MAX_CARDS)
    times_bought: Shorts = shape(MAX_CARDS)
    gained_round: Shorts = shape(MAX_PLAYERS, MAX_CARDS)
    opened_round: Shorts = shape(SLOTS)
    payout: Ints = shape(SLOTS)
    uses: Shorts = shape(MAX_PLAYERS, SLOTS)
    fees: Ints = shape(MAX_PLAYERS, SLOTS)

    # The first `events` of these are waiting.
    event_kind: Ints = shape(MOST_EVENTS)
    event_seat: Ints = shape(MOST_EVENTS)
    event_card: Ints = shape(MOST_EVENTS)
    event_place: Ints = shape(MOST_EVENTS)
    event_tokens: Ints = shape(MOST_EVENTS, ITEMS)


class Move(Record):
    """A decision, with every choice that goes into it."""

    kind: int
    seat: int
    card: int  # the building used, the card bought or sold, or the offer taken
    target: int  # the card built or swapped for, or the first of two offers
    given_ship: int  # swapped for a yacht
    via: int  # the building that evicts a player from `card`, or NO_CARD
    evicted: int  # that player
    times: Ints = shape(2)  # of each exchange; `times[0]` is also 1 for extra goods or to swap the specials
    ships: Ints = shape(SHIP_TYPES)  # sent out
    via_fee: Ints = shape(ITEMS)
    fee: Ints = shape(ITEMS)
    food: Ints = shape(ITEMS)  # for feeding or a trade
    fuel: Ints = shape(ITEMS)
    give: Ints = shape(ITEMS)  # materials, inputs or cargo
    chosen: Masks = shape(2)  # a bit for each good picked; a barter picks one per swap
    tokens: Ints = shape(TOKEN_ROWS, ITEMS)  # only for USE_ABILITY, whose offers are in `chosen[0]`


@kernel
def begin_move(move: Move, kind: int, seat: int, card: int) -> None:
    move.kind, move.seat, move.card = kind, seat, card
    move.target = move.given_ship = move.via = move.evicted = NO_CARD
    for index in range(2):
        move.times[index] = move.chosen[index] = 0
    for ship_type in range(SHIP_TYPES):
        move.ships[ship_type] = 0
    for item in range(ITEMS):
        move.via_fee[item] = move.fee[item] = move.food[item] = move.fuel[item] = move.give[item] = 0


class LeHavreSeatRow(SeatRow):
    loans_taken: int
    loans_repaid: int
    loans_cancelled: int
    loans_left: int
    interest_paid: int
    first_loan_round: int  # 0 if none
    buildings: int
    ships: int
    shipped: int  # francs from shipping goods
    loans_by_round: Ints = shape(MAX_ROUND_CARDS)  # round 1 first
