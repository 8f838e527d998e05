"""Does borrowing pay? One seat lets feeding force loans on it, and then plays the same deals wary of them."""

from analysis.lab import sizes
from analysis.lab.findings import Measure
from analysis.lab.metrics import Metric, level
from analysis.lab.questions import Lab, Question
from analysis.lab.sizes import Size
from analysis.lab.trial import LEAD
from analysis.stats.verdicts import Scale
from analysis.studies.loans.habits import BORROWER, WARY, habit_trial
from analysis.studies.loans.terms import with_printed_terms
from sim.games.table import Table

BORROWING = "borrowing"
LOSES, EVEN, PAYS = "loses", "about even", "pays"
LEAD_GAINED = Measure("lead", "Lead gained", signed=True)


def borrowing_gain(
    lab: Lab, table: Table, over: str = WARY, field: str = LEAD, seed: int | None = None
) -> Metric:
    borrower, other = (habit_trial(lab, table, habit, seed=seed) for habit in (BORROWER, over))
    return level(borrower, field) - level(other, field)


def borrowing_scale(lab: Lab, table: Table) -> Scale:
    """Its bars are the same under any terms."""
    return Scale.around_zero(lab.tolerance(with_printed_terms(table)), LOSES, EVEN, PAYS)


def borrowing_question(
    lab: Lab, table: Table, size: Size = sizes.BORROWING, seed: int | None = None
) -> Question:
    """The table may have any terms. No bot adapts to them, so it is cheap to ask of many."""
    gain = borrowing_gain(lab, table, seed=seed)
    return Question(LEAD_GAINED, BORROWING, gain, size, scale=borrowing_scale(lab, table))
