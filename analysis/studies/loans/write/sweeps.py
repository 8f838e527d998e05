"""What would stop debt from paying."""

from collections.abc import Mapping, Sequence

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.results import Cure, Sweep
from analysis.studies.loans.terms import INTEREST, terms_of, value_of
from analysis.studies.loans.verdicts import SELDOM_ARISES
from analysis.studies.loans.write.labels import TERMS, term_name
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, cells, ranged
from analysis.studies.shared.phrases import amount


def sweeps_section(
    sweeps: Mapping[tuple[str, Situation], Sweep], cures: Sequence[Cure], situations: Sequence[Situation]
) -> Section:
    terms = terms_of(situations[0].table)
    names = {term: term_name(terms, term) for term in TERMS}
    frame = frame_of(
        {"term": TERMS[term], "players": one.players, "value": value, "loans": sweep.loans[value]}
        | gain.cells()
        for (term, one), sweep in sweeps.items()
        for value, gain in sweep.gains.items()
    )
    answers = [
        {"players": one.players}
        | {t: stopping_point(sweeps[t, one]) if one.has_debt else f"debt {SELDOM_ARISES}" for t in TERMS}
        for one in situations
    ]
    headings = [
        Column(term, f"{name.capitalize()}, now {value_of(terms, term)}") for term, name in names.items()
    ]
    points = [Column("term", "Term"), PLAYERS, Column("value", "Francs", "d")]
    points += [
        Column("estimate", "Borrower's lead", "+.1f", ("low", "high")),
        Column("loans", "Loans", ".1f"),
        DEALS,
    ]
    curves: list[Block] = [
        figures.lines(
            frame.filter(term=TERMS[term]),
            f"The borrower's lead as the {TERMS[term]} changes",
            x="value",
            x_axis=f"{name.capitalize()}, in francs",
            axis="The borrower's lead, in francs",
            series="players",
            reference=0,
            marks=[figures.Mark(value_of(terms, term), "now")],
        )
        for term, name in names.items()
    ]
    blocks: list[Block] = [
        Paragraph(
            f"First, one {situations[0].field.name} bot goes on borrowing as freely as now while the terms "
            "get harsher, and any opponents avoid loans. That is another table than the advice is for, so "
            "the two can differ on whether debt pays today."
        ),
        DataTable("Where debt stops paying", frame_of(answers), [PLAYERS, *headings], "In francs."),
        *(_cures(cures, names[INTEREST]) if cures else ()),
        Section("Every point", [*curves, DataTable("Sweeps", frame, points)], folded=True),
    ]
    return Section("What would stop debt from paying", blocks, id="sweeps")


def _cures(cures: Sequence[Cure], interest: str) -> list[Block]:
    rows = [
        {"players": one.situation.players, "interest": one.interest, "verdict": one.verdict}
        | cells("today", one.situation.debt())
        | one.gain.cells()
        for one in cures
    ]
    columns = [
        PLAYERS,
        Column("interest", interest.capitalize(), "d"),
        ranged("today", "Borrowing gains today"),
        Column("estimate", "It then gains", "+.1f", ("low", "high")),
        Column("verdict", "Enough"),
    ]
    return [
        Paragraph(
            f"Then, where debt pays for {cures[0].situation.field.name} bots, they played borrowing against "
            "avoiding again on fresh deals, at a higher interest. It is enough when borrowing gains under "
            f"{MATTERING_SHARE:.0%} of an average score."
        ),
        DataTable("A higher interest", frame_of(rows), columns, "Francs of lead."),
    ]


def stopping_point(sweep: Sweep) -> str:
    if sweep.today not in sweep.paying:
        return "already loses" if sweep.gains[sweep.today].high < 0 else "no clear gain today"
    if sweep.stopping_point.known:
        return f"at {amount(sweep.stopping_point)}"
    highest = sweep.paying[-1]
    return f"still pays at {highest}" if sweep.pays_at_highest else f"somewhere above {highest}"
