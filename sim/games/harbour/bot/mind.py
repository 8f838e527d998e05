"""What a policy works out and keeps between moves.

Worth is counted in whole 256ths of a point, so that a choice and its worth fit in one number and the best
of many is found without a branch.
"""

from sim.contract import BotMind
from sim.games.harbour.bot.weights import MAX_CANDIDATES
from sim.games.harbour.cards.codes import MAX_BOATS, MAX_COST, MAX_SEATS
from sim.games.harbour.cards.market import MARKETS
from sim.games.harbour.rules.state import MAX_SITES
from sim.native.kernel import inlined
from sim.native.records import Floats, Ints, Mask, Masks, shape

POINT = 256
WORTHLESS = -(1 << 22)
SUMS = MAX_COST + 2  # the sums of money that it tells apart, from $0
MAX_VISITS = 3 * MAX_SITES + MAX_BOATS + 1
MOST_BOATS_WEIGHED = 3  # with more in hand, it returns the others whatever it buys
MAX_PAYMENTS = 16 << MOST_BOATS_WEIGHED
_CHOICE_BITS = 12
CHOICES = 1 << _CHOICE_BITS
NO_CHOICE = WORTHLESS << _CHOICE_BITS


class Mind(BotMind):
    """One seat's view of the table. It holds nothing secret but that seat's own bonus good."""

    seat: int
    turn_number: int
    noise: int  # breaks ties, differently in each deal, so that no seat or card is favoured by its number
    deal_noise: int
    is_random: int  # to that policy all choices are ties, and the noise is new each time

    # Sets of sites, which anyone can read off the cards.
    studied_sites: int
    rich_sites: Mask  # that may bring more goods than an ordinary turn does
    intricate_sites: Mask  # whose first action a summary does not settle
    paying_sites: Mask
    shop_sites: Mask
    two_way_sites: Mask  # with a second option that does more than buy
    variable_sites: Mask
    counted_symbols: Mask  # packed; 1 for a symbol that an action in play pays for

    # The prices of the parts of a position. See `worth`.
    next_factors: Mask
    now_factors: Mask
    good: int  # an ordinary one
    ready: int
    near: int
    steady: int
    dollar: int
    boat_hired: int
    boat_held: int
    boat_in_reach: int
    open_boats: int
    bonus_card: int
    bonus_good: int
    rival_good: int
    urge: int  # to buy, in a game that drags on; it then stops minding its rivals too

    # What the policy's rules say in this round.
    has_rules: int
    forbidden_boats: int
    boat_leaning: Ints = shape(MAX_BOATS)
    offers_rules: Masks = shape(MAX_SEATS)  # those on buying that were in force when the offers were listed

    # The prices of the parts of a building, while the offers are listed. See `offers`.
    ground: int
    upper: int
    later_halves: int
    symbol_factors: Mask
    point: int
    cost: int
    owned_action: int
    owned_shop: int
    growth: int
    bonus_action: int

    # The best building that each sum of money buys, as one number: its worth, 8 bits for an offer (2 * card,
    # + 1 if upstairs) and 16 for its price.
    offers_changes: Ints = shape(MAX_SEATS)  # the value of `Game.changes` when they were listed
    cheapest: Ints = shape(MAX_SEATS)
    offers: Masks = shape(MAX_SEATS, SUMS)
    promise: Ints = shape(MAX_SEATS, SUMS)  # that worth, or 0 if it is less
    own_promise: Ints = shape(SUMS)  # this seat's, which is read too often to look up

    # The rivals, in turn order from this seat.
    rival_buys_at: int
    rival_stock: Masks = shape(MAX_SEATS)
    rival_purse: Ints = shape(MAX_SEATS)
    rival_threat: Ints = shape(MAX_SEATS)
    knows_scores: int
    scores: Ints = shape(MAX_SEATS)
    most_points: Ints = shape(SUMS)  # of a building in the centre that costs this much or less

    # By the market that this seat leaves behind.
    forecasts: int  # a mask of the markets worked out so far
    next_places: Masks = shape(MARKETS)
    market_worth: Ints = shape(MARKETS)

    # The position being weighed, and the last choice made in it.
    stock: Mask
    purse: int  # savings in boats and a voucher
    market: int
    picked: Mask
    victim: int

    # The last way to spend that was found, and the position that it was found for.
    plan_key: Mask
    plan_stock: Mask
    plan_worth: int
    plan_offer: int
    plan_boat: int
    plan_give: Mask
    plan_ship: Mask
    plan_keep: Mask
    plan_boats: int
    plan_voucher: int
    plan_inland: int

    # The visits weighed for the last move of a pawn, each ranked with its place.
    idle: int  # the worth of the position as it is
    idle_stock: Mask  # that position; a purse of -1 once it is out of date
    idle_purse: int
    idle_market: int
    best_good: int  # to add to it
    chosen_worth: Ints = shape(8)  # what so many goods of its choice would add
    doubt: int  # how far behind the best a visit still interests rollout
    best_visit: Mask
    visits: int

    # From here on all is written before it is read, so a trial's copy of the mind leaves it behind.
    ranked_visits: Masks = shape(MAX_VISITS)
    payment_types: Masks = shape(MAX_PAYMENTS + 1)  # scratch space for the payments worth weighing
    payment_boats: Ints = shape(MAX_PAYMENTS + 1)
    payment_money: Ints = shape(MAX_PAYMENTS + 1)
    payment_purse: Ints = shape(MAX_PAYMENTS + 1)  # the part of it that the boats bring
    lead_sum: Floats = shape(MAX_CANDIDATES)  # of rollout's candidates over the first
    lead_squares: Floats = shape(MAX_CANDIDATES)


@inlined
def units(points: float) -> int:
    return int(points * POINT)


@inlined
def ranked(mind: Mind, value: int, choice: int) -> int:
    """A choice below 4096 with its worth. The larger of two is the better."""
    return (int(value) << _CHOICE_BITS) + (int(choice) ^ int(mind.noise))


@inlined
def worth_in(best: int) -> int:
    return int(best) >> _CHOICE_BITS


@inlined
def choice_in(mind: Mind, best: int) -> int:
    return (int(best) & (CHOICES - 1)) ^ int(mind.noise)
