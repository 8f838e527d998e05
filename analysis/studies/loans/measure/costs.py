"""What the first, second and later loans cost, and whether a loan is a source of money."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.lab.experiment import Experiment
from analysis.lab.sizes import play_to_target
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, judge
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.results import FORGIVEN, LOAN, Costs
from analysis.studies.shared.findings import Row
from sim.games.table import Arm

TOLERANCE = 1.0  # francs of profit on one loan


def measure_costs(experiment: Experiment, situations: Sequence[Situation], deals: int) -> Costs:
    def play(wanted: Mapping[tuple[Situation, Arm], int]) -> None:
        experiment.play_all(
            {one.ordinary: {arm: wanted[one, arm] for arm in FORGIVEN.values()} for one in situations}
        )

    wanted = {(one, arm): deals for one in situations for arm in FORGIVEN.values()}
    target = experiment.settings.target_error
    play_to_target(play, wanted, lambda case: [case[0].ordinary.effect(case[1])], target)
    return Costs(situations, _verdicts(Costs(situations, {})))


def _verdicts(costs: Costs) -> dict[Situation, str]:
    """A profit in the terms themselves needs no proof, unless play shows that it cannot be had."""
    profits = {one: costs.profit(one) for one in costs.situations}
    judged = judge(profits, TOLERANCE)

    def verdict(profit: Estimate, in_play: str) -> str:
        if in_play == TOO_STRONG or (costs.paper_profit > 0 and not profit.high < 0):
            return TOO_STRONG
        return FAIR if profit.high <= TOLERANCE else TOO_CLOSE

    return {one: verdict(profit, judged[one]) for one, profit in profits.items()}


def cost_findings(costs: Costs) -> Iterator[Row]:
    for one in costs.situations:
        yield one.finding(LOAN, "worth", costs.profit(one), costs.verdicts[one])
        for number in FORGIVEN:
            yield one.finding(LOAN, f"cost_of_loan_{number}", costs.cost([number], one))
