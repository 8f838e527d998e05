"""What a stock of goods is worth to a policy, given the markets that it expects."""

from itertools import product

import numpy as np

from sim.harbour.goods import (
    GOOD_TYPES,
    ONE_OF_EACH,
    STORAGE,
    amount,
    one,
    total,
    types_reaching,
    weighted_sum,
)
from sim.harbour.market import LOWEST_PRICE, ORDERS, SLOTS, after_shipping, prices, proceeds
from sim.harbour.state import Rules
from sim.harbour.weights import Mind
from sim.kernel import bit, has_bit, inlined, kernel

TURN_GOODS = 2  # what an ordinary turn brings
MONEY, REACH, USEFUL, STACKED = range(4)


def _profile(counts: tuple[int, ...]) -> tuple[int, int, int, int]:
    """Of a stock listed from the $2 good up: its money, its money after a turn's goods, the goods that are
    not in excess, and four times its money in an average market."""
    slot_prices = [LOWEST_PRICE + slot for slot in SLOTS]
    short = [max(price - count, 0) for price, count in zip(slot_prices, counts, strict=True)]
    sales = [
        (
            sum(short[slot] for slot in SLOTS if sold >> slot & 1),
            sum(slot_prices[s] for s in SLOTS if sold >> s & 1),
        )
        for sold in range(1 << GOOD_TYPES)
    ]
    return (
        max(money for missing, money in sales if missing == 0),
        max(money for missing, money in sales if missing <= TURN_GOODS),
        sum(slot_prices) - sum(short),
        sum(price for count in counts for price in slot_prices if price <= count),
    )


_PROFILES = np.array(
    [_profile(counts) for counts in product(range(STORAGE + 1), repeat=GOOD_TYPES)], np.uint8
)
# By market, the factors that turn a stock into its row of `_PROFILES`.
_PLACES = np.array(
    [sum((STORAGE + 1) ** (3 - slot) * one(3 - order[slot]) for slot in SLOTS) for order in ORDERS], np.int64
)


@inlined
def money_now(stock: int, market: int) -> int:
    return proceeds(market, types_reaching(stock, prices(market)))


@inlined
def promise(mind: Mind, money: int) -> float:
    return mind.promise[min(money, mind.dearest)]


@inlined
def foresee(mind: Mind, market: int) -> None:
    """Must come before `worth` is asked about this market."""
    if not has_bit(mind.forecasts, market):
        _forecast(mind, market)


@kernel
def _forecast(mind: Mind, market: int) -> None:
    """Rivals who can buy ship all they can. A round later, so do those whom one turn's goods bring there."""
    mind.forecasts |= bit(market)
    expected, waiting, threat = market, 0, 0.0
    for rival in range(mind.rivals):
        types = types_reaching(mind.rival_stock[rival], prices(expected))
        money = max(proceeds(expected, types) + int(mind.rival_purse[rival]), 0)
        threat += mind.rival_threat[rival] * promise(mind, money)
        buys = money >= mind.rival_buys_at
        expected = after_shipping(expected, types * buys)
        waiting |= (1 - buys) << rival
    mind.next_places[market], mind.market_worth[market] = _PLACES[expected], -threat
    for rival in range(mind.rivals):
        stock = mind.rival_stock[rival]
        reach = int(_PROFILES[weighted_sum(stock, _PLACES[expected]), REACH]) + int(mind.rival_purse[rival])
        buys = has_bit(waiting, rival) & (reach >= mind.rival_buys_at)
        types = types_reaching(stock + ONE_OF_EACH, prices(expected))
        expected = after_shipping(expected, types * buys)
    mind.later_places[market] = _PLACES[expected]


@inlined
def next_purchase(mind: Mind, stock: int, purse: int, market: int) -> float:
    return promise(mind, int(_PROFILES[weighted_sum(stock, mind.next_places[market]), MONEY]) + purse)


@inlined
def worth(rules: Rules, mind: Mind, stock: int, purse: int, market: int) -> float:
    row = weighted_sum(stock, mind.next_places[market])
    money = int(_PROFILES[row, MONEY])
    reach = int(_PROFILES[weighted_sum(stock, mind.later_places[market]), REACH])
    held = mind.good * total(stock) + mind.stacked * int(_PROFILES[row, STACKED])
    fitted = mind.useful * int(_PROFILES[row, USEFUL]) + mind.shippable * money
    soon = mind.ready * promise(mind, money + purse) + mind.near * promise(mind, reach + purse)
    steady = mind.steady * promise(mind, money_now(stock, market) + purse)
    rest = mind.dollar * purse + mind.market_worth[market]
    if rules.bonus_cards:
        rest += mind.bonus_card * int(rules.bonus_points[amount(stock, mind.bonus_good)])
    return (held + fitted) + (soon + steady) + rest
