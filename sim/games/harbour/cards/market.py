"""The market, as one of the 24 orders of the four markers, and tables of what follows from each."""

from collections.abc import Sequence
from itertools import combinations, permutations

import numpy as np

from sim.games.harbour.cards.goods import GOODS, of_types, one, total, weighted_sum
from sim.native.kernel import inlined

LOWEST_PRICE, HIGHEST_PRICE = 2, 5
NO_PRICE = 10_000
SLOTS = range(len(GOODS))
ORDERS = list(permutations(SLOTS))  # each lists the goods from $2 to $5
MARKETS = len(ORDERS)

# Ways to change the market. To move one marker to a slot, the way is the slot's price.
SWAP, SWAP_OR_LEAVE, ANY_ORDER = 0, 1, 6


def market_of(order: Sequence[int]) -> int:
    return ORDERS.index(tuple(order))


def _after_shipping(order: Sequence[int], shipped_bits: int) -> int:
    shipped = [good for good in order if shipped_bits >> good & 1]
    return market_of(shipped[::-1] + [good for good in order if good not in shipped])


def _changed(order: Sequence[int], way: int) -> list[Sequence[int]]:
    if way == ANY_ORDER:
        return list(ORDERS)
    if way in (SWAP, SWAP_OR_LEAVE):
        swaps: list[Sequence[int]] = [
            [{first: second, second: first}.get(good, good) for good in order]
            for first, second in combinations(order, 2)
        ]
        return swaps if way == SWAP else [*swaps, order]
    slot = way - LOWEST_PRICE
    others = {moved: [good for good in order if good != moved] for moved in order}
    return [[*rest[:slot], moved, *rest[slot:]] for moved, rest in others.items()]


_GOOD_IN_SLOT = np.array(ORDERS, np.int8)
_PRICES = np.array([sum((LOWEST_PRICE + slot) * one(order[slot]) for slot in SLOTS) for order in ORDERS])
_AFTER_SHIPPING = np.array(
    [[_after_shipping(order, bits) for bits in range(16)] for order in ORDERS], np.int8
)
_LEAST_PRICE = np.array(
    [
        [
            min((LOWEST_PRICE + slot for slot in SLOTS if bits >> order[slot] & 1), default=NO_PRICE)
            for bits in range(16)
        ]
        for order in ORDERS
    ],
    np.int16,
)
_REACHABLE = np.array(
    [
        [sum(1 << market_of(new) for new in _changed(order, way)) for way in range(ANY_ORDER + 1)]
        for order in ORDERS
    ]
)
_TYPE_BITS = 0x0001_0002_0004_0008


@inlined
def good_at(market: int, price: int) -> int:
    return int(_GOOD_IN_SLOT[market, price - LOWEST_PRICE])


@inlined
def prices(market: int) -> int:
    """Each good's price, as a set of goods: it is also the least that a player must hold to ship it."""
    return int(_PRICES[market])


@inlined
def proceeds(market: int, types: int) -> int:
    return total(of_types(prices(market), types))


@inlined
def least_price(market: int, types: int) -> int:
    """Of these types, or NO_PRICE if there are none."""
    return int(_LEAST_PRICE[market, weighted_sum(types, _TYPE_BITS)])


@inlined
def after_shipping(market: int, types: int) -> int:
    return int(_AFTER_SHIPPING[market, weighted_sum(types, _TYPE_BITS)])


@inlined
def reachable_markets(market: int, way: int) -> int:
    """A mask of markets."""
    return int(_REACHABLE[market, way])
