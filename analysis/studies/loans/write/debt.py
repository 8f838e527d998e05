"""Whether debt pays."""

from collections.abc import Sequence

from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Section, Span, Strong, Text
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.loans.habits import AVOIDER, BORROWER, clearest, main_of
from analysis.studies.loans.results import DEBT, Standings
from analysis.studies.loans.write.labels import LENGTH, place_of
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, Part, cells, ranged
from analysis.studies.shared.phrases import READING_RANGES, amount


def debt_part(standings: Standings, closing: Sequence[Span], retests: Sequence[Block]) -> Part:
    rows = []
    for one, verdict in standings.debt_verdicts.items():
        row = place_of(one) | {"verdict": verdict} | one.debt().cells() | cells("score", one.debt("score"))
        for name in (BORROWER, AVOIDER):
            row |= {
                f"{name}_{field}": one.trials[name].level(field).value for field in ("win", "loans_taken")
            }
        rows.append(row)
    columns = [
        PLAYERS,
        LENGTH,
        Column("verdict", "Debt"),
        Column("estimate", "Lead gained", "+.1f", ("low", "high")),
        ranged("score", "Score gained"),
        Column(f"{BORROWER}_win", "Borrower wins", ".0%"),
        Column(f"{AVOIDER}_win", "Avoider wins", ".0%"),
        Column(f"{BORROWER}_loans_taken", "Borrower's loans", ".1f"),
        Column(f"{AVOIDER}_loans_taken", "Avoider's loans", ".1f"),
    ]
    guide: list[Text] = [
        "The rules allow a loan only when a player cannot pay for food or interest. So the choice is whether "
        "to spend turns on food. Here one player either avoids loans or lets feeding force them, on the same "
        "deals and against the same ordinary opponents.",
        [Strong("Lead"), " is a player's final score less the average of the others, in francs."],
        READING_RANGES,
    ]
    frame = frame_of(rows)
    figure = figures.lines(
        frame,
        "What debt gains over avoiding it",
        x="players",
        x_axis="Players",
        axis="Francs of lead gained by borrowing",
        series="length",
        reference=0,
        caption="Above zero, the player who lets feeding force loans does better.",
    )
    caption = (
        f"Debt pays, or loses, when that is clearly by more than {MATTERING_SHARE:.0%} of an average score."
    )
    blocks = [
        Bullets(guide),
        figure,
        DataTable("Borrowing against avoiding", frame, columns, caption),
        *retests,
    ]
    return Part([[*_debt_headline(standings), *closing]], [Section("Does debt pay?", blocks, id=DEBT)])


def _debt_headline(standings: Standings) -> list[Span]:
    main, counts = main_of(standings.situations), dict[str, list[int]]()
    for one in main:
        counts.setdefault(standings.debt_verdicts[one], []).append(one.players)
    clauses = [f"{'is ' * (not name.endswith('s'))}{name} {with_players(n)}" for name, n in counts.items()]
    top = clearest(main)
    other = max(main, key=lambda one: abs(one.debt().value - top.debt().value))
    wins = [top.trials[name].level("win").value for name in (BORROWER, AVOIDER)]
    text = (
        f" {with_players([top.players]).capitalize()}, letting feeding force loans instead of avoiding them "
        f"{_outcome(top.debt()).replace('(', '(very likely ')} on the others"
    )
    text += f", and wins {wins[0]:.0%} of games instead of {wins[1]:.0%}." if top.players > 1 else "."
    if other is not top:
        text += f" {with_players([other.players]).capitalize()} it {_outcome(other.debt())}."
    return [Strong(f"Debt {'; it '.join(clauses)}."), text]


def _outcome(gain: Estimate) -> str:
    size, verb = (gain, "gains") if gain.value > 0 else (-gain, "loses")
    return f"{verb} {amount(size, 'francs', '.1f' if size.value < 10 else '.0f')}"
