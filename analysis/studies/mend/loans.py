"""Terms under which it no longer pays to borrow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analysis.lab import sizes
from analysis.lab.findings import Finding
from analysis.lab.metrics import Metric
from analysis.lab.questions import Lab
from analysis.stats.verdicts import Belief, Scale
from analysis.studies.loans.borrowing import (
    BORROWING,
    EVEN,
    PAYS,
    borrowing_gain,
    borrowing_question,
    borrowing_scale,
)
from analysis.studies.loans.terms import END_PENALTY, INTEREST, REPAY, moving_keys, terms_of
from analysis.studies.mend.edits import USUAL_REACH, Edit, Ladder, ladder, size_of, steps_from
from analysis.studies.mend.search import Aim, Outcome, Subject
from sim.contract import Rulebook
from sim.games.table import Table

LOANS, PER_LOAN = "loans", "interest_per_loan"
LABELS = {
    INTEREST: "interest {}",
    "heavy_interest": "heavy interest {}",
    PER_LOAN: "interest {} for each loan",
    REPAY: "repay {}",
    END_PENALTY: "{} if unpaid at the end",
}


def paying_loans(
    lab: Lab,
    tables: Sequence[Table],
    before: Sequence[Finding],
    reach: float = USUAL_REACH,
    effort: float = 1,
) -> "Loans | None":
    """`before` has the answer to `borrowing_question` at each table."""
    if all(one.word != PAYS for one in before):
        return None
    gains = {one.players: one.value for one in before}
    worst, *others = sorted(tables, key=lambda table: -gains[table.players])
    least, most = borrowing_scale(lab, worst).bars
    return Loans(
        lab=lab,
        id=BORROWING,
        name="Loans",
        fault=PAYS,
        tables=[worst, *others],
        before=before,
        aim=Aim(bar=most, target=0, too_far=least),
        size=sizes.TERMS_SCREENING.times(effort),
        doublings=1,
        confirming=sizes.BORROWING.times(effort),
        ladders=list(_ladders(worst, reach)),
    )


def _ladders(table: Table, reach: float) -> Iterator[Ladder]:
    terms = terms_of(table)
    for keys in (moving_keys(terms, INTEREST), moving_keys(terms, REPAY)):
        start = getattr(terms, keys[0])
        yield [
            Edit(
                tuple((f"loan.{key}", getattr(terms, key) + value - start) for key in keys),
                size_of(start, value),
            )
            for value in steps_from(start, 1, reach)
        ]
    if not terms.interest_per_loan:
        yield ladder([f"loan.{PER_LOAN}"], 0, [1])


@dataclass(kw_only=True, eq=False)
class Loans(Subject):
    confirming: sizes.Size

    def figure(self, rulebook: Rulebook) -> Metric:
        return borrowing_gain(self.lab, Table(rulebook, self.tables[0].players))

    def judge(self, table: Table, seed: int) -> Outcome:
        (found,) = self.lab.settle([borrowing_question(self.lab, table, self.confirming, seed)])
        # Here only one bar matters: terms that are too harsh were screened out.
        bar = borrowing_scale(self.lab, table).bars[-1]
        return Outcome([found], Belief.that(Scale((EVEN, PAYS), (bar,)).judge(found.estimate), EVEN))

    def wording(self, edit: Edit, rulebook: Rulebook) -> tuple[str, str]:
        terms, changed = (
            terms_of(self.tables[0]),
            {key.removeprefix("loan."): new for key, new in edit.values},
        )
        old = [INTEREST if key == PER_LOAN and not terms.interest_per_loan else key for key in changed]
        return (
            ", ".join(LABELS[key].format(getattr(terms, key)) for key in dict.fromkeys(old)),
            ", ".join(LABELS[key].format(f"{new:g}") for key, new in changed.items()),
        )
