"""Where does borrowing stop paying? The same question, as each term of the loan gets harsher."""

from dataclasses import dataclass, replace

from analysis.lab import sizes
from analysis.lab.findings import Finding, Measure
from analysis.lab.questions import Lab
from analysis.report.exhibits import Cell, Grid, by_players, figure
from analysis.stats.tipping_points import first_fall
from analysis.studies.loans import borrowing
from analysis.studies.loans.advice import TONES
from analysis.studies.loans.borrowing import PAYS, borrowing_question
from analysis.studies.loans.terms import END_PENALTY, INTEREST, REPAY, terms_of, value_of, with_term
from sim.games.le_havre.cards.effects import MAX_AMOUNT

STEPS = {INTEREST: (1, 3, 7), REPAY: (3, 7), END_PENALTY: (8,)}  # from today's value
LABELS = {INTEREST: "Interest", REPAY: "Repayment", END_PENALTY: "End penalty"}
LEAD_AT = Measure("lead_at_{case}", "Lead gained by borrowing", signed=True)
TIPPING_POINT = Measure("tipping_point", "Where borrowing stops paying", "money", digits=1)


@dataclass(frozen=True)
class HarsherTerms:
    table: Grid


def answer(lab: Lab) -> HarsherTerms | None:
    today = lab.answer(borrowing.answer)
    paying = [table for table, gain in today.gains.items() if gain.word == PAYS]
    tables, terms = paying or [today.clearest], terms_of(today.clearest)
    cases = [(term, value_of(terms, term) + step) for term, steps in STEPS.items() for step in steps]
    cases = [(term, value) for term, value in cases if value <= MAX_AMOUNT]
    questions = [
        replace(
            borrowing_question(lab, with_term(table, term, value), sizes.LOAN_TERMS),
            measure=LEAD_AT,
            subject=term,
            case=value,
        )
        for table in tables
        for term, value in cases
    ]
    found = lab.keep(lab.settle(questions))
    for table in tables:
        for term in STEPS:
            gain, players = today.gains[table], table.players
            now = Finding(LEAD_AT, term, players, gain.estimate, value_of(terms, term), gain.verdict)
            curve = {one.case: one.estimate for one in (now, *found.where(subject=term, players=players))}
            lab.keep([now, Finding(TIPPING_POINT, term, players, first_fall(curve))])
    rows = {"Today's terms": [today.gains[table] for table in tables]}
    rows |= {f"{LABELS[term]} {value}": found.where(subject=term, case=value) for term, value in cases}
    grid = by_players("Borrowing under harsher terms", rows, [table.players for table in tables], _toned)
    return HarsherTerms(grid) if paying else None


def _toned(gain: Finding) -> Cell:
    return figure(gain, tone=TONES.get(gain.word, ""))
