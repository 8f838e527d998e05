"""Weighing the actions that give up goods of the player's choice. Each writes its choices to the move."""

from sim.contract import NO_CARD
from sim.games.le_havre.bot.mind import (
    IMPOSSIBLE,
    Mind,
    energy_cost,
    knock_on,
    lanes_of,
    most_relief,
    relief,
    worth_of_change,
)
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weigh_goods import dearest_of
from sim.games.le_havre.cards.goods import FISH, FRANC, ITEMS, SMOKED_FISH
from sim.games.le_havre.rules.effects import exchange_energy, sale_francs
from sim.games.le_havre.rules.state import SHIP_TYPES, Game, Move
from sim.native.kernel import bit, inlined, kernel


@kernel
def _worth_parting_with(mind: Mind, good: int, francs: float) -> int:
    """How many of a good are worth less to the player than this."""
    if francs > mind.spare[good] + mind.premium[good]:
        return mind.held[good]
    return max(0, mind.held[good] - int(mind.wanted[good] + 0.5)) if francs > mind.spare[good] else 0


@kernel
def load_cargo(rules: BotRules, mind: Mind, room: int, move: Move) -> float:
    """Fills the room with the dearest goods, and gives the profit."""
    profit, food, francs = 0.0, 0, 0
    for good in range(ITEMS):
        move.give[good] = 0
    for good in rules.by_shipping_value:
        count = min(room, _worth_parting_with(mind, good, rules.shipping[good]))
        move.give[good] = count
        profit += worth_of_change(mind, good, -count)
        francs += count * rules.shipping[good]
        food += count * rules.food[good]
        room -= count
        if room == 0:
            break
    return (
        profit + worth_of_change(mind, FRANC, francs) + relief(mind, francs - food) if francs else IMPOSSIBLE
    )


@kernel
def weigh_shipping(game: Game, rules: BotRules, mind: Mind, card: int, move: Move) -> float:
    """Sends all the ships there is energy for, then leaves the smallest at home while that pays."""
    if mind.capacity == 0:
        return IMPOSSIBLE
    rough = widest = 0.0
    for good in range(FISH, ITEMS):
        margin = max(0.0, rules.shipping[good] * mind.next_price[FRANC] - mind.spare[good])
        rough += mind.held[good] * margin
        widest = max(widest, min(mind.held[good], 1) * margin)
    rough = min(rough, widest * mind.capacity)
    rough -= mind.fuel_price * max(0, exchange_energy(rules, card, 1) - mind.energy_saved)
    if rough + most_relief(mind, mind.food_due) < mind.to_beat:
        return rough
    sent = room = 0
    for ship_type in rules.by_capacity:
        move.ships[ship_type] = 0
        for _ in range(game.ships[mind.seat, ship_type] if rules.ship_capacity[ship_type] else 0):
            if exchange_energy(rules, card, sent + 1) <= mind.energy + mind.energy_saved:
                move.ships[ship_type] += 1
                sent += 1
                room += rules.ship_capacity[ship_type]
    if sent == 0:
        return IMPOSSIBLE
    best = load_cargo(rules, mind, room, move) - energy_cost(mind, rules, exchange_energy(rules, card, sent))
    for rank in range(SHIP_TYPES - 1, -1, -1):
        ship_type = rules.by_capacity[rank]
        while move.ships[ship_type] and sent > 1:
            sent -= 1
            room -= rules.ship_capacity[ship_type]
            score = load_cargo(rules, mind, room, move) - energy_cost(
                mind, rules, exchange_energy(rules, card, sent)
            )
            if score < best:
                return best
            best = score
            move.ships[ship_type] -= 1
    return best


@kernel
def weigh_sale(rules: BotRules, mind: Mind, card: int, move: Move) -> float:
    each, rough = 1.0 / rules.count[card, 0], 0.0
    for good in range(FISH, ITEMS):
        francs = float(rules.francs[card]) if good >= SMOKED_FISH else each
        rough += mind.held[good] * max(0.0, francs * mind.next_price[FRANC] - mind.spare[good])
    if rough + most_relief(mind, mind.food_due) < mind.to_beat:
        return rough
    score, food = 0.0, 0
    move.give[FRANC] = 0
    for good in range(FISH, ITEMS):
        francs = float(rules.francs[card]) if good >= SMOKED_FISH else each
        count = move.give[good] = _worth_parting_with(mind, good, francs)
        score += worth_of_change(mind, good, -count)
        food += count * rules.food[good]
    earned = sale_francs(rules, card, move.give)
    return (
        score + worth_of_change(mind, FRANC, earned) + relief(mind, earned - food) if earned else IMPOSSIBLE
    )


@inlined
def _price_of_last(mind: Mind, good: int, left: int) -> float:
    return mind.spare[good] + (mind.premium[good] if left <= mind.wanted[good] else 0.0)


@kernel
def _add_cheapest(mind: Mind, count: int, move: Move) -> float:
    """Adds the least valued goods to those handed in, and gives their price or -IMPOSSIBLE."""
    cost = 0.0
    while count > 0:
        cheapest, lowest = NO_CARD, -IMPOSSIBLE
        for good in range(FISH, ITEMS):
            left = mind.held[good] - move.give[good]
            price = _price_of_last(mind, good, left)
            if left > 0 and price < lowest:
                cheapest, lowest = good, price
        if cheapest == NO_CARD:
            return -IMPOSSIBLE
        left = mind.held[cheapest] - move.give[cheapest]
        surplus = left - int(mind.wanted[cheapest])
        taken = min(count, surplus if surplus > 0 else left)
        move.give[cheapest] += taken
        cost += taken * lowest
        count -= taken
    return cost


@kernel
def weigh_barter(rules: BotRules, mind: Mind, card: int, move: Move) -> float:
    """Both swaps if each pays; else the one that does."""
    lowest, rough = -IMPOSSIBLE, 0.0
    for good in range(FISH, ITEMS):
        held = mind.held[good]
        lowest = min(lowest, _price_of_last(mind, good, held) - IMPOSSIBLE * max(0, 1 - held))
    for swap in range(2):
        best = mind.next_price[dearest_of(mind, rules.choices[card, swap])]
        rough += max(0.0, best - lowest * rules.count[card, swap])
    if rough + knock_on(mind, rules.choice_lanes[card], 0) < mind.to_beat:
        return rough
    for swaps in (0b11, 0b01, 0b10):
        score, lanes, pays = 0.0, 0, True
        for item in range(ITEMS):
            move.give[item] = 0
        for swap in range(2):
            move.chosen[swap] = 0
            if swaps >> swap & 1:
                item = dearest_of(mind, rules.choices[card, swap])
                gain = mind.next_price[item] - _add_cheapest(mind, rules.count[card, swap], move)
                move.chosen[swap] = bit(item)
                lanes += lanes_of(rules, item, 1)
                score += gain
                pays &= gain > 0
        if pays:
            return score + knock_on(mind, lanes, 0)
    return IMPOSSIBLE
