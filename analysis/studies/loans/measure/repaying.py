"""When to repay: the same borrower with several dates for it."""

from collections.abc import Mapping, Sequence

from analysis.experiments.experiment import Experiment
from analysis.experiments.trial import Trial
from analysis.stats.estimates import average
from analysis.stats.verdicts import discoveries
from analysis.studies.loans.habits import BORROWER, Challenge, Situation
from analysis.studies.loans.measure.trials import against, play_challenges
from analysis.studies.loans.results import Repaying
from analysis.studies.shared.findings import Row

_SINGLY = {"repay_singly": 1}
# By the measure's name, the weights that make it so.
PLANS: Mapping[str, Mapping[str, float]] = {
    "at_once": {"repay_from": 0, "repay_reserve": -99} | _SINGLY,
    "when_spare": {"repay_from": 0} | _SINGLY,
    "from_half": {"repay_from": 0.5} | _SINGLY,
    "from_three_quarters": {"repay_from": 0.75} | _SINGLY,
    "to_stop_interest": {"repay_from": 0, "repay_singly": 0},
}


def when_to_repay(experiment: Experiment, situations: Sequence[Situation], deals: int) -> Repaying:
    """On deals of their own, so that every game of a plan has its twin in which the player waits."""
    seed = experiment.settings.fresh_seed("repaying")

    def trial(one: Situation, weights: Mapping[str, float]) -> Trial:
        return against(experiment, one.table, one.policy(BORROWER).holding(weights), one.field, seed)

    tests = {
        (plan, one): Challenge(trial(one, weights), trial(one, {}))
        for plan, weights in PLANS.items()
        for one in situations
    }
    play_challenges(experiment, [tests], deals)
    gains = {plan: average(tests[plan, one].gain() for one in situations) for plan in PLANS}
    clear = discoveries({plan: gain.p_value() for plan, gain in gains.items()})
    return Repaying(
        leads={case: test.gain() for case, test in tests.items()},
        interest={case: test.gain("interest_paid") for case, test in tests.items()},
        gains=gains,
        clear=sorted(clear, key=lambda plan: gains[plan].value),
    )


def repaying_findings(repaying: Repaying) -> list[Row]:
    return [one.finding("repayment", f"lead_{plan}", gain) for (plan, one), gain in repaying.leads.items()]
