"""Whether the verdict on debt holds when the studied seat plays another way."""

from collections.abc import Mapping

from analysis.lab.experiment import Experiment
from analysis.lab.trial import BASELINE, Trial
from analysis.learning.shifts import free_weights, shifted
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_CLOSE
from analysis.studies.loans.habits import AVOIDER, BORROWER, Challenge, Situation
from analysis.studies.loans.measure.trials import against
from analysis.studies.loans.results import DEBT, DebtRetest
from analysis.studies.loans.sizes import Sizes
from analysis.studies.loans.verdicts import HOLDS_LARGER, HOLDS_SMALLER
from analysis.studies.shared.findings import Row
from analysis.studies.shared.retests import HOLDS, ROLLOUT, UNSETTLED, outcome_of
from sim.bots.policy import Policy
from sim.inputs.policy_files import strategy_names


def retest_debt(
    experiment: Experiment, situation: Situation, verdict: str, sizes: Sizes
) -> dict[str, DebtRetest]:
    """On fresh deals, as this table was picked for its result."""
    table, seed = situation.table, experiment.settings.fresh_seed("other bots")

    def trial(bot: Policy, habit: str) -> Trial:
        """It takes over the habit's tuning too: a bot that is only forbidden to borrow sells all it has."""
        model = situation.policy(habit)
        held = bot.holding({name: model.weights[name] for name in model.held})
        held = shifted(held, free_weights(table, held), situation.field.weights, model.weights)
        return against(experiment, table, held, situation.field, seed)

    bots = [experiment.settings.shipped(name, table) for name in (*strategy_names(table), ROLLOUT)]
    # A strategy with a stance on loans is a habit already.
    bots = [bot for bot in bots if not bot.held & situation.policy(AVOIDER).held]
    tests = {bot.name: (trial(bot, BORROWER), trial(bot, AVOIDER)) for bot in bots}
    experiment.play_all(
        {
            one: {BASELINE: sizes.rollout if bot.kind == ROLLOUT else sizes.strategies}
            for bot in bots
            for one in tests[bot.name]
        }
    )
    verdict = verdict if situation.has_debt else TOO_CLOSE
    gains = {name: Challenge(*pair).gain() for name, pair in tests.items()}
    return {
        name: DebtRetest(
            gain,
            retest_outcome(verdict, situation.debt(), gain, situation.tolerance),
            *(one.level("loans_taken").value for one in tests[name]),
        )
        for name, gain in gains.items()
    }


def retest_outcome(verdict: str, first: Estimate, again: Estimate, tolerance: float) -> str:
    """It holds only if its size does too."""
    outcome = UNSETTLED if verdict == TOO_CLOSE else outcome_of(verdict, again, tolerance)
    gap = again - first
    if outcome == HOLDS and verdict != FAIR and abs(gap.value) > max(gap.margin, tolerance):
        return HOLDS_LARGER if abs(again.value) > abs(first.value) else HOLDS_SMALLER
    return outcome


def retest_findings(situation: Situation, retests: Mapping[str, DebtRetest]) -> list[Row]:
    return [
        situation.finding(DEBT, f"lead_under_{name}", one.gain, one.outcome) for name, one in retests.items()
    ]
