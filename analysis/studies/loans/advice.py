"""What should a player do about loans? The table that the report opens with."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from analysis.lab.findings import MISSING, Finding
from analysis.lab.questions import Lab
from analysis.report.exhibits import Cell, Grid, Link, Tone, figure, player_columns
from analysis.stats.verdicts import TOO_CLOSE, UNDECIDED, Verdict
from analysis.studies.loans import borrowing, debt, repaying
from analysis.studies.loans.borrowing import EVEN, LOSES, PAYS, SELDOM_ARISES
from analysis.studies.loans.repaying import ANY_TIME, AT_THE_END, EARLY, TOGETHER
from analysis.studies.loans.terms import surcharge, terms_of
from sim.games.le_havre.cards.rulebook import Loan

WORDS = {PAYS: "Accept loans", LOSES: "Chase food", EVEN: "About even", SELDOM_ARISES: "No need"}
TONES: dict[str, Tone] = {PAYS: "good", LOSES: "weak", EVEN: "", SELDOM_ARISES: ""}
TIMES = {EARLY: "Early", TOGETHER: "Late, all in one go", AT_THE_END: "At the end", ANY_TIME: "Any time"}


@dataclass(frozen=True)
class Advice:
    table: Grid
    to_borrow: dict[Verdict, list[int]]  # the player counts of each verdict, the most telling first
    to_repay: dict[Verdict, list[int]]
    terms: Loan
    surcharge: int
    is_flat: bool  # the interest is the same for any debt


def answer(lab: Lab) -> Advice:
    gains, repay = lab.answer(borrowing.answer).gains.values(), lab.answer(repaying.answer)
    verdicts = {table.players: one.verdict or UNDECIDED for table, one in zip(lab.tables, gains, strict=True)}
    if (unsure := Verdict(EVEN, is_sure=False)) in verdicts.values():  # one sentence will do for both
        verdicts = {count: unsure if one.word == EVEN else one for count, one in verdicts.items()}
    when = {count: time for count, time in repay.when.items() if verdicts[count].word != SELDOM_ARISES}
    terms = terms_of(lab.tables[0])
    is_flat = not terms.interest_per_loan and terms.heavy_interest is None
    times = TIMES if is_flat else TIMES | {TOGETHER: "When it cuts the interest"}
    rows: list[list[Cell | Link]] = [
        [Link("Accept loans, or chase food?", "borrowing"), *map(_way, gains)],
        [Link("Francs gained by accepting loans", "borrowing"), *map(figure, gains)],
        [Link("Loans a player usually takes", "debt"), *map(figure, lab.answer(debt.answer).taken)],
        [Link("When to repay", "repaying"), *(_time(when.get(count), times) for count in verdicts)],
        [Link("Francs gained by repaying early", "repaying"), *map(figure, repay.at_once)],
    ]
    return Advice(
        table=Grid("Advice", ["", *player_columns(verdicts)], rows),
        to_borrow=grouped(verdicts, list(WORDS)),
        to_repay=grouped(when, list(TIMES)),
        terms=terms,
        surcharge=surcharge(terms),
        is_flat=is_flat,
    )


def grouped(verdicts: Mapping[int, Verdict], words: list[str]) -> dict[Verdict, list[int]]:
    ordered = [Verdict(word, is_sure) for word in (*words, TOO_CLOSE) for is_sure in (True, False)]
    groups = {one: [count for count in verdicts if verdicts[count] == one] for one in ordered}
    return {one: counts for one, counts in groups.items() if counts}


def _way(gain: Finding) -> Cell:
    """The figure is in the hint."""
    if gain.word not in WORDS:
        return Cell("unclear", is_minor=True)
    return replace(
        figure(gain),
        text=WORDS[gain.word],
        number=None,
        tone=TONES[gain.word],
        is_probable=not gain.is_surely(gain.word),
        hint=f"{gain.measure.label}: {gain}" if gain.known else "",
    )


def _time(when: Verdict | None, times: Mapping[str, str]) -> Cell:
    if when is None or when.word not in times:
        return Cell("unclear" if when else MISSING, is_minor=True)
    return Cell(times[when.word], is_probable=not when.is_sure)
