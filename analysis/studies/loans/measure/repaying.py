"""When to repay: the same borrower with several dates for it."""

from collections.abc import Mapping, Sequence

from analysis.lab.experiment import Experiment
from analysis.lab.trial import BASELINE
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK, judge
from analysis.studies.loans.habits import BORROWER, Challenge, Situation
from analysis.studies.loans.measure.trials import against
from analysis.studies.loans.results import REPAYMENT, Repaying
from analysis.studies.loans.verdicts import BEATS_WAITING, LOSES_TO_WAITING, SAME_AS_WAITING
from analysis.studies.shared.findings import Row

_VERDICTS = {
    TOO_STRONG: BEATS_WAITING,
    TOO_WEAK: LOSES_TO_WAITING,
    FAIR: SAME_AS_WAITING,
    TOO_CLOSE: TOO_CLOSE,
}
_SINGLY = {"repay_singly": 1}
# By the measure's name, the weights that make it so.
PLANS: Mapping[str, Mapping[str, float]] = {
    "at_once": {"repay_from": 0, "repay_reserve": -99} | _SINGLY,
    "when_spare": {"repay_from": 0} | _SINGLY,
    "from_half": {"repay_from": 0.5} | _SINGLY,
    "from_three_quarters": {"repay_from": 0.75} | _SINGLY,
    "to_stop_interest": {"repay_from": 0, "repay_singly": 0},
}


def when_to_repay(experiment: Experiment, situations: Sequence[Situation]) -> Repaying:
    """A plan plays every deal that the borrower did, so each game has its twin in which the player waits."""
    tests = {
        (plan, one): Challenge(
            against(experiment, one.table, one.policy(BORROWER).holding(weights), one.field),
            one.trials[BORROWER],
        )
        for plan, weights in PLANS.items()
        for one in situations
    }
    experiment.play_all(
        {test.trial: {BASELINE: one.trials[BORROWER].deals[BASELINE]} for (_, one), test in tests.items()}
    )
    leads = {case: test.gain() for case, test in tests.items()}
    return Repaying(
        leads,
        interest={case: test.gain("interest_paid") for case, test in tests.items()},
        verdicts={case: _VERDICTS[verdict] for case, verdict in judge(leads, 0).items()},
    )


def repaying_findings(repaying: Repaying) -> list[Row]:
    return [
        one.finding(REPAYMENT, f"lead_{plan}", gain, repaying.verdicts[plan, one])
        for (plan, one), gain in repaying.leads.items()
    ]
