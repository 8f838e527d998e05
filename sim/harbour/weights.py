"""A Harbour policy's weights, in points unless they say otherwise, and what it works out from them."""

from sim.contract import PolicyWeights
from sim.harbour.market import MARKETS
from sim.harbour.state import MAX_BOATS, MAX_BUILDINGS, MAX_COST, MAX_SEATS, MAX_SITES
from sim.records import Floats, Ints, Mask, Masks, Record, shape
from sim.weights import weight

MAX_VISITS = 3 * MAX_SITES + MAX_BOATS + 1
MAX_CANDIDATES = 6


class Weights(PolicyWeights):
    good: float = weight(0.4, 0.08, -3, 5, "Points for each good in stock.")
    stacked: float = weight(
        0.1, 0.06, -3, 5, "Points for each dollar that the stock fetches in an average market."
    )
    useful: float = weight(0.1, 0.05, -3, 5, "Points for each good that next turn's market would not waste.")
    shippable: float = weight(0.05, 0.04, -3, 5, "Points for each dollar that next turn's market would pay.")
    ready: float = weight(0.12, 0.04, -1, 2, "Share of the best building that it could buy next turn.")
    near: float = weight(0.06, 0.03, -1, 2, "Share of the best building within reach after two more goods.")
    steady: float = weight(0.04, 0.03, -1, 2, "Share of the best building within reach if the market stays.")
    stranded: float = weight(
        0.05, 0.04, -1, 2, "Share of that building lost by standing on its only free shop."
    )
    boat_dollar: float = weight(0.6, 0.08, -3, 5, "Points for each dollar in hired boats or vouchers.")
    boat: float = weight(0.0, 0.25, -100, 10, "Further points for hiring any boat.")
    late_stock: float = weight(
        0.9, 0.15, 0, 3, "Factor on goods and dollars once a rival could end the game."
    )
    late_ready: float = weight(
        1.2, 0.25, 0, 5, "Factor on being ready to buy once a rival could end the game."
    )
    last_stock: float = weight(0.9, 0.15, 0, 3, "Factor on goods and dollars before its own last building.")
    bonus_card: float = weight(0.2, 0.0, 0, 2, "Share of its bonus card's points that counts before the end.")

    point: float = weight(1.0, 0.0, 0, 3, "Points for each point that a building scores.")
    building: float = weight(1.0, 0.6, -100, 30, "Further points for a building that counts towards the end.")
    early_building: float = weight(0.0, 0.3, -10, 10, "More for such a building, per purchase still to come.")
    second_story: float = weight(0.0, 0.7, -100, 30, "Further points for a second story.")
    cost: float = weight(0.0, 0.1, -3, 3, "Points for each dollar of a building's price.")
    anchor: float = weight(0.1, 0.2, -5, 10, "Points for an anchor, per purchase still to come.")
    coin: float = weight(0.7, 0.2, -5, 10, "Points for a coin, per purchase still to come.")
    top_hat: float = weight(0.5, 0.2, -5, 10, "Points for a first top hat, per purchase still to come.")
    warehouse: float = weight(0.5, 0.2, -5, 10, "Points for a warehouse, per purchase still to come.")
    counted_symbol: float = weight(
        0.3, 0.2, -5, 10, "More for a symbol that an action in play pays goods for."
    )
    bonus_action: float = weight(1.3, 0.5, -5, 10, "Points for a Bonus Action.")
    owned_action: float = weight(
        0.1, 0.1, -3, 3, "Points per good that a building's action nets, per purchase to come."
    )
    owned_shop: float = weight(
        0.1, 0.2, -5, 10, "Points for owning another place to buy, per purchase to come."
    )
    growth: float = weight(
        0.3, 0.2, 0, 3, "Things that variable points will come to count, per purchase to come."
    )

    ending: float = weight(0.0, 0.8, -30, 30, "Points for ending the game level with the best rival.")
    lead: float = weight(0.8, 0.3, 0, 8, "Points for each point of lead at the end, up to 4 either way.")
    impatience: float = weight(
        0.5, 0.0, 0, 1, "Points added to a purchase for each round after the 30th, up to 60."
    )
    spoil: float = weight(
        0.03, 0.02, -1, 2, "Share of what each rival could buy next that counts against it."
    )
    spoil_ending: float = weight(
        0.03, 0.03, -1, 2, "Further share for a rival whose purchase would end the game."
    )
    block: float = weight(0.02, 0.03, -1, 2, "Share of a rival's next purchase for standing on their board.")
    rival_margin: float = weight(
        1.0, 0.8, -3, 8, "Dollars above the cheapest price at which it expects a rival to buy."
    )
    rival_good: float = weight(0.2, 0.12, -3, 5, "Points that it loses for each good that a rival gains.")
    central: float = weight(
        0.0, 0.08, -3, 3, "Points for standing in the centre, where it is in others' way."
    )
    unseen_action: float = weight(1.2, 0.3, -5, 10, "Points for taking the action of an unseen card.")
    unseen_building: float = weight(0.1, 0.15, -3, 3, "Points for each deck card on offer when it can buy.")
    held: float = weight(0.2, 0.3, -10, 10, "Points for entering a building that holds its pawn, per card.")

    candidates: float = weight(4, 0, 2, MAX_CANDIDATES, "Moves that rollout compares.")
    playouts: float = weight(48, 0, 1, 2000, "Games that rollout plays out for each of them.")
    doubt: float = weight(
        2.5, 0, 0, 100, "Points by which a move may trail the best and still be played out."
    )
    trust: float = weight(1.0, 0, 0, 10, "Standard errors by which another move must beat the first choice.")


class Mind(Record):
    """One seat's view of the table, made anew when the seat or the table changes. It holds nothing secret
    but that seat's own bonus good."""

    seat: int
    changes: int
    noise: Mask  # not 0 for the random policy

    # What anyone can read off the cards, by site.
    studied_sites: int
    plain_sites: Mask  # their one action is a fixed exchange
    shop_sites: Mask
    variable_sites: Mask
    counted_symbols: Mask  # packed; 1 for a symbol that an action in play pays for
    net_goods: Floats = shape(MAX_SITES)

    good: float
    stacked: float
    useful: float
    shippable: float
    ready: float
    near: float
    steady: float
    dollar: float
    boat: float
    boat_points: float
    bonus_card: float
    bonus_good: int
    spoil: float
    purse: int  # boats and vouchers

    # The best building that each sum of money buys. An offer is twice the card, plus 1 for a second story.
    cheapest: int
    dearest: int
    offer: Ints = shape(MAX_COST + 1)
    offer_price: Ints = shape(MAX_COST + 1)
    offer_worth: Floats = shape(MAX_COST + 1)
    promise: Floats = shape(MAX_COST + 1)  # that worth, or 0 if it is less or there is no offer

    # The rivals, in turn order.
    rivals: int
    rival_buys_at: int
    rival_stock: Masks = shape(MAX_SEATS)
    rival_purse: Ints = shape(MAX_SEATS)
    rival_threat: Floats = shape(MAX_SEATS)

    # By the market that this seat leaves behind.
    forecasts: int  # a mask of the markets worked out so far
    next_places: Masks = shape(MARKETS)
    later_places: Masks = shape(MARKETS)
    market_worth: Floats = shape(MARKETS)

    # What the last search found, besides its worth.
    left: Mask  # the stock
    left_purse: int
    left_market: int
    picked: Mask

    # Every visit weighed for the last move of a pawn. A boat is its number plus MAX_SITES.
    visits: int
    visit_place: Ints = shape(MAX_VISITS)
    visit_option: Ints = shape(MAX_VISITS)
    visit_worth: Floats = shape(MAX_VISITS)

    ranks: Masks = shape(MAX_BUILDINGS)  # scratch space for shuffles
    lead_sum: Floats = shape(MAX_CANDIDATES)  # of rollout's candidates over the first
    lead_squares: Floats = shape(MAX_CANDIDATES)
