"""Putting payments together. Each function moves tokens from a purse, a copy of a player's goods."""

from sim.contract import NO_CARD
from sim.games.le_havre.cards.goods import BRICK, CLAY, IRON, ITEMS, STEEL
from sim.games.le_havre.rules.state import Game, Rules
from sim.native.kernel import kernel, rare
from sim.native.records import Floats, Ints


@kernel
def set_aside_cost(purse: Ints, cost: Ints, substitutes: bool, tokens: Ints) -> bool:
    """Bricks and steel stand in only for the clay and iron that is missing."""
    for item in range(ITEMS):
        tokens[item] = cost[item]
    if substitutes:
        bricks, steel = max(0, tokens[CLAY] - purse[CLAY]), max(0, tokens[IRON] - purse[IRON])
        tokens[CLAY] -= bricks
        tokens[BRICK] += bricks
        tokens[IRON] -= steel
        tokens[STEEL] += steel
    lowest = 0
    for item in range(ITEMS):
        purse[item] -= tokens[item]
        lowest |= purse[item]
    return lowest >= 0


@kernel
def set_aside_smallest(purse: Ints, worth: Ints, due: int, tokens: Ints) -> bool:
    """Food or energy, from the smallest tokens up."""
    while due > 0:
        smallest = NO_CARD
        for item in range(ITEMS):
            if worth[item] > 0 and purse[item] > 0 and (smallest == NO_CARD or worth[item] < worth[smallest]):
                smallest = item
        if smallest == NO_CARD:
            return False
        purse[smallest] -= 1
        tokens[smallest] += 1
        due -= worth[smallest]
    for item in range(ITEMS):
        due = take_back_spare(purse, worth, due, tokens, item)
    return True


@kernel
def take_back_spare(purse: Ints, worth: Ints, due: int, tokens: Ints, item: int) -> int:
    """`due` is 0 or less, as is the result: what is overpaid before and after."""
    while tokens[item] > 0 and worth[item] <= -due:
        tokens[item] -= 1
        purse[item] += 1
        due += worth[item]
    return due


@kernel
def cheapest_ship(game: Game, rules: Rules, seat: int, ship_type: int) -> int:
    cheapest = NO_CARD
    for ship in range(rules.buildings, rules.cards):
        is_candidate = game.place[ship] == seat and rules.ship_type[ship] == ship_type
        if is_candidate and (cheapest == NO_CARD or rules.value[ship] < rules.value[cheapest]):
            cheapest = ship
    return cheapest


@rare
def set_aside_cheapest(purse: Ints, worth: Ints, prices: Floats, due: int, tokens: Ints) -> bool:
    """Food or energy, from the tokens that cost least for the part of them that is used."""
    while due > 0:
        cheapest, lowest = NO_CARD, 0.0
        for item in range(ITEMS):
            if worth[item] > 0 and purse[item] > 0:
                price = prices[item] / min(int(worth[item]), due)
                if cheapest == NO_CARD or price < lowest:
                    cheapest, lowest = item, price
        if cheapest == NO_CARD:
            return False
        count = max(1, min(int(purse[cheapest]), due // int(worth[cheapest])))
        purse[cheapest] -= count
        tokens[cheapest] += count
        due -= count * int(worth[cheapest])
    for item in range(ITEMS):
        due = take_back_spare(purse, worth, due, tokens, item)
    return True
