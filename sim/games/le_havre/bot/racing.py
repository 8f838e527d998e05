"""The race for a card that a rule prefers to build.

Every bot builds a good card as soon as it can, so a higher rating alone wins nothing. The card goes to
whoever can clear the one above it and build it in the same turn.
"""

from sim.bots.leanings import leaning_to
from sim.contract import BUILD_MOVE, BUY_MOVE, NO_CARD
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.goods import FRANC, ITEMS
from sim.games.le_havre.rules.ownership import top_ship
from sim.games.le_havre.rules.state import PILES, SHIP_TYPES, Game
from sim.native.kernel import rare

NEAR_CARDS = 3  # from the top of a pile
NO_OFFER = -1
# Shares of the leaning to build a card.
STOCK_SHARE = 0.75  # for its goods, and again for those of the card above it
UNCOVERING_SHARE = 0.5  # for leaving it on top


@rare
def uncovering_leaning(game: Game, rules: BotRules, policy: Weights, card: int) -> float:
    """Taking this card off its pile brings those below it nearer to the other players."""
    risk = 0.0
    for pile in range(PILES if rules.players > 1 and not game.is_final else 0):
        for place in range(game.pile_height[pile]):
            if game.piles[pile, place] == card:
                for below in range(max(0, place + 1 - NEAR_CARDS), place):
                    keenness = _keenness(game, rules, policy, game.piles[pile, below], card)
                    risk = max(risk, keenness / (place - below))
    return -UNCOVERING_SHARE * risk


@rare
def stock_at_stake(game: Game, rules: BotRules, policy: Weights, offer: int, built: int) -> float:
    """The worth of the goods that an offer brings or a build uses up, to the race that they bear on most."""
    most = 0.0
    for pile in range(0 if game.is_final else PILES):
        height = game.pile_height[pile]
        for place in range(max(0, height - NEAR_CARDS), height):
            card = game.piles[pile, place]
            above = game.piles[pile, place + 1] if place + 1 < height else NO_CARD
            keenness = _keenness(game, rules, policy, card, built)
            if keenness > 0:
                most = max(most, keenness * _stock_moved(game, rules, card, above, offer, built))
    for ship_type in range(0 if game.is_final else SHIP_TYPES):
        ship = top_ship(game, ship_type)
        keenness = _keenness(game, rules, policy, ship, built)
        if keenness > 0:
            most = max(most, keenness * _stock_moved(game, rules, ship, NO_CARD, offer, built))
    return STOCK_SHARE * most


@rare
def _keenness(game: Game, rules: BotRules, policy: Weights, card: int, other: int) -> float:
    """How much more it wants to build the card than to get the other one, if there is another."""
    if card == NO_CARD or rules.cost_items[card] == 0:
        return 0.0
    now = game.round_number
    keenness = leaning_to(policy, now, BUILD_MOVE, card)
    if other != NO_CARD:
        building, buying = (
            leaning_to(policy, now, BUILD_MOVE, other),
            leaning_to(policy, now, BUY_MOVE, other),
        )
        keenness -= max(0.0, building, buying)
    return max(0.0, keenness)


@rare
def _stock_moved(game: Game, rules: BotRules, card: int, above: int, offer: int, built: int) -> float:
    """In cards' worth, of the goods for both. A card above that cannot be built has to be bought."""
    is_covered = above != NO_CARD and above != built
    needed = moved = 0
    for item in range(ITEMS):
        need = int(rules.cost[card, item])
        if is_covered:
            is_price = item == FRANC and rules.cost_items[above] == 0
            need += max(0, rules.price[above]) if is_price else rules.cost[above, item]
        before = after = int(game.goods[game.seat, item])
        if item == offer:
            after += game.offers[offer]
        if built != NO_CARD:
            after = max(0, after - rules.cost[built, item])
        needed += need
        moved += abs(min(after, need) - min(before, need))
    return (1 + is_covered) * moved / needed
