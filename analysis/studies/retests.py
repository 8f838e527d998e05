"""The outcome of testing a verdict again under another bot."""

from dataclasses import dataclass

from analysis.estimates import Estimate
from analysis.verdicts import FAIR, TOO_FEW_DEALS, TOO_STRONG
from sim.policies import read_policy_file, shipped_policies
from sim.table import Table

ROLLOUT = "rollout"
HOLDS, FAILS, UNSETTLED = "holds", "does not hold", "not settled"


@dataclass(frozen=True)
class Retest:
    subject: str
    players: int
    policy: str
    imbalance: Estimate  # from the main experiment's par, on the side that decided the verdict
    outcome: str


def strategy_names(table: Table) -> list[str]:
    return [
        name for name, path in shipped_policies(table.game).items() if read_policy_file(path, table).strategy
    ]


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
