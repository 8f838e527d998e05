"""Tables, made once from the cards' numbers, with which a policy sizes up a visit at a glance."""

import math
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from sim.bots.prior import CARD_NUMBERS, LARGEST_NUMBER
from sim.contract import MOST_CARDS
from sim.games.harbour.bot.ability_tables import (
    TURNS_PER_PURCHASE,
    action_goods,
    chance_per_turn,
    goods_each_time,
    lasting_goods,
    steps_of,
    usual_count,
    usual_goods,
)
from sim.games.harbour.cards import codes
from sim.games.harbour.cards.codes import MAX_BOATS
from sim.games.harbour.cards.goods import (
    DIFFERENT,
    GOOD_TYPES,
    MIX,
    ONE_OF_EACH,
    SAME,
    STORAGE,
    lesser,
    one,
    total,
    unpacked,
)
from sim.games.harbour.rules import state
from sim.games.harbour.rules.scoring import lasting_points
from sim.games.harbour.rules.state import MAX_CARDS, NO_ACTION, Rules
from sim.native.records import Floats, Ints, Masks, Records, Shorts, extended, opened, shape

TURN_GOODS = 2  # what an ordinary turn brings
FIRST_BOAT_NUMBERS = MAX_CARDS
assert FIRST_BOAT_NUMBERS + MAX_BOATS <= MOST_CARDS

# Goods by which a step may turn out better than its summary.
_HOPE = {
    codes.CHANGE_MARKET: 1,
    codes.HIRE: 4,
    codes.NEWS_STAND: 3,
    codes.GAIN_PER: 2,
    codes.GAIN_OTHERS: 1,
    codes.DOUBLE: 3,
}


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
    scores_more: Ints = shape(MAX_CARDS)  # than its printed points

    # What a card's abilities are worth, in goods.
    has_worth_to_own: Ints = shape(MAX_CARDS)
    owner_goods: Floats = shape(MAX_CARDS)  # for each purchase to come
    bought_goods: Floats = shape(MAX_CARDS)  # once
    rewards_visits: Ints = shape(MAX_CARDS)
    visitor_goods: Floats = shape(
        MAX_CARDS, state.ABILITY_SLOTS
    )  # until its next turn, for each thing counted
    host_goods: Floats = shape(MAX_CARDS)  # for the owner, from a rival's visit
    held_goods: Floats = shape(state.MAX_ACTIONS)  # of the action of a held turn

    best_discount: int
    dearest: int
    rich_boats: int  # a mask of those that pay more than a usual building costs
    boat_saving: Ints = shape(MAX_BOATS)  # the dollars of it that are worth holding on to
    payable_boats: Ints = shape((STORAGE + 1) ** GOOD_TYPES)  # by stock
    card_numbers: Shorts = shape(MOST_CARDS, CARD_NUMBERS)  # for `expert`'s prior


def add_tables(packed: Records[Rules]) -> Records[BotRules]:
    records = extended(packed, BotRules)
    rules = opened(records[0])
    for card in (
        *range(rules.buildings),
        *range(state.FIRST_BOARD, state.FIRST_CHARACTER + rules.characters),
    ):
        _summarise_card(rules, card)
        if rules.triggers[card] or rules.has_lasting[card]:
            _summarise_abilities(rules, card)
        _number_card(rules, card)
    for action in rules.step_detail[rules.step_kind == codes.BEGIN_STAY]:
        rules.held_goods[action] = action_goods(rules, action)
    rules.best_discount = max(rules.step_count[rules.step_kind == codes.BUY], default=0)
    rules.dearest = rules.cost.max()
    _list_payable_boats(rules)
    _price_boats(rules)
    _number_boats(rules)
    return records


def _summarise_card(rules: BotRules, card: int) -> None:
    """A summary is the first action's fixed goods and a number of goods of the visitor's choice."""
    action, other = rules.action[card, state.FIRST_OPTION], rules.action[card, state.SECOND_OPTION]
    returned = lesser(rules.pay[action], rules.gain[action]) * int(rules.pays_last[action])
    rules.summary_pay[card] = rules.pay[action] - returned
    rules.summary_gain[card] = rules.gain[action] - returned
    rules.scores_more[card] = rules.points_each[card] > 0
    chosen = -int(rules.pay_any[action])
    hope, intricate, counts_symbol = int(chosen < 0), chosen < 0 or bool(rules.pays_last[action]), False
    for kind, count, detail in steps_of(rules, action):
        if kind == codes.GAIN_PER and detail < codes.HIRED_BOAT and not counts_symbol:
            counts_symbol, rules.summary_symbol[card] = True, detail
            rules.summary_gain_each[card] = 0 if count == codes.ANY_GOOD else one(count)
            rules.summary_chosen_each[card] = count == codes.ANY_GOOD
            continue
        chosen += _goods_from(rules, kind, count, detail)
        hope = max(hope, _hope(rules, kind, detail))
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


def _summarise_abilities(rules: BotRules, card: int) -> None:
    owned, visiting = lasting_goods(rules, card), 0.0
    for slot, trigger in enumerate(rules.trigger[card]):
        goods = usual_goods(rules, card, slot)
        each_turn = goods * chance_per_turn(rules, trigger)
        if rules.serves_pawn[card, slot]:
            visiting += each_turn
            rules.visitor_goods[card, slot] = goods_each_time(rules, card, slot) * chance_per_turn(
                rules, trigger
            )
        else:
            owned += each_turn * TURNS_PER_PURCHASE
            rules.bought_goods[card] += goods * (trigger == codes.BOUGHT)
            rules.host_goods[card] += goods * (trigger == codes.RIVAL_VISITS)
    rules.owner_goods[card] = owned
    rules.has_worth_to_own[card] = bool(owned or rules.bought_goods[card])
    rules.scores_more[card] |= bool(lasting_points(rules.lasting[card], 1, ONE_OF_EACH, 0))
    if rules.visitor_goods[card].any() or rules.host_goods[card]:
        rules.rewards_visits[card] = rules.intricate[card] = True
        rules.rich[card] |= visiting > 0
        rules.summary_hope[card] += math.ceil(max(visiting, 0))
        rules.net_goods[card] = min(rules.net_goods[card] + int(max(visiting, 0)), STORAGE)


def _number_card(rules: BotRules, card: int) -> None:
    """The goods that a visit moves are told by their places in the market, so only their counts are here."""
    numbers = [
        rules.cost[card],
        rules.points[card],
        4 * rules.points_each[card],
        *(4 * count for count in unpacked(rules.symbols[card]).values()),
        2 * total(rules.summary_pay[card]),
        2 * total(rules.summary_gain[card]),
        4 * (total(rules.summary_gain_each[card]) + rules.summary_chosen_each[card]),
        3 * rules.summary_hope[card],
        2 * rules.net_goods[card],
        8 * rules.small_business[card],
        8 * rules.bonus_action[card],
        8 * (rules.shop_option[card] != NO_ACTION),
        8 * (card >= state.FIRST_BOARD),
        4 * rules.owner_goods[card],
        4 * rules.host_goods[card],
        8 * rules.visitor_goods[card].sum(),
    ]
    row = rules.card_numbers[card]
    row[: len(numbers)] = np.clip(np.round(numbers), 0, LARGEST_NUMBER)
    for kind, _, _ in steps_of(rules, rules.action[card, state.FIRST_OPTION]):
        row[len(numbers) + kind] = 8


def _number_boats(rules: BotRules) -> None:
    for boat in range(rules.boats):
        numbers = [2 * rules.boat_value[boat], 4 * total(rules.boat_pay[boat]), 4 * rules.boat_pay_any[boat]]
        rules.card_numbers[FIRST_BOAT_NUMBERS + boat, -len(numbers) :] = np.minimum(numbers, LARGEST_NUMBER)


def _hope(rules: BotRules, kind: int, detail: int) -> int:
    if kind == codes.GAIN_PER and (detail == codes.BUILDING or detail // codes.PER_PLACE >= codes.CENTRE):
        return math.ceil(usual_count(rules, detail)) + 1
    return _HOPE.get(kind, 0)


def _goods_from(rules: BotRules, kind: int, count: int, detail: int) -> int:
    if kind in (codes.GAIN_ANY, codes.GAIN_SLOT):
        return count
    if kind == codes.BEGIN_STAY:
        return math.ceil(action_goods(rules, detail)) + 2 * int(rules.spends[detail] == codes.COPY_REVEALED)
    goods = {
        codes.GAIN_OTHERS: count * detail,
        codes.STEAL: count + 1,
        codes.TAX: int(rules.seats) + 1,
        codes.COPY_DECK_TOP: 2,
    }
    return goods.get(kind, 0)


def _list_payable_boats(rules: BotRules) -> None:
    for boat in range(rules.boats):
        price = int(rules.boat_pay[boat]), int(rules.boat_pay_any[boat]), int(rules.boat_pay_mode[boat])
        rules.payable_boats[:] |= _stocks_that_pay(*price).astype(np.int32) << boat


@cache
def _stocks_that_pay(goods: int, any_goods: int, mode: int) -> NDArray[np.bool_]:
    stocks = np.array(list(product(range(STORAGE + 1), repeat=GOOD_TYPES)))
    left = stocks - list(unpacked(goods).values())
    spare = {MIX: left.sum(axis=1), SAME: left.max(axis=1), DIFFERENT: (left > 0).sum(axis=1)}
    return (left >= 0).all(axis=1) & (spare[mode] >= any_goods)


def _price_boats(rules: BotRules) -> None:
    """A boat pays for one building, with no change. Saved for later, it is worth a usual price at most."""
    costs = rules.cost[rules.buyable != 0]
    rules.boat_saving[:] = np.minimum(rules.boat_value, int(np.median(costs)) if len(costs) else 0)
    rules.rich_boats = sum(1 << int(boat) for boat in np.flatnonzero(rules.boat_saving < rules.boat_value))
