"""A set of goods as one integer, so that a payment or a stock check takes a few instructions.

Each good has a lane of 16 bits, fish lowest, holding a count below 256. Sets add and subtract as numbers.
A set of *types* is one of each good in it. The four counted symbols are packed the same way.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np

from sim.native.kernel import count_bits, inlined, kernel, lesser_lanes

GOODS = ("fish", "wood", "stone", "livestock")
GOOD_TYPES = len(GOODS)
STORAGE = 6
ONE_OF_EACH = 0x0001_0001_0001_0001
FULL_STOCK = STORAGE * ONE_OF_EACH
_GUARDS = 0x100 * ONE_OF_EACH  # a bit above each count, which a subtraction borrows if the count is too low

# How goods of a player's choice may be mixed.
MODES = ("mix", "same", "different")
MIX, SAME, DIFFERENT = range(3)


def packed(counts: Mapping[Any, int], names: tuple[str, ...] = GOODS) -> int:
    return sum(count << 16 * names.index(name) for name, count in counts.items())


def unpacked(goods: int, names: tuple[str, ...] = GOODS) -> dict[str, int]:
    return {name: amount(goods, good) for good, name in enumerate(names)}


@inlined
def one(good: int) -> int:
    return 1 << 16 * int(good)


@inlined
def amount(goods: int, good: int) -> int:
    return (int(goods) >> 16 * int(good)) & 0xFFFF


@inlined
def weighted_sum(goods: int, factors: int) -> int:
    """The sum of each count times its factor. `factors` has its lanes in reverse order."""
    # The product overflows on purpose, which is defined only for unsigned numbers.
    return int(np.int64(np.multiply(np.uint64(goods), np.uint64(np.int64(factors))) >> np.uint64(48)))


@inlined
def total(goods: int) -> int:
    return weighted_sum(goods, ONE_OF_EACH)


@inlined
def types_reaching(stock: int, least: int) -> int:
    """The types of which `stock` has at least as many as `least`."""
    return ((int(stock) | _GUARDS) - int(least)) >> 8 & ONE_OF_EACH


@inlined
def types_in(goods: int) -> int:
    return types_reaching(goods, ONE_OF_EACH)


@inlined
def covers(stock: int, goods: int) -> bool:
    return types_reaching(stock, goods) == ONE_OF_EACH


@inlined
def of_types(goods: int, types: int) -> int:
    return int(goods) & int(types) * 0xFF


@inlined
def lesser(first: int, second: int) -> int:
    """Of each good, the smaller count."""
    return lesser_lanes(first, second)


@inlined
def stored(goods: int) -> int:
    """Goods beyond the storage limit are lost."""
    return lesser(goods, FULL_STOCK)


@inlined
def is_goods(goods: int) -> bool:
    """Whether a number from a policy is a set of goods at all."""
    return int(goods) & ~(0x1F * ONE_OF_EACH) == 0


@kernel
def is_bundle(goods: int, count: int, mode: int) -> bool:
    if not is_goods(goods) or total(goods) != count:
        return False
    types = count_bits(types_in(goods))
    return mode == MIX or types == (min(count, 1) if mode == SAME else count)


@inlined
def has_bundle(stock: int, count: int, mode: int) -> bool:
    if mode == MIX:
        return total(stock) >= count
    if mode == DIFFERENT:
        return count_bits(types_in(stock)) >= count
    return types_reaching(stock, count * ONE_OF_EACH) != 0


def _bundles(mode: int, count: int) -> Iterable[tuple[int, ...]]:
    if mode == DIFFERENT:
        return combinations(range(len(GOODS)), count)
    mixes = combinations_with_replacement(range(len(GOODS)), count)
    return [mix for mix in mixes if mode == MIX or len(set(mix)) <= 1]


_LISTS = [
    [sum(one(good) for good in bundle) for bundle in _bundles(mode, count)]
    for mode in range(len(MODES))
    for count in range(STORAGE + 1)
]
BUNDLES = np.array([bundle for bundles in _LISTS for bundle in bundles], np.int64)
_STARTS = np.cumsum([0, *map(len, _LISTS)])


@inlined
def bundle_span(count: int, mode: int) -> tuple[int, int]:
    """Where in `BUNDLES` every way to choose `count` goods lies, for a count of 0 to 6."""
    index = mode * (STORAGE + 1) + count
    return int(_STARTS[index]), int(_STARTS[index + 1])
