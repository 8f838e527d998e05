"""What a policy works out before it moves, and the arithmetic of its prices."""

from sim.contract import MAX_PLAYERS, BotMind
from sim.games.le_havre.bot.material_lanes import counted, covers
from sim.games.le_havre.bot.tables import DIVIDER_BITS, BotRules
from sim.games.le_havre.cards.effects import NO_ACTION
from sim.games.le_havre.cards.goods import FRANC, FUELS, ITEMS, OFFERS, SMOKED_FISH
from sim.games.le_havre.rules.state import PILES, SHIP_TYPES, SLOTS, SYMBOLS
from sim.native.kernel import inlined, kernel
from sim.native.records import Floats, Ints, Mask, Masks, shape

IMPOSSIBLE = -1e9
CENTIME = 0.01
POSSIBLE = IMPOSSIBLE / 2  # a score above this is a real one

TARGETS = 8  # the tops of the proposal piles, then of the ship piles, padded for the vector unit
assert PILES + SHIP_TYPES <= TARGETS
FEES = 4  # larger fees are priced in proportion
OPTIONS = OFFERS + SLOTS + 2 * PILES

# How an option gets at its building.
OFFER, ENTER, BUY_FIRST, SELL_FIRST, EVICT_FIRST, UNCOVER_FIRST = range(6)


class Mind(BotMind):
    # The survey of the cards in play, which all seats share.
    surveyed: int  # `game.changes` when it was made
    surveyed_piles: int  # `game.pile_changes` then
    surveyed_slots: Mask  # and the standing buildings that it rests on
    demand: Floats = shape(ITEMS)  # the piles' costs, the nearer counting for more
    refinery: Ints = shape(SMOKED_FISH)  # by standard good: the best building that takes it, or NO_CARD
    refinery_built: Ints = shape(SMOKED_FISH)
    free_bonus: Floats = shape(SYMBOLS)  # end bonuses that no player owns yet
    has_court: int  # built or not
    for_sale: Ints = shape(SLOTS + TARGETS)
    cards_for_sale: int
    lowest_price: int

    # The deciding player's situation.
    seat: int
    priced_turn: int  # `game.turn + 1` when the prices were set
    turns_left: int  # main actions after this one
    late: float  # from 0 to 1
    leaning: float  # how much the appeals count: not at all in the final action
    shunned_items: Mask  # goods that its strategy does not refine
    held: Ints = shape(ITEMS)
    held_items: Mask
    lanes: Mask
    food: int  # held, francs included
    energy: int
    energy_saved: int
    capacity: int
    food_due: int  # at the next feeding
    hunger_price: float  # francs for each unit of it that is missing
    loan_cost: float

    # The first `wanted` of an item are worth `spare + premium` each, and the rest `spare`.
    spare: Floats = shape(ITEMS)
    premium: Floats = shape(ITEMS)
    wanted: Floats = shape(ITEMS)
    last_price: Floats = shape(ITEMS)  # of the last one held
    next_price: Floats = shape(ITEMS)  # of one more
    fuel_order: Ints = shape(len(FUELS))  # cheapest energy first
    fuel_price: float  # of the cheapest unit of energy held
    food_fee_price: Floats = shape(FEES)  # by the size of the fee; -IMPOSSIBLE for 0 or too much
    franc_fee_price: Floats = shape(FEES)
    eating_price: Floats = shape(MAX_PLAYERS, ITEMS)  # as of each seat's last turn
    traffic: Floats = shape(NO_ACTION)  # visits per turn, by kind, to a building of size 1
    symbol_worth: Floats = shape(SYMBOLS)

    target: Ints = shape(TARGETS)
    target_lanes: Masks = shape(TARGETS)
    target_worth: Floats = shape(TARGETS)
    target_profit: Floats = shape(TARGETS)
    target_pull: Masks = shape(TARGETS)  # what being able to build it next turn is worth, in CENTIMEs
    pull: float  # the greatest among those within reach now
    most_pull: float  # how much a large gain of materials could add to that
    targeted: int  # `game.changes` when the targets were set

    # The next player.
    wariness: float  # 1 if the policy minds them, else 0
    rival_lanes: Mask
    rival_pull: float
    rival_building: float  # the best profit among those that they could build now
    rival_ship: float
    lost_pull: Masks = shape(TARGETS)  # of the targets that only they could build now
    below_lanes: Masks = shape(PILES)  # of each pile's second card,
    below_value: Ints = shape(PILES)  # and its value if the player could not build it now

    # The main actions weighed for this move. Replays show them.
    options: int
    option_way: Ints = shape(OPTIONS)
    option_card: Ints = shape(OPTIONS)
    option_score: Floats = shape(OPTIONS)
    to_beat: float  # an action that cannot reach this score gets only a rough one, also below it
    thoroughness: float  # francs by which `to_beat` trails the best score

    noise: float


@inlined
def worth_of_change(mind: Mind, item: int, count: int) -> float:
    """Of gaining `count` of an item, or of losing some if it is negative."""
    room = mind.wanted[item] - mind.held[item]
    return mind.spare[item] * count + mind.premium[item] * (min(float(count), room) - min(0.0, room))


@inlined
def lanes_of(rules: BotRules, item: int, count: int) -> int:
    return rules.item_lanes[item] * counted(count)


@inlined
def pull_of(mind: Mind, lanes: int) -> float:
    """In whole numbers, which the processor compares without a jump."""
    pull = 0
    for target in range(TARGETS):
        pull = max(pull, mind.target_pull[target] & -int(covers(lanes, mind.target_lanes[target])))
    return pull * CENTIME


@inlined
def relief(mind: Mind, food: int) -> float:
    """What a change in food and francs does for the next feeding, beyond their price."""
    missing = mind.food_due - mind.food
    return mind.hunger_price * (max(0, missing) - max(0, missing - food))


@inlined
def most_relief(mind: Mind, food: int) -> float:
    """From any change up to `food`. A policy that wants loans is glad to go hungry."""
    return max(relief(mind, food), relief(mind, -mind.food))


@inlined
def knock_on(mind: Mind, lanes: int, food: int) -> float:
    """What a change in holdings does for the next build and the next feeding."""
    return pull_of(mind, mind.lanes + lanes) - mind.pull + relief(mind, food)


@inlined
def worth_of_francs(mind: Mind, francs: int) -> float:
    return worth_of_change(mind, FRANC, francs) + relief(mind, francs)


@kernel
def energy_cost(mind: Mind, rules: BotRules, energy: int) -> float:
    """The price of the cheapest fuel for an action, or -IMPOSSIBLE."""
    due, cost, best = energy - mind.energy_saved, 0.0, -IMPOSSIBLE
    for rank in range(len(FUELS)):
        fuel = mind.fuel_order[rank]
        held, price = mind.held[fuel], mind.last_price[fuel]
        whole = max(0, min(held, due * rules.energy_divider[fuel] >> DIVIDER_BITS))
        due -= whole * rules.energy[fuel]
        cost += whole * price
        # One more of these would finish the payment, with some of its energy lost.
        best = min(best, cost + price - IMPOSSIBLE * max(0, whole + 1 - held))
    return min(best, cost - IMPOSSIBLE * max(0, min(1, due)))


@inlined
def between(mind: Mind, early: float, late: float) -> float:
    return early + (late - early) * mind.late


@inlined
def share_of(amount: float, whole: float) -> float:
    return max(0.0, min(1.0, amount / whole))
