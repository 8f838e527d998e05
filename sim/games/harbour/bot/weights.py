"""A Harbour policy's weights, in points unless they say otherwise."""

from sim.bots.weights import weight
from sim.contract import ExpertWeights

MAX_CANDIDATES = 8
MOST_EXPERT_MOVES = 20

# What each family of weights means.
_FITS = "Points for each good that next turn's market, or today's, would not waste."
_WITHIN_REACH = "Share of the best purchase next turn, with two more goods, or in today's market."
_SYMBOL = "Points for that symbol, per purchase to come. Only a first top hat counts."


class Weights(ExpertWeights):
    good: float = weight(0.54, 0.06, -1, 2, "Points for each good in stock.")
    fits_next: float = weight(0.15, 0.05, -1, 1, _FITS)
    fits_now: float = weight(0.22, 0.05, -1, 1, _FITS)
    stacked: float = weight(0.08, 0.05, -1, 1, "Points for each dollar that its goods fetch on average.")
    ready: float = weight(0.02, 0.025, -1, 2, _WITHIN_REACH)
    near: float = weight(0.04, 0.025, -1, 2, _WITHIN_REACH)
    steady: float = weight(0.05, 0.025, -1, 2, _WITHIN_REACH)
    stranded: float = weight(
        0.02, 0.025, -1, 2, "Share of its next building lost by standing on its only free shop."
    )
    boat_dollar: float = weight(0.9, 0.06, -1, 3, "Points for each dollar in hired boats or a voucher.")
    boat: float = weight(0.35, 0.25, -100, 10, "Further points for hiring; at -100 it never hires.")
    boat_held: float = weight(0.51, 0.25, -10, 10, "Points for each boat kept from the others.")
    boat_in_reach: float = weight(0.38, 0.12, -5, 5, "Points for holding the goods of an unhired boat.")
    late_stock: float = weight(
        0.81, 0.12, 0, 2, "Factor on goods and dollars once a rival could end the game."
    )
    late_ready: float = weight(1.85, 0.3, 0, 6, "Factor on being ready to buy at that point.")
    closing_stock: float = weight(
        0.9, 0.12, 0, 1.5, "Further factor once a rival can pay for their last building."
    )
    closing_ready: float = weight(1.1, 0.25, 0, 4, "The same, on being ready to buy.")
    last_stock: float = weight(0.71, 0.12, 0, 2, "Factor on goods and dollars before its own last building.")
    last_ready: float = weight(0.93, 0.3, 0, 6, "The same, on being ready to buy.")
    bonus_card: float = weight(0.2, 0.0, 0, 2, "Share of its bonus card that counts before the end.")

    point: float = weight(1.0, 0.0, 0, 3, "Points for each point that a building scores.")
    building: float = weight(
        1.79, 0.6, -100, 30, "Further points for a ground-level building; at -100 it never buys."
    )
    early_building: float = weight(-1.0, 0.3, -8, 8, "More for one, per purchase to come.")
    behind: float = weight(0.2, 0.3, -5, 5, "More for one, per building that it trails by.")
    second_story: float = weight(-1.75, 0.7, -30, 30, "Further points for a second story.")
    cost: float = weight(0.0, 0.08, -3, 3, "Points for each dollar of a building's price.")
    anchor: float = weight(-0.09, 0.2, -5, 8, _SYMBOL)
    coin: float = weight(1.23, 0.2, -5, 8, _SYMBOL)
    top_hat: float = weight(0.48, 0.2, -5, 8, _SYMBOL)
    warehouse: float = weight(0.6, 0.2, -5, 8, _SYMBOL)
    counted_symbol: float = weight(0.33, 0.2, -5, 8, "More for a symbol that an action in play counts.")
    bonus_action: float = weight(2.65, 0.5, -5, 10, "Points for a Bonus Action.")
    owned_action: float = weight(
        0.14, 0.1, -3, 3, "Points for each good that a building's action nets, per purchase to come."
    )
    owned_shop: float = weight(0.8, 0.2, -5, 8, "Points for another place to buy, per purchase to come.")
    growth: float = weight(
        0.0, 0.2, -1, 3, "Further things that variable points will count, per purchase to come."
    )

    ending: float = weight(0.0, 0.8, -30, 30, "Points for ending the game level with the best rival.")
    lead: float = weight(1.72, 0.3, 0, 8, "Points for each point of lead then, up to 4 either way.")
    impatience: float = weight(
        0.5, 0.0, 0, 1, "Points added to a purchase per round after the 30th, up to 60."
    )
    spoil: float = weight(0.0, 0.02, -1, 2, "Share of each rival's best purchase that counts against it.")
    spoil_ending: float = weight(0.04, 0.03, -1, 2, "Further share if that would end the game.")
    rival_margin: float = weight(
        0.0, 0.8, -3, 8, "Dollars above the lowest price at which rivals should buy."
    )
    rival_good: float = weight(0.36, 0.12, -3, 5, "Points lost for each good that a rival gains.")
    unseen_action: float = weight(1.28, 0.4, -5, 10, "Goods that an unseen card's action is worth.")
    unseen_building: float = weight(0.13, 0.15, -3, 3, "Points for each deck card on offer when it can buy.")
    held: float = weight(
        0.29, 0.25, -5, 5, "Further goods, per card, for entering a building that holds its pawn."
    )
    care: float = weight(1.0, 0.0, 0, 20, "How closely it looks at intricate or tolled visits that trail.")

    candidates: float = weight(4, 0, 2, MAX_CANDIDATES, "Moves that `rollout` plays out.")
    playouts: float = weight(16, 0, 1, 2000, "Times that it plays each out.")
    doubt: float = weight(1.5, 0, 0, 100, "Points by which such a move may trail.")
    blur: float = weight(0, 0, 0, 1, "At 1, it does not foresee how `tuned` breaks ties.")
    trust: float = weight(1.0, 0, 0, 10, "Standard errors by which a move must beat its first choice.")
    expert_moves: float = weight(4, 0, 2, MOST_EXPERT_MOVES, "Most moves that `expert` tries.")
    expert_reach: float = weight(
        1.2, 0, 0, 50, "Points by which a visit may trail `tuned`'s best and be tried."
    )
    expert_trust: float = weight(1, 0, 0, 20, "Weight that it gives to `tuned`'s score.")
    prior_reach: float = weight(
        0.25, 0, 0, 999, "Points by which a move may trail at first sight and be tried."
    )
    prior_trust: float = weight(0.3, 0, 0, 20, "Weight of that first sight.")
    look_moves: float = weight(1, 0, 1, 12, "Moves that it plays on, as `master` does; 1 for none.")
    look_reach: float = weight(3, 0, 0, 999, "Points by which such a move may trail.")
    look_share: float = weight(1, 0, 0, 1, "Share of its rating that comes from playing on.")
    look_shuffles: float = weight(3, 0, 1, 32, "Deals of the hidden cards for each.")
