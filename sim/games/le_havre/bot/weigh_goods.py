"""Weighing the actions that gain or convert goods. Each function writes its choices to the move."""

from sim.games.le_havre.bot.mind import (
    CENTIME,
    IMPOSSIBLE,
    Mind,
    energy_cost,
    knock_on,
    lanes_of,
    most_relief,
    relief,
    worth_of_change,
    worth_of_francs,
)
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.cards.effects import RATE_UNIT
from sim.games.le_havre.cards.goods import CATTLE, CLAY, COAL, FISH, FRANC, IRON, OFFERS, UPGRADE, WOOD
from sim.games.le_havre.rules.effects import exchange_energy, gain_of, holds_what_is_needed, kinds_to_choose
from sim.games.le_havre.rules.state import Game, Move
from sim.native.kernel import bit, inlined, kernel, lowest_bit


@inlined
def weigh_offer(rules: BotRules, mind: Mind, item: int, count: int) -> float:
    if item in (WOOD, CLAY, IRON):
        return worth_of_change(mind, item, count) + knock_on(mind, lanes_of(rules, item, count), 0)
    return worth_of_change(mind, item, count) + relief(mind, rules.food[item] * count)


@inlined
def weigh_gain(game: Game, rules: BotRules, mind: Mind, card: int, move: Move) -> float:
    score = extra = 0.0
    lanes = food = total = 0
    items = rules.get_items[card, 0]
    while items:
        item = lowest_bit(items)
        items &= items - 1
        count = gain_of(game, rules, mind.seat, card, item)
        score += worth_of_change(mind, item, count)
        extra += rules.extra[card, item] * mind.next_price[item]
        lanes += lanes_of(rules, item, count)
        food += rules.food[item] * count
        total += count
    if not holds_what_is_needed(rules, card, mind.held):
        return IMPOSSIBLE
    extra = max(0.0, extra - mind.fuel_price * max(0, rules.energy_once[card] - mind.energy_saved))
    rough = score + extra + relief(mind, food)
    if rough + min(1, lanes) * mind.most_pull < mind.to_beat:
        return rough
    move.times[0] = 0
    if extra > 0:
        extra += mind.fuel_price * max(0, rules.energy_once[card] - mind.energy_saved)
        extra -= energy_cost(mind, rules, rules.energy_once[card])
        move.times[0] = extra > 0
    return score + max(0.0, extra) + knock_on(mind, lanes, food) if total or move.times[0] else IMPOSSIBLE


@inlined
def weigh_conversion(rules: BotRules, mind: Mind, card: int, move: Move) -> float:
    if rules.give_items[card, 0] & (~mind.held_items | mind.shunned_items):
        return IMPOSSIBLE
    if rules.refines[card]:
        rough, lanes = _most_from_refining(rules, mind, card)
        if rough + mind.most_pull < mind.to_beat or rough + knock_on(mind, lanes, 0) < mind.to_beat:
            return rough
    return _weigh_exchange(rules, mind, card, 0, mind.food, move)


@inlined
def _most_from_refining(rules: BotRules, mind: Mind, card: int) -> tuple[float, int]:
    """What no batch can beat, and the materials that the largest makes."""
    good, made = rules.refines[card], rules.refined[card]
    upgrade, per_good = good + UPGRADE, rules.per_refined[card]
    count = min(mind.held[good], rules.limit[card, 0] * rules.give[card, 0, good])
    burnt = rules.energy_each[card] * per_good
    margin = made * mind.spare[upgrade] - mind.spare[good] - burnt * mind.fuel_price
    rough = min(count * burnt, mind.energy_saved) * mind.fuel_price
    lanes = food = 0
    items = rules.get_items[card, 0]
    while items:
        item = lowest_bit(items)
        items &= items - 1
        each = rules.get[card, 0, item] * per_good
        margin += each * mind.next_price[item] * (item != upgrade)
        rough += rules.get_once[card, item] * mind.next_price[item]
        gained = int(count * each + CENTIME) + rules.get_once[card, item]
        lanes += lanes_of(rules, item, gained)
        food += rules.food[item] * gained
    # Only the first few earn the premium, and the batch may stop there.
    first = min(float(count), max(0.0, mind.wanted[upgrade] - mind.held[upgrade]) / max(made, CENTIME))
    rough += first * max(0.0, margin + made * mind.premium[upgrade]) + (count - first) * max(0.0, margin)
    return rough + most_relief(mind, food), lanes


@kernel
def weigh_trade(rules: BotRules, mind: Mind, card: int, move: Move) -> float:
    score = _weigh_exchange(rules, mind, card, 0, mind.food, move)
    move.times[1] = 0
    if score <= 0:
        move.times[0] = 0
    second = _weigh_exchange(rules, mind, card, 1, mind.food - move.times[0] * rules.food_each[card, 0], move)
    if second <= 0 and move.times[0]:
        move.times[1] = 0
        return score
    return second + (score if move.times[0] else 0.0)


@kernel
def _weigh_exchange(rules: BotRules, mind: Mind, card: int, exchange: int, food: int, move: Move) -> float:
    """Tries as many times as possible, and as many as leave the wanted goods and the dear fuel alone."""
    most = modest = rules.limit[card, exchange]
    if rules.food_each[card, exchange]:
        most = modest = min(most, food // rules.food_each[card, exchange])
    items = rules.give_items[card, exchange]
    while items:
        item = lowest_bit(items)
        items &= items - 1
        each = rules.give[card, exchange, item]
        if mind.held[item] < each:
            return IMPOSSIBLE
        most = min(most, int(mind.held[item] / each))
        modest = min(modest, int((mind.held[item] - mind.wanted[item] + 0.5) / each))
    if rules.energy_each[card]:
        free, per_time = mind.energy_saved - rules.energy_once[card], RATE_UNIT / rules.energy_each[card]
        most = min(most, int((mind.energy + free) * per_time))
        cheap = mind.fuel_order[0]
        if mind.held[cheap] * rules.energy[cheap] * per_time >= 2:
            modest = min(modest, int((mind.held[cheap] * rules.energy[cheap] + free) * per_time))
    if most <= 0:
        return IMPOSSIBLE
    best = _worth_of_exchanging(rules, mind, card, exchange, most)
    move.times[exchange] = most
    if 0 < modest < most:
        score = _worth_of_exchanging(rules, mind, card, exchange, modest)
        if score > best:
            best, move.times[exchange] = score, modest
    return best


@kernel
def _worth_of_exchanging(rules: BotRules, mind: Mind, card: int, exchange: int, times: int) -> float:
    food = -times * rules.food_each[card, exchange]
    score, lanes = food * min(mind.food_fee_price[1], mind.last_price[FRANC]), 0
    if rules.energy_each[card] | rules.energy_once[card]:
        score -= energy_cost(mind, rules, exchange_energy(rules, card, times))
    items = rules.give_items[card, exchange] | rules.get_items[card, exchange]
    while items:
        item = lowest_bit(items)
        items &= items - 1
        count = times * int(rules.get[card, exchange, item]) // RATE_UNIT + int(rules.get_once[card, item])
        count -= times * int(rules.give[card, exchange, item])
        score += worth_of_change(mind, item, count)
        lanes += lanes_of(rules, item, count)
        food += int(rules.food[item]) * count
    return score + knock_on(mind, lanes, food)


@kernel
def dearest_of(mind: Mind, choices: int) -> int:
    dearest, highest = lowest_bit(choices), IMPOSSIBLE
    while choices:
        item = lowest_bit(choices)
        choices &= choices - 1
        dearest = item if mind.next_price[item] > highest else dearest
        highest = max(highest, mind.next_price[item])
    return dearest


@kernel
def weigh_choice(game: Game, rules: BotRules, mind: Mind, card: int, move: Move) -> float:
    score = 0.0
    chosen = lanes = food = 0
    kinds = kinds_to_choose(game, rules, mind.seat, card)
    # No choice of goods is worth more than this, whichever price is taken as the usual one.
    usual = mind.next_price[COAL if kinds <= 2 else CATTLE]
    rough = kinds * usual
    choices = rules.choices[card, 0]
    while choices:
        rough += max(0.0, mind.next_price[lowest_bit(choices)] - usual)
        choices &= choices - 1
    rough += most_relief(mind, rules.choice_food[card])
    if kinds and rough + knock_on(mind, rules.choice_lanes[card], 0) < mind.to_beat:
        return rough
    for _ in range(kinds):
        item = dearest_of(mind, rules.choices[card, 0] & ~chosen)
        chosen |= bit(item)
        score += mind.next_price[item]
        lanes += rules.item_lanes[item]
        food += rules.food[item]
    move.chosen[0] = chosen
    return score + knock_on(mind, lanes, food) if chosen else IMPOSSIBLE


@kernel
def weigh_empty_offers(game: Game, rules: BotRules, mind: Mind, card: int) -> float:
    score = 0.0
    lanes = food = total = 0
    for offer in range(OFFERS):
        count = rules.count[card, 0] if game.offers[offer] == 0 else 0
        score += worth_of_change(mind, offer, count)
        lanes += lanes_of(rules, offer, count)
        food += rules.food[offer] * count
        total += count
    return score + knock_on(mind, lanes, food) if total else IMPOSSIBLE


@kernel
def weigh_two_offers(game: Game, rules: BotRules, mind: Mind, card: int, move: Move) -> float:
    best = IMPOSSIBLE
    if mind.held[FRANC] < rules.francs[card]:
        return best
    for first in range(FISH, OFFERS - 1):
        if game.offers[first] and game.offers[first + 1]:
            score = worth_of_change(mind, first, game.offers[first])
            score += worth_of_change(mind, first + 1, game.offers[first + 1])
            if score > best:
                best, move.target = score, first
    return best + worth_of_francs(mind, -rules.francs[card])
