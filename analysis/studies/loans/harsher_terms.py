"""What would stop borrowing from paying? The same question under harsher terms, and the search for a fix."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import cast

from analysis.lab import sizes
from analysis.lab.findings import Finding, Measure
from analysis.lab.questions import Lab, Question
from analysis.report.exhibits import Grid, by_players
from analysis.stats.tipping_points import first_fall
from analysis.studies.loans import borrowing
from analysis.studies.loans.borrowing import PAYS, borrowing_question, stops_paying_scale
from analysis.studies.loans.terms import END_PENALTY, INTEREST, REPAY, terms_of, value_of, with_term
from analysis.studies.mend.loans import paying_loans
from analysis.studies.mend.search import Candidate, search
from sim.games.le_havre.cards.effects import MAX_AMOUNT
from sim.games.table import Table

CURE = "cure"
STEPS = {INTEREST: (1, 3, 7), REPAY: (3, 7), END_PENALTY: (8,)}  # from today's value
SHOWN = {INTEREST: "Interest of {} a round", REPAY: "{} francs to repay"}  # few loans meet the end penalty
QUICK_EFFORT = 0.5
LEAD_AT = Measure("lead_at_{case}", "Lead gained by borrowing under that term", signed=True)
TIPPING_POINT = Measure("tipping_point", "Where borrowing stops paying", "money", digits=1)


@dataclass(frozen=True)
class HarsherTerms:
    counts: list[int]  # at which borrowing pays today
    sweep: Grid
    sweep_margin: float  # of its roughest figure
    fix: Candidate | None = None
    changes: dict[str, int] = field(default_factory=dict)  # the terms that the fix sets
    before_and_after: Grid | None = None
    largest_gain: tuple[Finding, Finding] | None = None  # today, and with the fix


def answer(lab: Lab) -> HarsherTerms | None:
    today, is_full = lab.answer(borrowing.answer), lab.settings.depth == "full"
    paying = {table: gain for table, gain in today.gains.items() if gain.word == PAYS}
    sweep, margin = _sweep(lab, today.gains if is_full else {today.clearest: today.gains[today.clearest]})
    subject = paying_loans(lab, list(paying), list(paying.values()), effort=1 if is_full else QUICK_EFFORT)
    if subject is None:
        return None
    counts, fix = [table.players for table in paying], search(subject, most=1).best
    if fix is None:
        return HarsherTerms(counts, sweep, margin)
    after = lab.keep(replace(one, subject=CURE, more={"change": fix.change}) for one in fix.evidence)
    rows = {"Today's terms": list(paying.values()), "With the change": list(after)}
    changes = {key.removeprefix("loan."): int(value) for key, value in fix.edit.values}
    largest = max(paying.values(), key=lambda gain: gain.value)
    return HarsherTerms(
        counts,
        sweep,
        margin,
        fix=fix,
        changes=changes,
        before_and_after=by_players("A change of terms", rows, counts),
        largest_gain=(largest, after.where(players=largest.players)[0]),
    )


def _sweep(lab: Lab, today: dict[Table, Finding]) -> tuple[Grid, float]:
    found = lab.keep(lab.settle(one for table in today for one in _questions(lab, table)))
    for table, gain in today.items():
        for term in STEPS:
            now = Finding(LEAD_AT, term, table.players, gain.estimate, value_of(terms_of(table), term))
            points = now, *found.where(LEAD_AT, term, table.players)
            curve = {cast(int, one.case): one.estimate for one in points}
            lab.keep([now, Finding(TIPPING_POINT, term, table.players, first_fall(curve))])
    rows = {"Today's terms": list(today.values())}
    for one in found:
        if one.subject in SHOWN:
            rows.setdefault(SHOWN[one.subject].format(one.case), []).append(one)
    margin = max((one.estimate.margin for row in rows.values() for one in row if one.known), default=0)
    return by_players("Harsher terms", rows, [table.players for table in today]), margin


def _questions(lab: Lab, table: Table) -> Iterator[Question]:
    for term, steps in STEPS.items():
        values = (value_of(terms_of(table), term) + step for step in steps)
        for value in (value for value in values if value <= MAX_AMOUNT):
            question = borrowing_question(lab, with_term(table, term, value), sizes.LOAN_TERMS)
            question = replace(question, measure=LEAD_AT, subject=term, case=value)
            yield question
            if term == INTEREST:
                yield replace(question, subject=CURE, scale=stops_paying_scale(lab, table))
