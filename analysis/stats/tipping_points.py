"""Where a measured curve crosses a level."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import discoveries


@dataclass(frozen=True)
class Crossing:
    value: float
    low: float  # where the curve's band first and last meets the level
    high: float
    rising: bool
    deals: int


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
            yield x + (next_x - x) * y / (y - next_y)
