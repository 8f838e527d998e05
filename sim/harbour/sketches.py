"""Tables, made once from the cards' numbers, with which a policy sizes up a visit at a glance."""

from itertools import product

import numpy as np

from sim.harbour import state
from sim.harbour.goods import GOOD_TYPES, SAME, STORAGE, one, total, unpacked
from sim.harbour.state import NO_ACTION, Rules
from sim.harbour.worth import TURN_GOODS

# Goods by which a step may turn out better than its sketch.
_HOPE = {state.CHANGE_MARKET: 1, state.HIRE: 4, state.NEWS_STAND: 3, state.GAIN_PER: 2, state.GAIN_OTHERS: 1}


def sketch_card(rules: Rules, card: int) -> None:
    """A sketch is the first action's fixed goods and a number of goods of the visitor's choice."""
    action, other = rules.action[card, state.FIRST_OPTION], rules.action[card, state.SECOND_OPTION]
    rules.sketch_pay[card], rules.sketch_gain[card] = rules.pay[action], rules.gain[action]
    chosen = -int(rules.pay_any[action])
    hope, intricate, counts_symbol = int(chosen < 0), chosen < 0, False
    for kind, count, detail in _steps(rules, action):
        if kind == state.GAIN_PER and detail < state.HIRED_BOAT and not counts_symbol:
            counts_symbol, rules.sketch_symbol[card] = True, detail
            rules.sketch_gain_each[card] = 0 if count == state.ANY_GOOD else one(count)
            rules.sketch_chosen_each[card] = count == state.ANY_GOOD
            continue
        chosen += _goods_from(rules, kind, count, detail)
        hope = max(hope, _HOPE.get(kind, 0))
        intricate = (
            intricate or kind not in (state.GAIN_ANY, state.BUY) or (kind, detail) == (state.GAIN_ANY, SAME)
        )
    rules.sketch_chosen[card], rules.sketch_hope[card], rules.intricate[card] = (
        max(chosen, 0),
        hope,
        intricate,
    )
    net = total(rules.gain[action]) - total(rules.pay[action]) + chosen + hope + counts_symbol
    rules.net_goods[card] = min(max(net, 0), STORAGE)
    rules.rich[card] = net > TURN_GOODS or counts_symbol or rules.spends[action] == state.COPY
    rules.shop_option[card] = NO_ACTION
    for option in (state.SECOND_OPTION, state.FIRST_OPTION):
        if rules.action[card, option] != NO_ACTION and rules.spends[rules.action[card, option]] == state.BUY:
            rules.shop_option[card] = option
    only_buys = (
        rules.shop_option[card] == state.SECOND_OPTION and rules.steps[other] == 1 and not rules.gain[other]
    )
    rules.two_way[card] = other != NO_ACTION and not only_buys


def _steps(rules: Rules, action: int) -> list[tuple[int, int, int]]:
    columns = (rules.step_kind[action], rules.step_count[action], rules.step_detail[action])
    return [(int(kind), int(count), int(detail)) for kind, count, detail in zip(*columns, strict=True)][
        : rules.steps[action]
    ]


def _goods_from(rules: Rules, kind: int, count: int, detail: int) -> int:
    if kind in (state.GAIN_ANY, state.GAIN_SLOT):
        return count
    goods = {
        state.GAIN_OTHERS: count * detail,
        state.STEAL: count + 1,
        state.TAX: int(rules.seats) + 1,
        state.COPY_DECK_TOP: 2,
        state.ENTER_ESCAPE_ROOM: 3,
    }
    return goods.get(kind, 0)


def list_payable_boats(rules: Rules) -> None:
    stocks = np.array(list(product(range(STORAGE + 1), repeat=GOOD_TYPES)))
    for boat in range(rules.boats):
        price = list(unpacked(rules.boat_pay[boat]).values())
        rules.payable_boats[:] |= (stocks >= price).all(axis=1).astype(np.int32) << boat


def sketch_boats(rules: Rules) -> None:
    """A boat pays for one building, with no change. Saved for later, it is worth a usual price at most."""
    costs = rules.cost[rules.buyable != 0]
    rules.boat_saving[:] = np.minimum(rules.boat_value, int(np.median(costs)) if len(costs) else 0)
    rules.rich_boats = sum(1 << int(boat) for boat in np.flatnonzero(rules.boat_saving < rules.boat_value))
