"""What a stock of goods is worth to a policy, given the market that it expects on its next turn."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from sim.games.harbour.bot.mind import POINT, SUMS, Mind
from sim.games.harbour.bot.tables import TURN_GOODS, BotRules
from sim.games.harbour.cards.codes import MAX_SEATS
from sim.games.harbour.cards.goods import GOOD_TYPES, STORAGE, amount, one, types_reaching, weighted_sum
from sim.games.harbour.cards.market import LOWEST_PRICE, ORDERS, SLOTS, after_shipping, prices, proceeds
from sim.native.kernel import bit, has_bit, inlined, kernel

MOST_SHIPPED = 14
_MONEY_SHIFT, _REACH_SHIFT = 48, 56


def _profiles() -> NDArray[np.int64]:
    """A packed number for each stock, listed from the $2 good up. Its lanes hold the number of goods, those
    that are not in excess, and four times its money in an average market. The last lane is two bytes: its
    money, and its money after a turn's goods."""
    stocks = np.array(list(product(range(STORAGE + 1), repeat=GOOD_TYPES)), np.int64)
    price = LOWEST_PRICE + np.array(SLOTS)
    fits = np.minimum(stocks, price)
    sales = np.array(list(product((0, 1), repeat=GOOD_TYPES)))
    missing, money = (price - fits) @ sales.T, sales @ price
    stacked = ((stocks[:, :, None] >= price) @ price).sum(axis=1)
    now, soon = (money * (missing == 0)).max(axis=1), (money * (missing <= TURN_GOODS)).max(axis=1)
    counts = stocks.sum(axis=1) * one(0) + fits.sum(axis=1) * one(1) + stacked * one(2)
    return counts + (now << _MONEY_SHIFT) + (soon << _REACH_SHIFT)


_PROFILES = _profiles()
# By market, the factors that turn a stock into its row of `_PROFILES`. Market 0 has the goods in order.
_PLACES = np.array(
    [sum((STORAGE + 1) ** (3 - slot) * one(3 - order[slot]) for slot in SLOTS) for order in ORDERS]
)
_IN_ORDER = int(_PLACES[0])


@inlined
def factors(first: int, second: int, third: int, fourth: int) -> int:
    """Prices, of either sign, for the four lanes of a packed number."""
    return (((int(first) << 16) + int(second) << 16) + int(third) << 16) + int(fourth)


@inlined
def priced(counts: int, lane_factors: int) -> int:
    """Good to within one unit, for results of up to 128 points either way."""
    return (weighted_sum(counts, lane_factors) ^ 0x8000) - 0x8000


@inlined
def money_now(stock: int, market: int) -> int:
    return proceeds(market, types_reaching(stock, prices(market)))


@inlined
def money_soon(stock: int, market: int) -> int:
    """After an ordinary turn's goods, well chosen."""
    return int(_PROFILES[weighted_sum(stock, _PLACES[market])]) >> _REACH_SHIFT


@inlined
def foresee(mind: Mind, market: int) -> None:
    """Must come before `worth` is asked about this market."""
    if not has_bit(mind.forecasts, market):
        _forecast(mind, market)


@kernel
def _forecast(mind: Mind, market: int) -> None:
    """Each rival who can buy is expected to ship all that they can."""
    mind.forecasts |= bit(market)
    expected, threat = int(market), 0
    for rival in range(MAX_SEATS - 1):
        types = types_reaching(mind.rival_stock[rival], prices(expected))
        money = max(min(proceeds(expected, types) + int(mind.rival_purse[rival]), SUMS - 1), 0)
        threat += int(mind.rival_threat[rival]) * int(mind.own_promise[money])
        expected = after_shipping(expected, types * int(money >= mind.rival_buys_at))
    mind.next_places[market], mind.market_worth[market] = _PLACES[expected], -threat // POINT


@inlined
def payable_boats(rules: BotRules, stock: int) -> int:
    return int(rules.payable_boats[weighted_sum(stock, _IN_ORDER)])


@inlined
def _promise(mind: Mind, money: int, purse: int) -> int:
    return int(mind.own_promise[money + min(int(purse), SUMS - 1 - MOST_SHIPPED)])


@inlined
def nearly_affordable(mind: Mind, stock: int, purse: int, market: int) -> int:
    """The worth of the best building that a turn's goods would bring within reach."""
    then = int(_PROFILES[weighted_sum(stock, mind.next_places[market])])
    return _promise(mind, then >> _REACH_SHIFT, purse)


@inlined
def worth(rules: BotRules, mind: Mind, stock: int, purse: int, market: int) -> int:
    then = int(_PROFILES[weighted_sum(stock, mind.next_places[market])])
    now = int(_PROFILES[weighted_sum(stock, _PLACES[market])])
    value = priced(then, mind.next_factors) + priced(now, mind.now_factors)
    buildings = int(mind.ready) * _promise(mind, then >> _MONEY_SHIFT & 0xFF, purse)
    buildings += int(mind.near) * _promise(mind, then >> _REACH_SHIFT, purse)
    buildings += int(mind.steady) * _promise(mind, now >> _MONEY_SHIFT & 0xFF, purse)
    value += buildings // POINT + int(mind.dollar) * int(purse) + int(mind.market_worth[market])
    in_reach = int(mind.boat_in_reach)  # read first, so that the choice needs no jump
    value += in_reach if payable_boats(rules, stock) & mind.open_boats else 0
    if rules.bonus_cards:
        value += int(mind.bonus_card) * int(rules.bonus_points[amount(stock, mind.bonus_good)])
    return value


@inlined
def stock_worth(rules: BotRules, mind: Mind, stock: int) -> int:
    """With the purse and the market of the position being weighed."""
    return worth(rules, mind, stock, mind.purse, mind.market)
