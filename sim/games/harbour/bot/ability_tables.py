"""What abilities are worth in goods: how often their triggers come, times what their steps bring."""

import numpy as np

from sim.games.harbour.cards import codes
from sim.games.harbour.cards.goods import STORAGE, total
from sim.games.harbour.rules.state import Rules

TURNS_PER_PURCHASE = 4.0
SHARE_OF_TURNS = 0.1  # that a player spends on any one building
HIRES_PER_PURCHASE = 0.8

# Goods for each purchase to come, for each 1 of a lasting ability's number.
_LASTING_GOODS = {
    codes.KEEP_EXCESS: 1.5, codes.SLOT_BONUS: 0.5, codes.SHIP_SHORT: 0.5,
    codes.CHEAPER_PAY: 1.0, codes.GAIN_ON_BUY: 1.0, codes.FREE_VISIT: 1.0, codes.CHANGE_IN_GOODS: 0.3,
    codes.BEG: 0.5, codes.EXTRA_GOOD: 1.2, codes.ROYALTY: 1.0, codes.KEEP_EACH: 2.0,
}  # fmt: skip
# And for having it at all.
_HAVING_GOODS = {codes.TRANSMUTER: 0.5, codes.SHARE_BUILDING: 0.5, codes.SWAP_AFTER_BUY: 0.5}


def steps_of(rules: Rules, action: int) -> list[tuple[int, int, int]]:
    columns = (rules.step_kind[action], rules.step_count[action], rules.step_detail[action])
    steps = [(int(kind), int(count), int(detail)) for kind, count, detail in zip(*columns, strict=True)]
    return steps[: rules.steps[action]]


def action_goods(rules: Rules, action: int) -> float:
    """What an action nets in an ordinary position, apart from a revealed card's action."""
    goods = float(total(rules.gain[action]) - total(rules.pay[action]) - int(rules.pay_any[action]))
    rivals = int(rules.seats) - 1
    for kind, count, detail in steps_of(rules, action):
        goods += {
            codes.GAIN_ANY: count,
            codes.GAIN_SLOT: count,
            codes.GAIN_OTHERS: count * detail,
            codes.GAIN_PER: usual_count(rules, detail) if kind == codes.GAIN_PER else 0,
            codes.DOUBLE: 2 if detail == codes.ANY_GOOD else 1,
            codes.STEAL: count * min(rivals, 1),
            codes.TAX: rivals + (rivals == 1),
            codes.OPPONENTS_GAIN: -count * rivals / 2,
            codes.CHANGE_MARKET: 0.5,
            codes.COPY: 2,
            codes.COPY_DECK_TOP: 2,
        }.get(kind, 0)
    return min(goods, 2 * STORAGE)


def usual_count(rules: Rules, counted: int) -> float:
    """Of something counted, halfway through a game."""
    place, thing = divmod(int(counted), codes.PER_PLACE)
    if thing == codes.HIRED_BOAT:
        return 0.5 * bool(rules.boats)
    rivals, line = int(rules.seats) - 1, 1 + int(rules.buildings_to_end) / 2
    buildings = {
        codes.OWN: line,
        codes.ADJACENT: 1.5,
        codes.CENTRE: int(rules.centre_size),
        codes.OPPONENTS: line * rivals,
        codes.OCCUPIED: rivals,
    }.get(place, 0.75)
    if thing == codes.BUILDING:
        return buildings
    deck = slice(rules.buildings)
    each = (
        rules.small_business[deck] / 2
        if thing == codes.SECOND_STORY
        else rules.symbols[deck] >> 16 * thing & 0xFF
    )
    return buildings * float(np.mean(each))


def chance_per_turn(rules: Rules, trigger: int) -> float:
    """How often a trigger comes between the start of one's turn and that of the next."""
    rivals, buys = int(rules.seats) - 1, 1 / TURNS_PER_PURCHASE
    hires = buys * HIRES_PER_PURCHASE * bool(rules.boats)
    return {
        codes.BOUGHT: 0.0,
        codes.YOU_BUY: buys,
        codes.YOU_SHIP: buys,
        codes.YOU_HIRE: hires,
        codes.RIVAL_VISITS: rivals * SHARE_OF_TURNS / 2,
        codes.RIVAL_NEXT_DOOR: rivals * SHARE_OF_TURNS,
        codes.RIVAL_BUYS: rivals * buys,
        codes.RIVAL_SHIPS: rivals * buys,
        codes.RIVAL_HIRES: rivals * hires,
    }.get(trigger, 1.0)


def goods_each_time(rules: Rules, card: int, slot: int) -> float:
    """An ability that costs more than it brings is declined."""
    if rules.trigger[card, slot] == codes.ALWAYS:
        return 0.0
    action = rules.ability_action[card, slot]
    is_optional = rules.pay[action] or rules.pay_any[action]
    return max(action_goods(rules, action), 0.0) if is_optional else action_goods(rules, action)


def usual_goods(rules: Rules, card: int, slot: int) -> float:
    """Each time that its trigger comes."""
    counted, goods = rules.ability_per[card, slot], goods_each_time(rules, card, slot)
    if goods and counted >= 0:
        goods *= min(usual_count(rules, counted), int(rules.ability_limit[card, slot]))
    return min(goods, 2 * STORAGE)


def lasting_goods(rules: Rules, card: int) -> float:
    """For each purchase to come. Those that score are counted in points instead."""
    lasting, costs = rules.lasting[card], rules.cost[: rules.buildings]
    goods = sum(each * total(lasting[kind]) for kind, each in _LASTING_GOODS.items())
    goods += sum(each for kind, each in _HAVING_GOODS.items() if lasting[kind])
    discounts = zip(rules.discount[card], rules.discount_from[card], strict=True)
    return goods + sum(int(dollars) * float(np.mean(costs >= least)) for dollars, least in discounts)
