"""Where a measured curve crosses a level.

Every answer is read off a straight line through two measured points. `zero_of_line` is given the two, and may
reach beyond them. `first_fall` finds them on a gain that is expected to fall, and `crossings` on a curve of
any shape, where it must guard against noise.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import TypeVar

from analysis.stats.estimates import UNKNOWN, Estimate
from analysis.stats.verdicts import discoveries

Height = TypeVar("Height", float, Estimate)


@dataclass(frozen=True)
class Crossing:
    value: float
    low: float  # where the curve's band first and last meets the level
    high: float
    rising: bool
    deals: int


def zero_of_line(x: float, y: Height, next_x: float, next_y: Height) -> Height:
    """Where the line through two points meets zero. From estimates, it is unknown unless the line slopes."""
    slope = (next_y - y) / (next_x - x)
    return _zero_from((x + next_x) / 2, (y + next_y) / 2, 1, slope)


def _zero_from(x: float, y: Height, run: float, rise: Height) -> Height:
    """Follows the line from a point on it down or up to zero."""
    return x - run * y / rise


def first_fall(curve: Mapping[int, Estimate]) -> Estimate:
    """Where the curve first falls through zero, after a point at which it is clearly above."""
    was_above = False
    for (x, y), (next_x, next_y) in pairwise(sorted(curve.items())):
        was_above |= y.low > 0
        if was_above and y.value > 0 >= next_y.value:
            return _zero_from(x, y, next_x - x, next_y - y)
    return UNKNOWN


def crossings(curve: Mapping[float, Estimate], level: float) -> list[Crossing]:
    """Only where the curve is clearly on one side and later clearly on the other, so noise makes none."""
    gaps = {x: estimate - level for x, estimate in sorted(curve.items()) if estimate.known}
    clear = sorted(discoveries({x: gap.p_value() for x, gap in gaps.items()}))
    return [
        _crossing({x: gap for x, gap in gaps.items() if start <= x <= end})
        for start, end in pairwise(clear)
        if (gaps[start].value > 0) != (gaps[end].value > 0)
    ]


def _crossing(gaps: Mapping[float, Estimate]) -> Crossing:
    xs, points = list(gaps), list(gaps.values())
    middle = list(_zeros(xs, [point.value for point in points]))
    edges = [*_zeros(xs, [point.low for point in points]), *_zeros(xs, [point.high for point in points])]
    deals = min(point.deals for point in points)
    return Crossing(median(middle), min(middle + edges), max(middle + edges), points[-1].value > 0, deals)


def _zeros(xs: Sequence[float], ys: Sequence[float]) -> Iterator[float]:
    for (x, y), (next_x, next_y) in pairwise(zip(xs, ys, strict=True)):
        if y * next_y <= 0 and y != next_y:
            yield _zero_from(x, y, next_x - x, next_y - y)
