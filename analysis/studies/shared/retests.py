"""The outcome of testing a verdict again under another bot."""

from dataclasses import dataclass

from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_FEW_DEALS, TOO_STRONG

ROLLOUT = "rollout"
HOLDS, FAILS, UNSETTLED = "holds", "does not hold", "not settled"


@dataclass(frozen=True)
class Retest:
    subject: str
    players: int
    policy: str
    imbalance: Estimate  # from the main experiment's par, on the side that decided the verdict
    outcome: str


def outcome_of(verdict: str, imbalance: Estimate, tolerance: float) -> str:
    """A fault holds if it is clearly on the same side of par and looks large enough to matter."""
    if not imbalance.known or imbalance.deals in TOO_FEW_DEALS:
        return UNSETTLED
    if verdict == FAIR:
        distance = abs(imbalance.value)
        holds, fails = distance + imbalance.margin <= tolerance, distance - imbalance.margin > tolerance
    else:
        fault = imbalance if verdict == TOO_STRONG else -imbalance
        holds, fails = fault.low > 0 and fault.value >= tolerance, fault.high < tolerance
    return HOLDS if holds else FAILS if fails else UNSETTLED
