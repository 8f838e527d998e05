"""Figures that are not measured yet: what must be played for one, and how it is then read."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from analysis.lab.trial import BASELINE, LEAD, Trial
from analysis.stats.estimates import Estimate
from sim.games.table import Arm


@dataclass(frozen=True)
class Source:
    trial: Trial
    arms: tuple[Arm | None, ...]
    read: Callable[[Trial], Estimate]


@dataclass(frozen=True)
class Metric:
    """Arithmetic with other metrics and with numbers works, as it does for estimates."""

    sources: tuple[Source, ...]
    combine: Callable[..., Estimate] = lambda only: only

    def read(self) -> Estimate:
        return self.combine(*(source.read(source.trial) for source in self.sources))

    def needs(self) -> Iterator[tuple[Trial, Arm | None]]:
        return ((source.trial, arm) for source in self.sources for arm in source.arms)

    def on(self, swap: Callable[[Trial], Trial]) -> "Metric":
        """The same figure, from other trials."""
        return replace(self, sources=tuple(replace(one, trial=swap(one.trial)) for one in self.sources))

    def __add__(self, other: "Metric | float") -> "Metric":
        return self._with(operator.add, other)

    def __sub__(self, other: "Metric | float") -> "Metric":
        return self._with(operator.sub, other)

    def __mul__(self, other: "Metric | float") -> "Metric":
        return self._with(operator.mul, other)

    def __truediv__(self, other: "Metric | float") -> "Metric":
        return self._with(operator.truediv, other)

    def __neg__(self) -> "Metric":
        return joined(operator.neg, self)

    def _with(self, operation: Callable[[Any, Any], Estimate], other: "Metric | float") -> "Metric":
        if isinstance(other, Metric):
            return joined(operation, self, other)
        return joined(lambda own: operation(own, other), self)


def joined(combine: Callable[..., Estimate], *metrics: Metric) -> Metric:
    """`combine` gets the estimate of each."""

    def from_sources(*estimates: Estimate) -> Estimate:
        rest = iter(estimates)
        return combine(*(metric.combine(*[next(rest) for _ in metric.sources]) for metric in metrics))

    return Metric(tuple(source for metric in metrics for source in metric.sources), from_sources)


def reading(trial: Trial, read: Callable[[Trial], Estimate], *arms: Arm | None) -> Metric:
    """Anything that can be read from a trial once those arms, or else its baseline, are played."""
    return Metric((Source(trial, arms or (BASELINE,), read),))


def level(trial: Trial, name: str = LEAD) -> Metric:
    """The studied seat's figure. The difference of two on the same deals is paired."""
    return reading(trial, lambda played: played.level(name))


def effect(trial: Trial, arm: Arm, name: str = LEAD, per: str = "due") -> Metric:
    """See `Trial.effect`."""
    return reading(trial, lambda played: played.effect(arm, name, per), arm)


def described(
    trial: Trial, name: str, index: Any = (), per: str | None = None, is_share: bool = False
) -> Metric:
    """See `Trial.described`."""
    return reading(trial, lambda played: played.described(name, index, per, is_share))
