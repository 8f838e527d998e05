"""The figures that were held against their limits."""

import math
from dataclasses import dataclass

from analysis.stats.estimates import Estimate
from analysis.studies.balance_check.limits import Limits
from analysis.studies.shared.gauges import Gauge

PASS, FAIL, UNSURE = "ok", "FAIL", "unsure"
FAULT = "fault"  # the topic of a gauge whose measure is a fault that the limits forbid


@dataclass(frozen=True, eq=False)
class Check:
    gauge: Gauge  # a card's has the side as its measure
    players: int | None  # None for a card, which is averaged over the player counts
    estimate: Estimate
    allowed: tuple[float, float]

    @property
    def excess(self) -> float:
        """How far it is outside what is allowed; negative inside."""
        low, high = self.allowed
        return max(low - self.estimate.value, self.estimate.value - high) if self.estimate.known else math.inf

    @property
    def is_within(self) -> bool:
        return (
            self.estimate.known
            and self.allowed[0] <= self.estimate.low
            and self.estimate.high <= self.allowed[1]
        )

    @property
    def p_value(self) -> float:
        low, high = self.allowed
        beyond = self.estimate - (high if self.estimate.value > high else low)
        return beyond.p_value() if self.estimate.known and self.excess > 0 else 1.0


def has_failed(limits: Limits, outcomes: dict[Check, str]) -> bool:
    return FAIL in outcomes.values() or (limits.fail_if_unsure and UNSURE in outcomes.values())
