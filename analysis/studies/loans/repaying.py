"""When to repay? The borrower follows a plan, and then plays the same deals waiting until the end."""

from dataclasses import dataclass

from analysis.lab import sizes
from analysis.lab.findings import Finding, Measure
from analysis.lab.metrics import level
from analysis.lab.questions import Lab, Question
from analysis.report.exhibits import Grid, by_players
from analysis.stats.verdicts import UNDECIDED, Scale, Verdict
from analysis.studies.loans.habits import BORROWER, with_habit
from sim.games.table import Table

REPAYMENT, AT_ONCE, TO_STOP_INTEREST = "repayment", "at_once", "to_stop_interest"
PLANS: dict[str, dict[str, float]] = {
    AT_ONCE: {"repay_from": 0, "repay_singly": 1, "repay_reserve": -99},
    TO_STOP_INTEREST: {"repay_from": 0, "repay_singly": 0},
    "when_spare": {"repay_from": 0, "repay_singly": 1},
    "from_half": {"repay_from": 0.5, "repay_singly": 1},
    "from_three_quarters": {"repay_from": 0.75, "repay_singly": 1},
}
ADVISED = {AT_ONCE: "Each loan as soon as you can", TO_STOP_INTEREST: "Only when that cuts the interest"}
OVER_WAITING = Measure(
    "lead_{case}", "Lead that the plan gains over waiting", signed=True, cases=tuple(PLANS)
)
WORSE, SAME, BETTER = "loses to waiting", "same as waiting", "beats waiting"
SCALE = Scale.around(0, 2, WORSE, SAME, BETTER)  # in francs, as less is not worth a player's thought
ROUGHLY = Scale.around(0, 6, WORSE, SAME, BETTER)  # for an interval that crosses both of those bars
EARLY, TOGETHER, AT_THE_END, ANY_TIME = "early", "together", "at the end", "any time"


@dataclass(frozen=True)
class Repaying:
    when: dict[int, Verdict]  # by player count
    at_once: list[Finding]
    table: Grid


def plan_question(lab: Lab, table: Table, plan: str) -> Question:
    """The plans of each size have deals of their own, as two trials are paired only if they are as long."""
    borrower = with_habit(lab.settings, table, BORROWER)
    size, purpose = (sizes.REPAYING, "repaying") if plan in ADVISED else (sizes.LOAN_EXTRAS, "other plans")
    seed = lab.settings.fresh_seed(purpose)
    planned, waiting = (lab.trial(table, seat, seed) for seat in (borrower.holding(PLANS[plan]), borrower))
    return Question(OVER_WAITING, REPAYMENT, level(planned) - level(waiting), size, case=plan, scale=SCALE)


def answer(lab: Lab) -> Repaying:
    questions = (plan_question(lab, table, plan) for table in lab.tables for plan in ADVISED)
    found, counts = lab.keep(lab.settle(questions)), [table.players for table in lab.tables]
    rows = {label: found.where(case=plan) for plan, label in ADVISED.items()}
    return Repaying(
        when={count: best_time(*found.where(players=count)) for count in counts},
        at_once=found.where(case=AT_ONCE),
        table=by_players("When to repay", rows, counts, first="Repay"),
    )


def best_time(at_once: Finding, together: Finding) -> Verdict:
    """It is as sure as the verdict that decides it."""
    if at_once.word == BETTER and at_once.value > together.value:
        return Verdict(EARLY, at_once.is_surely(BETTER))
    if together.word == BETTER:
        return Verdict(TOGETHER, together.is_surely(BETTER))
    if together.word == WORSE and at_once.word == WORSE:
        return Verdict(AT_THE_END, together.is_surely(WORSE))
    if at_once.word in (WORSE, SAME):
        return Verdict(TOGETHER if at_once.word == WORSE else ANY_TIME, at_once.is_surely(WORSE, SAME))
    return Verdict(ANY_TIME, is_sure=False) if ROUGHLY.judge(at_once.estimate) == Verdict(SAME) else UNDECIDED
