"""Where debt stops paying: one borrower among players who avoid loans, as each term changes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Paragraph, Section, Strong, Text
from analysis.stats.estimates import Estimate
from analysis.stats.tipping_points import first_fall
from analysis.studies.loans.bench import Bench, Challenge, changed, terms_of
from analysis.studies.loans.habits import AVOIDER, BORROWER, Setting
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, Part
from analysis.studies.shared.phrases import amount
from sim.games.le_havre.cards.effects import MAX_AMOUNT
from sim.games.table import Table
from sim.wording import listed


@dataclass(frozen=True)
class Term:
    key: str
    name: str
    steps: tuple[int, ...]  # from the study's own value
    along: str | None = None  # a term that moves with it
    note: str = ""


TERMS = (
    Term("interest", "interest", (-1, 0, 1, 2, 4, 8), "heavy_interest"),
    Term("repay", "repayment", (-2, 0, 3, 7, 15), "end_penalty", " The end penalty moves with it."),
    Term("end_penalty", "end penalty", (-4, 0, 8, 24), None, " It falls only on loans that are not repaid."),
)


@dataclass(frozen=True)
class Sweep:
    gains: Mapping[int, Estimate]  # by the term's value, rising

    @property
    def tipping_point(self) -> Estimate:
        return first_fall(self.gains)

    @property
    def paying(self) -> list[int]:
        return [value for value, gain in self.gains.items() if gain.low > 0]

    @property
    def pays_at_highest(self) -> bool:
        return max(self.gains) in self.paying

    @property
    def answer(self) -> str:
        if self.tipping_point.known:
            return f"at {amount(self.tipping_point)}"
        if not self.paying:
            return f"not shown to pay even at {min(self.gains)}"
        highest = self.paying[-1]
        return f"still pays at {highest}" if self.pays_at_highest else f"somewhere above {highest}"


def lone_borrower(bench: Bench, setting: Setting, table: Table, deals: int) -> Challenge:
    """The borrower does not notice dearer repayment, or it would stop borrowing and nothing would tip."""
    before, after = (min(terms.repay, terms.end_penalty) for terms in map(terms_of, (setting.table, table)))
    borrower = setting.policy(BORROWER)
    unmoved = borrower.holding({"loan_aversion": borrower.weights["loan_aversion"] + before - after})
    return bench.challenge(table, unmoved, setting.policy(AVOIDER), deals)


def sweep_terms(bench: Bench, settings: Sequence[Setting], deals: int) -> Part:
    tests = {
        (term, one): {
            value: lone_borrower(bench, one, table, deals) for value, table in _tables(term, one).items()
        }
        for term in TERMS
        for one in settings
    }
    bench.play()
    sweeps = {case: Sweep({value: test.gain() for value, test in row.items()}) for case, row in tests.items()}
    frame = frame_of(
        [
            {"term": term.name, "players": one.players, "value": value}
            | {"loans": test.trial.level("loans_taken").value}
            | test.gain().cells()
            for (term, one), row in tests.items()
            for value, test in row.items()
        ]
    )
    findings = [
        one.finding(term.key, "tipping_point", sweep.tipping_point) for (term, one), sweep in sweeps.items()
    ]
    findings += [
        one.finding(term.key, f"lead_at_{value}", gain)
        for (term, one), sweep in sweeps.items()
        for value, gain in sweep.gains.items()
    ]
    terms = terms_of(settings[0].table)
    answers = [{"players": one.players} | {t.key: sweeps[t, one].answer for t in TERMS} for one in settings]
    headings = [
        Column(term.key, f"{term.name.capitalize()} (now {getattr(terms, term.key)})") for term in TERMS
    ]
    points = [Column("term", "Term"), PLAYERS, Column("value", "Francs", "d")]
    points += [
        Column("estimate", "Borrower's lead", "+.1f", ("low", "high")),
        Column("loans", "Loans", ".1f"),
        DEALS,
    ]
    blocks: list[Block] = [
        Paragraph(
            "Here one player goes on borrowing as freely as now, at a table where the others avoid loans, "
            "while one term of the loan changes. Past the tipping point that habit loses; a player who "
            "borrows less may still gain. The opponents differ from those above, so debt can pay here where "
            "it did not there."
        ),
        DataTable("Where debt stops paying", frame_of(answers), [PLAYERS, *headings], "In francs."),
        *(
            figures.lines(
                frame.filter(term=term.name),
                f"The borrower's lead as the {term.name} changes",
                x="value",
                x_axis=f"{term.name.capitalize()}, in francs",
                axis="The borrower's lead, in francs",
                series="players",
                reference=0,
                marks=[figures.Mark(getattr(terms, term.key), "now")],
                caption=f"Debt stops paying where a line crosses zero.{term.note}",
            )
            for term in TERMS
        ),
        Section("Every point", [DataTable("Sweeps", frame, points)], folded=True),
    ]
    section = Section("What would stop debt from paying", blocks, id="sweeps")
    return Part([_headline(sweeps, settings)], [section], findings)


def _tables(term: Term, setting: Setting) -> dict[int, Table]:
    terms, tables = terms_of(setting.table).model_dump(), {}
    moving = [key for key in (term.key, term.along) if key and terms[key] is not None]
    for step in term.steps:
        moved = {key: min(max(terms[key] + step, 0), MAX_AMOUNT) for key in moving}
        tables[moved[term.key]] = changed(setting.table, {"loan": moved})
    return tables


def _headline(sweeps: Mapping[tuple[Term, Setting], Sweep], settings: Sequence[Setting]) -> Text:
    terms, link = terms_of(settings[0].table), Link("See the sweeps.", "sweeps")
    needs = {term: needed({one.players: sweeps[term, one] for one in settings}) for term in TERMS}
    sentences = [
        f" The {term.name}, now {getattr(terms, term.key)}, {need}." for term, need in needs.items() if need
    ]
    if not sentences:
        return ["Debt is not shown to pay at any interest, repayment or end penalty that was tried. ", link]
    return [
        Strong("To stop debt from paying,"),
        f" even for one borrower among players who avoid loans, change one term.{''.join(sentences)} ",
        link,
    ]


def needed(sweeps: Mapping[int, Sweep]) -> str:
    """In whole francs, for each player count at which debt pays at all."""
    points, paying, unclear = dict[int, list[int]](), [], []
    for players, sweep in sweeps.items():
        if sweep.tipping_point.known:
            points.setdefault(math.ceil(sweep.tipping_point.value), []).append(players)
        elif sweep.pays_at_highest:
            paying.append(players)
        elif sweep.paying:
            unclear.append(players)
    clauses = []
    if points:
        values = (f"{value} {with_players(counts)}" for value, counts in points.items())
        clauses.append(f"must be about {listed(values)}")
    if paying:
        clauses.append(f"changes too little {with_players(paying)}, even at {max(sweeps[paying[0]].gains)}")
    if unclear:
        clauses.append(f"has no clear tipping point {with_players(unclear)}")
    return "; it ".join(clauses)
