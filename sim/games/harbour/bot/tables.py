"""Tables, made once from the cards' numbers, with which a policy sizes up a visit at a glance."""

from itertools import product

import numpy as np

from sim.games.harbour.cards import codes
from sim.games.harbour.cards.codes import MAX_BOATS
from sim.games.harbour.cards.goods import GOOD_TYPES, SAME, STORAGE, one, total, unpacked
from sim.games.harbour.rules import state
from sim.games.harbour.rules.state import MAX_CARDS, NO_ACTION, Rules
from sim.native.records import Ints, Masks, Records, extended, shape

TURN_GOODS = 2  # what an ordinary turn brings

# Goods by which a step may turn out better than its summary.
_HOPE = {codes.CHANGE_MARKET: 1, codes.HIRE: 4, codes.NEWS_STAND: 3, codes.GAIN_PER: 2, codes.GAIN_OTHERS: 1}


class BotRules(Rules):
    """The packed rules, followed by the bots' tables."""

    summary_pay: Masks = shape(MAX_CARDS)
    summary_gain: Masks = shape(MAX_CARDS)
    summary_chosen: Ints = shape(MAX_CARDS)
    summary_symbol: Ints = shape(MAX_CARDS)
    summary_gain_each: Masks = shape(MAX_CARDS)  # for each of that symbol
    summary_chosen_each: Ints = shape(MAX_CARDS)
    summary_hope: Ints = shape(MAX_CARDS)
    rich: Ints = shape(MAX_CARDS)
    intricate: Ints = shape(MAX_CARDS)
    two_way: Ints = shape(MAX_CARDS)
    shop_option: Ints = shape(MAX_CARDS)  # or NO_ACTION
    net_goods: Ints = shape(MAX_CARDS)
    best_discount: int
    dearest: int
    rich_boats: int  # a mask of those that pay more than a usual building costs
    boat_saving: Ints = shape(MAX_BOATS)  # the dollars of it that are worth holding on to
    payable_boats: Ints = shape((STORAGE + 1) ** GOOD_TYPES)  # by stock


def add_tables(packed: Records[Rules]) -> Records[BotRules]:
    records = extended(packed, BotRules)
    rules = records[0]
    for card in (
        *range(rules.buildings),
        *range(state.FIRST_BOARD, state.FIRST_CHARACTER + rules.characters),
    ):
        _summarise_card(rules, card)
    rules.best_discount = max(rules.step_count[rules.step_kind == codes.BUY], default=0)
    rules.dearest = rules.cost.max()
    _list_payable_boats(rules)
    _price_boats(rules)
    return records


def _summarise_card(rules: BotRules, card: int) -> None:
    """A summary is the first action's fixed goods and a number of goods of the visitor's choice."""
    action, other = rules.action[card, state.FIRST_OPTION], rules.action[card, state.SECOND_OPTION]
    rules.summary_pay[card], rules.summary_gain[card] = rules.pay[action], rules.gain[action]
    chosen = -int(rules.pay_any[action])
    hope, intricate, counts_symbol = int(chosen < 0), chosen < 0, False
    for kind, count, detail in _steps(rules, action):
        if kind == codes.GAIN_PER and detail < codes.HIRED_BOAT and not counts_symbol:
            counts_symbol, rules.summary_symbol[card] = True, detail
            rules.summary_gain_each[card] = 0 if count == codes.ANY_GOOD else one(count)
            rules.summary_chosen_each[card] = count == codes.ANY_GOOD
            continue
        chosen += _goods_from(rules, kind, count, detail)
        hope = max(hope, _HOPE.get(kind, 0))
        intricate = (
            intricate or kind not in (codes.GAIN_ANY, codes.BUY) or (kind, detail) == (codes.GAIN_ANY, SAME)
        )
    rules.summary_chosen[card], rules.summary_hope[card], rules.intricate[card] = (
        max(chosen, 0),
        hope,
        intricate,
    )
    net = total(rules.gain[action]) - total(rules.pay[action]) + chosen + hope + counts_symbol
    rules.net_goods[card] = min(max(net, 0), STORAGE)
    rules.rich[card] = net > TURN_GOODS or counts_symbol or rules.spends[action] == codes.COPY
    rules.shop_option[card] = NO_ACTION
    for option in (state.SECOND_OPTION, state.FIRST_OPTION):
        if rules.action[card, option] != NO_ACTION and rules.spends[rules.action[card, option]] == codes.BUY:
            rules.shop_option[card] = option
    only_buys = (
        rules.shop_option[card] == state.SECOND_OPTION and rules.steps[other] == 1 and not rules.gain[other]
    )
    rules.two_way[card] = other != NO_ACTION and not only_buys


def _steps(rules: BotRules, action: int) -> list[tuple[int, int, int]]:
    columns = (rules.step_kind[action], rules.step_count[action], rules.step_detail[action])
    return [(int(kind), int(count), int(detail)) for kind, count, detail in zip(*columns, strict=True)][
        : rules.steps[action]
    ]


def _goods_from(rules: BotRules, kind: int, count: int, detail: int) -> int:
    if kind in (codes.GAIN_ANY, codes.GAIN_SLOT):
        return count
    goods = {
        codes.GAIN_OTHERS: count * detail,
        codes.STEAL: count + 1,
        codes.TAX: int(rules.seats) + 1,
        codes.COPY_DECK_TOP: 2,
        codes.ENTER_ESCAPE_ROOM: 3,
    }
    return goods.get(kind, 0)


def _list_payable_boats(rules: BotRules) -> None:
    stocks = np.array(list(product(range(STORAGE + 1), repeat=GOOD_TYPES)))
    for boat in range(rules.boats):
        price = list(unpacked(rules.boat_pay[boat]).values())
        rules.payable_boats[:] |= (stocks >= price).all(axis=1).astype(np.int32) << boat


def _price_boats(rules: BotRules) -> None:
    """A boat pays for one building, with no change. Saved for later, it is worth a usual price at most."""
    costs = rules.cost[rules.buyable != 0]
    rules.boat_saving[:] = np.minimum(rules.boat_value, int(np.median(costs)) if len(costs) else 0)
    rules.rich_boats = sum(1 << int(boat) for boat in np.flatnonzero(rules.boat_saving < rules.boat_value))
