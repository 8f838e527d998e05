"""Estimates with honest intervals, from sums whose size does not grow with the number of games.

Deals are dealt in turn into a fixed number of buckets, and only each bucket's sums are kept. An estimate
remembers how far each bucket swings it, so sums, differences and ratios of estimates get their intervals
too, whichever deals they share.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr, stdtrit

# A prime, so that every bucket sees every seat of the rotation.
BUCKETS = 127
CONFIDENCE = 0.95

Floats = NDArray[np.float64]


def bucket_sums(values: ArrayLike, deals: NDArray[Any]) -> Floats:
    """Sums `values[..., game]` by the bucket of each game's deal, into an array `[..., bucket]`."""
    numbers = np.asarray(values, dtype=np.float64)
    rows = numbers.reshape(-1, len(deals))
    slots = np.arange(len(rows))[:, None] * BUCKETS + deals % BUCKETS
    sums = np.bincount(slots.ravel(), rows.ravel(), minlength=len(rows) * BUCKETS)
    return sums.reshape(*numbers.shape[:-1], BUCKETS).astype(np.float64)


@dataclass(frozen=True, eq=False)
class Estimate:
    """A figure and its 95% interval. Arithmetic with other estimates and with numbers works."""

    value: float
    swings: Floats = field(repr=False)  # by bucket; their squares sum to the variance
    deals: int  # those that it rests on
    least_margin: float = 0.0  # for a figure that a sample may show as constant although it is not
    bounds: tuple[float, float] = (-math.inf, math.inf)  # which the interval is cut to

    @classmethod
    def exact(cls, value: float) -> "Estimate":
        return cls(float(value), np.zeros(BUCKETS), 0)

    @property
    def known(self) -> bool:
        """False when too few deals bear on it to give an interval."""
        return math.isfinite(self.value) and math.isfinite(self.error)

    @cached_property
    def error(self) -> float:
        """The standard error."""
        return math.sqrt(self.swings @ self.swings)

    @cached_property
    def freedom(self) -> float:
        """Satterthwaite's degrees of freedom: few when a few buckets hold most of the variance."""
        shares = (self.swings / self.error) ** 2
        unevenness = float(shares @ shares) - 1 / BUCKETS
        most = max(min(int(np.count_nonzero(shares)), self.deals or BUCKETS) - 1, 1)
        return float(min(most, 2 / unevenness) if unevenness > 0 else most)

    @cached_property
    def margin(self) -> float:
        """Half the width of the interval."""
        return self._margin_at(1 - CONFIDENCE)

    def interval(self, error: float) -> tuple[float, float]:
        """The one that misses the true figure that often."""
        margin = self._margin_at(error)
        return max(self.value - margin, self.bounds[0]), min(self.value + margin, self.bounds[1])

    def _margin_at(self, error: float) -> float:
        if not self.known:
            return math.inf
        spread = float(stdtrit(self.freedom, 1 - error / 2)) * self.error if self.error else 0.0
        return max(spread, self.least_margin * math.log(error) / math.log(1 - CONFIDENCE))

    @property
    def low(self) -> float:
        return max(self.value - self.margin, self.bounds[0])

    @property
    def high(self) -> float:
        return min(self.value + self.margin, self.bounds[1])

    def p_value(self) -> float:
        """Two-sided, against the claim that the true figure is zero."""
        size = abs(self.value)
        if not self.known or size <= self.least_margin:
            return 1.0
        return float(2 * stdtr(self.freedom, -size / self.error)) if self.error else 0.0

    def cells(self) -> dict[str, Any]:
        """The columns of a table's row; empty where there is no interval."""
        figures = (self.value, self.low, self.high) if self.known else (None, None, None)
        return dict(zip(("estimate", "low", "high"), figures, strict=True)) | {"deals": self.deals}

    def _joined(self, other: "Estimate", value: float, slope: float, other_slope: float) -> "Estimate":
        """The delta method, given the result's slope along each operand."""
        return Estimate(
            value,
            slope * self.swings + other_slope * other.swings,
            min((deals for deals in (self.deals, other.deals) if deals), default=0),
            max(abs(slope) * self.least_margin, abs(other_slope) * other.least_margin),
        )

    def __add__(self, other: "Estimate | float") -> "Estimate":
        term = _as_estimate(other)
        bounds = self.bounds[0] + term.bounds[0], self.bounds[1] + term.bounds[1]
        return replace(self._joined(term, self.value + term.value, 1, 1), bounds=bounds)

    def __sub__(self, other: "Estimate | float") -> "Estimate":
        term = _as_estimate(other)
        bounds = self.bounds[0] - term.bounds[1], self.bounds[1] - term.bounds[0]
        return replace(self._joined(term, self.value - term.value, 1, -1), bounds=bounds)

    def __mul__(self, other: "Estimate | float") -> "Estimate":
        factor = _as_estimate(other)
        return self._joined(factor, self.value * factor.value, factor.value, self.value)

    def __truediv__(self, other: "Estimate | float") -> "Estimate":
        """Unknown unless the divisor is clearly not zero. The interval is widened as in Fieller's."""
        divisor = _as_estimate(other)
        if not divisor.margin < abs(divisor.value):
            return replace(UNKNOWN, deals=self.deals)
        quotient = self.value / divisor.value
        slope = 1 / divisor.value / math.sqrt(1 - (divisor.margin / divisor.value) ** 2)
        return self._joined(divisor, quotient, slope, -quotient * slope)

    def __neg__(self) -> "Estimate":
        return 0 - self

    def __rsub__(self, other: float) -> "Estimate":
        return _as_estimate(other) - self

    __radd__ = __add__
    __rmul__ = __mul__


UNKNOWN = Estimate(math.nan, np.full(BUCKETS, math.nan), 0)


def _as_estimate(number: Estimate | float) -> Estimate:
    if isinstance(number, Estimate):
        return number
    return replace(Estimate.exact(number), bounds=(number, number))


def mean(sums: Floats, counts: Floats, games_per_deal: int = 1) -> Estimate:
    """The mean per counted game, from bucket sums of a figure and of the games in which it counts."""
    total = counts.sum()
    deals = math.ceil(total / games_per_deal)
    if np.count_nonzero(counts) < 2:
        return replace(UNKNOWN, deals=deals)
    value = sums.sum() / total
    # A bucket pulls the mean towards itself, which hides part of its distance from the truth.
    swings = (sums - value * counts) / (total * np.sqrt(1 - counts / total))
    return Estimate(float(value), swings, deals)


def share(sums: Floats, counts: Floats, games_per_deal: int = 1) -> Estimate:
    """A mean of figures from 0 to 1. What happened in none of n deals may yet happen in 3 of n."""
    estimate = mean(sums, counts, games_per_deal)
    return replace(estimate, least_margin=3 / max(estimate.deals, 3), bounds=(0, 1))


def mean_of(values: ArrayLike, games_per_deal: int = 1) -> Estimate:
    """The mean of a figure of consecutive games that are already in memory."""
    deals = np.arange(np.size(values)) // games_per_deal
    return mean(bucket_sums(values, deals), bucket_sums(np.ones(len(deals)), deals), games_per_deal)


def average(estimates: Iterable[Estimate]) -> Estimate:
    terms = list(estimates)
    if not terms:
        return UNKNOWN
    return replace(sum(terms[1:], terms[0]) / len(terms), bounds=terms[0].bounds)


def known_average(estimates: Iterable[Estimate]) -> Estimate:
    return average(estimate for estimate in estimates if estimate.known)
