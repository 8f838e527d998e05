"""What would stop debt from paying."""

import math
from collections.abc import Mapping, Sequence

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Paragraph, Section, Strong, Text
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.results import Sweep
from analysis.studies.loans.terms import terms_of
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, Part
from analysis.studies.shared.phrases import amount
from sim.wording import listed

TERMS = {"interest": "interest", "repay": "repayment", "end_penalty": "end penalty"}
_NOTES = {
    "repay": " The end penalty moves with it.",
    "end_penalty": " It falls only on loans that are not repaid.",
}


def sweeps_part(sweeps: Mapping[tuple[str, Situation], Sweep], situations: Sequence[Situation]) -> Part:
    frame = frame_of(
        {"term": TERMS[term], "players": one.players, "value": value, "loans": sweep.loans[value]}
        | gain.cells()
        for (term, one), sweep in sweeps.items()
        for value, gain in sweep.gains.items()
    )
    terms = terms_of(situations[0].table)
    answers = [
        {"players": one.players} | {t: stopping_point(sweeps[t, one]) for t in TERMS} for one in situations
    ]
    headings = [Column(term, f"{TERMS[term].capitalize()} (now {getattr(terms, term)})") for term in TERMS]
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
                frame.filter(term=TERMS[term]),
                f"The borrower's lead as the {TERMS[term]} changes",
                x="value",
                x_axis=f"{TERMS[term].capitalize()}, in francs",
                axis="The borrower's lead, in francs",
                series="players",
                reference=0,
                marks=[figures.Mark(getattr(terms, term), "now")],
                caption=f"Debt stops paying where a line crosses zero.{_NOTES.get(term, '')}",
            )
            for term in TERMS
        ),
        Section("Every point", [DataTable("Sweeps", frame, points)], folded=True),
    ]
    section = Section("What would stop debt from paying", blocks, id="sweeps")
    return Part([_headline(sweeps, situations)], [section])


def _headline(sweeps: Mapping[tuple[str, Situation], Sweep], situations: Sequence[Situation]) -> Text:
    terms, link = terms_of(situations[0].table), Link("See the sweeps.", "sweeps")
    needs = {term: needed({one.players: sweeps[term, one] for one in situations}) for term in TERMS}
    sentences = [
        f" The {TERMS[term]}, now {getattr(terms, term)}, {need}." for term, need in needs.items() if need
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


def stopping_point(sweep: Sweep) -> str:
    if sweep.tipping_point.known:
        return f"at {amount(sweep.tipping_point)}"
    if not sweep.paying:
        return f"not shown to pay even at {min(sweep.gains)}"
    highest = sweep.paying[-1]
    return f"still pays at {highest}" if sweep.pays_at_highest else f"somewhere above {highest}"
