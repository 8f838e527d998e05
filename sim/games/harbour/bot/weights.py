"""A Harbour policy's weights, in points unless they say otherwise."""

from sim.bots.weights import weight
from sim.contract import ExpertWeights

MAX_CANDIDATES = 8
MOST_EXPERT_MOVES = 20


class Weights(ExpertWeights):
    good: float = weight(0.54, 0.06, -1, 2, "Points for each good in stock.")
    fits_next: float = weight(
        0.15, 0.05, -1, 1, "Points for each good that next turn's market would not waste."
    )
    fits_now: float = weight(0.22, 0.05, -1, 1, "Points for each good that today's market would not waste.")
    stacked: float = weight(
        0.08, 0.05, -1, 1, "Points for each dollar that its goods would fetch in an average market."
    )
    ready: float = weight(
        0.02, 0.025, -1, 2, "Share that it counts of the best building that it could buy next turn."
    )
    near: float = weight(
        0.04, 0.025, -1, 2, "Share that it counts of the best building that two more goods would buy."
    )
    steady: float = weight(
        0.05, 0.025, -1, 2, "Share that it counts of the best building that today's market would buy."
    )
    stranded: float = weight(
        0.02,
        0.025,
        -1,
        2,
        "Share of its next building that it loses by standing on its only free place to buy.",
    )
    boat_dollar: float = weight(0.9, 0.06, -1, 3, "Points for each dollar in hired boats or a voucher.")
    boat: float = weight(0.35, 0.25, -100, 10, "Further points for hiring any boat; at -100 it never hires.")
    boat_held: float = weight(0.51, 0.25, -10, 10, "Points for each boat that it keeps from the others.")
    boat_in_reach: float = weight(0.38, 0.12, -5, 5, "Points for holding the goods of a boat in the centre.")
    late_stock: float = weight(
        0.81, 0.12, 0, 2, "Factor on the worth of goods and dollars once a rival could end the game."
    )
    late_ready: float = weight(
        1.85, 0.3, 0, 6, "Factor on being ready to buy once a rival could end the game."
    )
    closing_stock: float = weight(
        0.9, 0.12, 0, 1.5, "Further factor on goods and dollars once a rival can pay for their last building."
    )
    closing_ready: float = weight(
        1.1, 0.25, 0, 4, "Further factor on being ready to buy once a rival can pay for their last building."
    )
    last_stock: float = weight(0.71, 0.12, 0, 2, "Factor on goods and dollars before its own last building.")
    last_ready: float = weight(0.93, 0.3, 0, 6, "Factor on being ready to buy before its own last building.")
    bonus_card: float = weight(0.2, 0.0, 0, 2, "Share of its bonus card's points that counts before the end.")

    point: float = weight(1.0, 0.0, 0, 3, "Points for each point that a building scores.")
    building: float = weight(
        1.79, 0.6, -100, 30, "Further points for a building at ground level; at -100 it never buys."
    )
    early_building: float = weight(
        -1.0, 0.3, -8, 8, "Further points for a building at ground level, per purchase still to come."
    )
    behind: float = weight(
        0.2, 0.3, -5, 5, "Further points for a building at ground level, per building that it trails by."
    )
    second_story: float = weight(-1.75, 0.7, -30, 30, "Further points for a second story.")
    cost: float = weight(0.0, 0.08, -3, 3, "Points for each dollar of a building's price.")
    anchor: float = weight(-0.09, 0.2, -5, 8, "Points for an anchor, per purchase to come.")
    coin: float = weight(1.23, 0.2, -5, 8, "Points for a coin, per purchase to come.")
    top_hat: float = weight(0.48, 0.2, -5, 8, "Points for a first top hat, per purchase to come.")
    warehouse: float = weight(0.6, 0.2, -5, 8, "Points for a warehouse, per purchase to come.")
    counted_symbol: float = weight(
        0.33, 0.2, -5, 8, "Further points, per purchase to come, for a symbol that an action in play counts."
    )
    bonus_action: float = weight(2.65, 0.5, -5, 10, "Points for a Bonus Action.")
    owned_action: float = weight(
        0.14, 0.1, -3, 3, "Points for each good that a building's action nets, per purchase to come."
    )
    owned_shop: float = weight(
        0.8, 0.2, -5, 8, "Points for owning another place to buy, per purchase to come."
    )
    growth: float = weight(
        0.0, 0.2, -1, 3, "How many more things a building's variable points will count, per purchase to come."
    )

    ending: float = weight(0.0, 0.8, -30, 30, "Points for ending the game level with the best rival.")
    lead: float = weight(
        1.72, 0.3, 0, 8, "Points for each point of lead with which it would end the game, up to 4 either way."
    )
    impatience: float = weight(
        0.5, 0.0, 0, 1, "Points added to a purchase per round after the 30th, up to 60."
    )
    spoil: float = weight(
        0.0,
        0.02,
        -1,
        2,
        "Share that it counts against itself of the best building that each rival could buy.",
    )
    spoil_ending: float = weight(
        0.04,
        0.03,
        -1,
        2,
        "Further share of a rival's best building that it minds if that would end the game.",
    )
    rival_margin: float = weight(
        0.0, 0.8, -3, 8, "Dollars above the lowest price at which it expects a rival to buy."
    )
    rival_good: float = weight(0.36, 0.12, -3, 5, "Points that it loses for each good that a rival gains.")
    unseen_action: float = weight(1.28, 0.4, -5, 10, "Goods that the action of an unseen card is worth.")
    unseen_building: float = weight(0.13, 0.15, -3, 3, "Points for each deck card on offer when it can buy.")
    held: float = weight(
        0.29, 0.25, -5, 5, "Further goods, per card, for entering a building that holds its pawn."
    )
    care: float = weight(
        1.0,
        0.0,
        0,
        20,
        "How closely it looks at intricate or tolled visits that seem to trail; more is slower.",
    )

    candidates: float = weight(4, 0, 2, MAX_CANDIDATES, "Moves that rollout compares.")
    playouts: float = weight(16, 0, 1, 2000, "Games that rollout plays out for each move that it compares.")
    doubt: float = weight(
        1.5, 0, 0, 100, "Points by which a move may trail the best and still be played out by rollout."
    )
    blur: float = weight(0, 0, 0, 1, "At 1, rollout does not foresee how tuned breaks ties.")
    trust: float = weight(
        1.0, 0, 0, 10, "Standard errors by which another move must beat rollout's first choice."
    )
    expert_moves: float = weight(4, 0, 2, MOST_EXPERT_MOVES, "Most moves that `expert` puts to its network.")
    expert_reach: float = weight(
        1.2, 0, 0, 50, "Points by which a visit may trail and still be put to the network."
    )
    expert_trust: float = weight(1, 0, 0, 20, "Weight that `expert` gives to the heuristic's own score.")
    prior_reach: float = weight(
        0.25, 0, 0, 999, "Points by which a move may trail at first sight and still be tried. More is slower."
    )
    prior_trust: float = weight(0.3, 0, 0, 20, "Weight that it gives to its first sight of a move.")
    look_moves: float = weight(1, 0, 1, 12, "Best moves that it plays on through its next turn; 1 for none.")
    look_reach: float = weight(3, 0, 0, 999, "Points by which a move may trail and still be played on.")
    look_share: float = weight(1, 0, 0, 1, "Share of a move's rating that comes from playing it on.")
    look_shuffles: float = weight(3, 0, 1, 32, "Deals of the hidden cards on which it plays each one on.")
