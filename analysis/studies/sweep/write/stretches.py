"""The values of the number at which something holds, in words that never take in one where it does not."""

import math
from collections.abc import Collection, Sequence
from itertools import groupby

from analysis.studies.shared.findings import Row
from analysis.studies.sweep.write.view import Swept

ROUNDING_ERROR = 1e-9
FEWEST_DIGITS, MOST_DIGITS = 3, 10


def between_tips(number: Swept, tips: Sequence[Row], level: str, at: float) -> str:
    """The stretch beyond `level` that holds the value `at`, if tipping points bound one. It follows "is"."""
    own = sorted(
        (tip["estimate"], tip["verdict"].split()[1]) for tip in tips if tip["verdict"].startswith(level)
    )
    start = next((tip for tip in reversed(own) if tip[0] < at), None)
    end = next((tip for tip in own if tip[0] > at), None)
    if not (start or end) or (start and start[1] != "above") or (end and end[1] != "below"):
        return ""
    low = _inside(number, start[0], +1) if start else number.values[0]
    high = _inside(number, end[0], -1) if end else number.values[-1]
    if low == high:
        return f"{low:g}"
    # "Or less" would claim today too, where that lies beyond the values tried.
    if not start and (number.today is None or number.today >= low):
        return f"about {high:g} or less" if number.is_whole else f"below about {high:g}"
    if not end and (number.today is None or number.today <= high):
        return f"about {low:g} or more" if number.is_whole else f"above about {low:g}"
    return f"from {'about ' * bool(start)}{low:g} to {'about ' * (not start)}{high:g}"


def _inside(number: Swept, tip: float, way: int) -> float:
    """The tipping point as a value to set. Rounding takes it past neither today nor a value tried."""
    if number.is_whole:
        return way * (math.floor(way * tip + ROUNDING_ERROR) + 1)
    marks = [*number.values, *([] if number.today is None else [number.today])]
    for digits in range(FEWEST_DIGITS, MOST_DIGITS):
        rounded = float(f"{tip:.{digits}g}")
        if all((rounded - mark) * (tip - mark) > 0 for mark in marks):
            return rounded
    return tip


def runs(number: Swept, chosen: Collection[float]) -> list[list[float]]:
    """Of neighbouring values tried."""
    return [list(run) for is_chosen, run in groupby(number.values, chosen.__contains__) if is_chosen]


def run_in_words(run: Sequence[float]) -> str:
    return f"{run[0]:g}" if len(run) == 1 else f"from {run[0]:g} to {run[-1]:g}"
