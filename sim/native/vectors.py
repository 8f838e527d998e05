"""Operations on whole rows of small integers. Each compiles to a few vector instructions.

Integers give the same sums in any order, so the results are the same on every processor. Rows must be
contiguous and of the stated length, which not even bounds checking tests.
"""

from typing import Any

import numpy as np

from sim.native.records import LINE, Ints, Shorts

WIDE = 128
NARROW = 16
EMBEDDING, ROWS_EMBEDDED = 2 * NARROW, 8


def add_rows(sums: Ints, table: Shorts, rows: Shorts, factors: Shorts, count: int) -> int:
    """Adds the first `count` of these rows of the table, each times its factor, over WIDE lanes.

    The count must be even.
    """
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


def multiply(sums: Ints, table: Shorts, units: Shorts) -> int:
    """The products of WIDE units with a table of [pair of units, 2 * NARROW sums, unit of the pair]."""
    sums[: 2 * NARROW] = np.einsum("pu,psu->s", units[:WIDE].reshape(-1, 2).astype(np.int32), table)
    return 0


def gated_sum(table: Shorts, rows: Shorts, gates: Shorts) -> int:
    """Sums ROWS_EMBEDDED rows of EMBEDDING lanes, and weighs them with the three rows of `gates`.

    That is `sum @ gates[0] + max(sum + gates[1], 0) @ gates[2]`. Lanes must fit 16 bits, and the result 32.
    """
    total = table[rows[:ROWS_EMBEDDED]].sum(axis=0, dtype=np.int64)
    return int(total @ gates[0] + np.maximum(total + gates[1], 0) @ gates[2])


def list_differing(first: Shorts, second: Shorts, length: int, places: Shorts) -> int:
    """Lists and counts the lanes in which the rows differ.

    The length is a multiple of 2 * NARROW, and as many places may be written over.
    """
    found = np.flatnonzero(first[:length] != second[:length])
    places[: len(found)] = found
    return len(found)


def lanes_below(row: Shorts, start: int, bound: int) -> int:
    """A mask of the NARROW lanes from `start` that are less than the bound."""
    return sum(1 << int(lane) for lane in np.flatnonzero(row[start : start + NARROW] < bound))


def count_up(row: Shorts, start: int, first: int) -> int:
    """Numbers NARROW lanes from `first` on."""
    row[start : start + NARROW] = np.arange(first, first + NARROW)
    return 0


def climb(steps: Shorts, start: int, low: Shorts, high: Shorts, first: int, old: int, new: int) -> int:
    """Writes how far a number moves between `low` and `high`, in each of their NARROW lanes from `first`."""
    ends = low[first : first + NARROW], high[first : first + NARROW]
    steps[start : start + NARROW] = np.clip(int(new), *ends) - np.clip(int(old), *ends)
    return 0


def copy_lines(records: Any, to: int, source: int, first: int, last: int) -> int:
    """Copies the part of a record that `sim.native.records.lines_of` gave."""
    lines = records.view(np.uint8).reshape(len(records), -1, LINE)
    lines[to, first:last] = lines[source, first:last]
    return 0
