"""Operations on whole rows of small integers. Each compiles to a few vector instructions.

Integers give the same sums in any order, so the results are the same on every processor. Rows must be
contiguous and of the stated length, which not even bounds checking tests.
"""

import numpy as np

from sim.native.records import Ints, Shorts

WIDE = 128
NARROW = 16


def add_rows(sums: Ints, table: Shorts, rows: Shorts, factors: Shorts, count: int) -> int:
    """Adds the first `count` of these rows of the table, each times its factor, over WIDE lanes."""
    sums[:WIDE] += factors[:count].astype(np.int32) @ table[rows[:count]].astype(np.int32)
    return 0


def rectify(sums: Ints, units: Shorts, shift: int, top: int) -> int:
    """`units = sums >> shift`, kept from 0 to `top`, over WIDE lanes."""
    units[:WIDE] = np.clip(sums[:WIDE] >> int(shift), 0, int(top))
    return 0


def dot(first: Shorts, second: Shorts) -> int:
    """Over WIDE lanes. The sum must fit 32 bits."""
    return int(first[:WIDE].astype(np.int64) @ second[:WIDE])


def add_lanes(total: Shorts, start: int, part: Shorts, part_start: int) -> int:
    """Adds NARROW lanes of `part` to as many of `total`, which wrap round if they overflow."""
    total[start : start + NARROW] += part[part_start : part_start + NARROW]
    return 0


def differing_lanes(first: Shorts, second: Shorts, start: int) -> int:
    """A mask of the 2 * NARROW lanes from `start` in which the rows differ."""
    lanes = slice(start, start + 2 * NARROW)
    return sum(1 << int(lane) for lane in np.flatnonzero(first[lanes] != second[lanes]))
