"""Marks for code that gets compiled. Nothing here imports Numba.

A kernel stays a plain Python function, so tests call it directly. It takes and returns numbers, records and
arrays, allocates nothing and never raises. Its `int`, `float` and `bool` annotations are its compiled types.
"""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

KERNELS: set[Callable[..., Any]] = set()
INLINED: set[Callable[..., Any]] = set()
RARE: set[Callable[..., Any]] = set()
_LANES = [0xFFFF << shift for shift in range(0, 64, 16)]


def kernel(function: Function) -> Function:
    KERNELS.add(function)
    return function


def inlined(function: Function) -> Function:
    """A kernel that is always expanded where it is called."""
    INLINED.add(function)
    return kernel(function)


def rare(function: Function) -> Function:
    """A kernel that the usual games seldom reach. It is kept small, and out of its callers' way."""
    RARE.add(function)
    return kernel(function)


@inlined
def bit(index: int) -> int:
    """The mask of one index, 0 to 62. `1 << index` overflows uncompiled when the index is a 32-bit field."""
    return 1 << int(index)


@inlined
def has_bit(mask: int, index: int) -> bool:
    return (int(mask) >> int(index)) & 1 == 1


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit of a mask that is not 0. Compiles to one instruction."""
    return (int(mask) & -int(mask)).bit_length() - 1


def count_bits(mask: int) -> int:
    """The number of set bits. Compiles to one instruction."""
    return int(mask).bit_count()


def lesser_lanes(first: int, second: int) -> int:
    """Of each 16 bits of two numbers, neither negative, the smaller. Compiles to one vector instruction."""
    return sum(min(int(first) & lane, int(second) & lane) for lane in _LANES)
