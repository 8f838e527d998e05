"""A Harbour policy's weights, in points unless they say otherwise."""

from sim.contract import PolicyWeights
from sim.weights import weight

MAX_CANDIDATES = 8


# fmt: off
class Weights(PolicyWeights):
    good: float = weight(0.55, 0.06, -1, 2, "Points for each good in stock.")
    fits_2: float = weight(0.2, 0.05, -1, 1, "More for each of the first 2 of next turn's $2 good.")
    fits_3: float = weight(0.2, 0.05, -1, 1, "More for each of the first 3 of next turn's $3 good.")
    fits_4: float = weight(0.2, 0.05, -1, 1, "More for each of the first 4 of next turn's $4 good.")
    fits_5: float = weight(0.2, 0.05, -1, 1, "More for each of the first 5 of next turn's $5 good.")
    fits_now: float = weight(0.1, 0.05, -1, 1, "More for each good that today's market would not waste.")
    stacked: float = weight(0.0, 0.05, -1, 1, "Points for each dollar that an average market would pay.")
    shippable: float = weight(0.0, 0.03, -1, 1, "Points for each dollar that next turn's market would pay.")
    reach: float = weight(0.0, 0.03, -1, 1, "Points for each dollar that it would pay after two more goods.")
    ready: float = weight(0.04, 0.025, -1, 2, "Share of the best building that it could buy next turn.")
    near: float = weight(0.06, 0.025, -1, 2, "Share of the best building that two more goods would buy.")
    steady: float = weight(0.06, 0.025, -1, 2, "Share of the best building that today's market would buy.")
    stranded: float = weight(0.02, 0.025, -1, 2, "Share of a building lost by standing on its one free shop.")
    boat_dollar: float = weight(0.87, 0.06, -1, 3, "Points for each dollar in hired boats or a voucher.")
    boat: float = weight(0.3, 0.25, -100, 10, "Further points for hiring any boat.")
    boat_held: float = weight(0.0, 0.25, -10, 10, "Points for each boat that it keeps from the others.")
    boat_in_reach: float = weight(0.2, 0.12, -5, 5, "Points for holding the goods of a boat in the centre.")
    late_stock: float = weight(0.85, 0.12, 0, 2, "Factor on goods and dollars once a rival could end it.")
    late_ready: float = weight(1.4, 0.3, 0, 6, "Factor on being ready to buy once a rival could end it.")
    last_stock: float = weight(0.65, 0.12, 0, 2, "Factor on goods and dollars before its own last building.")
    last_ready: float = weight(1.0, 0.3, 0, 6, "Factor on being ready to buy before its own last building.")
    bonus_card: float = weight(0.2, 0.0, 0, 2, "Share of its bonus card's points that counts before the end.")

    point: float = weight(1.0, 0.0, 0, 3, "Points for each point that a building scores.")
    building: float = weight(2.0, 0.6, -100, 30, "Further points for a building that counts towards the end.")
    early_building: float = weight(-0.8, 0.3, -8, 8, "More for such a building, per purchase to come.")
    behind: float = weight(0.0, 0.3, -5, 5, "More for such a building, per building that it trails by.")
    second_story: float = weight(-1.0, 0.7, -100, 30, "Further points for a second story.")
    cost: float = weight(0.0, 0.08, -3, 3, "Points for each dollar of a building's price.")
    anchor: float = weight(0.0, 0.2, -5, 8, "Points for an anchor, per purchase to come.")
    coin: float = weight(1.2, 0.2, -5, 8, "Points for a coin, per purchase to come.")
    top_hat: float = weight(0.5, 0.2, -5, 8, "Points for a first top hat, per purchase to come.")
    warehouse: float = weight(0.6, 0.2, -5, 8, "Points for a warehouse, per purchase to come.")
    counted_symbol: float = weight(0.4, 0.2, -5, 8, "More for a symbol that an action in play pays goods for.")
    bonus_action: float = weight(2.0, 0.5, -5, 10, "Points for a Bonus Action.")
    owned_action: float = weight(0.0, 0.1, -3, 3, "Points per good that its action nets, per purchase to come.")
    owned_shop: float = weight(0.4, 0.2, -5, 8, "Points for owning another shop, per purchase to come.")
    growth: float = weight(0.1, 0.2, -1, 3, "Things that variable points will gain, per purchase to come.")

    ending: float = weight(0.5, 0.8, -30, 30, "Points for ending the game level with the best rival.")
    lead: float = weight(1.4, 0.3, 0, 8, "Points for each point of lead at that end, up to 4 either way.")
    impatience: float = weight(0.5, 0.0, 0, 1, "Points added to a purchase per round after the 30th, up to 60.")
    spoil: float = weight(0.0, 0.02, -1, 2, "Share of the building that each rival could buy that it minds.")
    spoil_ending: float = weight(0.06, 0.03, -1, 2, "Further share for a rival who could end the game with it.")
    rival_margin: float = weight(0.5, 0.8, -3, 8, "Dollars above the lowest price at which it expects a rival to buy.")
    rival_good: float = weight(0.4, 0.12, -3, 5, "Points that it loses for each good that a rival gains.")
    unseen_action: float = weight(1.2, 0.4, -5, 10, "Goods that the action of an unseen card is worth.")
    unseen_building: float = weight(0.1, 0.15, -3, 3, "Points for each deck card on offer when it can buy.")
    held: float = weight(0.0, 0.25, -5, 5, "Goods for entering a building that holds its pawn, per card.")
    care: float = weight(1.0, 0.0, 0, 20, "Factor on how far an intricate action may trail and still be examined.")

    candidates: float = weight(4, 0, 2, MAX_CANDIDATES, "Moves that rollout compares.")
    playouts: float = weight(48, 0, 1, 2000, "Games that rollout plays out for each of them.")
    doubt: float = weight(2.5, 0, 0, 100, "Points by which a move may trail the best and still be played out.")
    trust: float = weight(1.0, 0, 0, 10, "Standard errors by which another move must beat the first choice.")
# fmt: on
