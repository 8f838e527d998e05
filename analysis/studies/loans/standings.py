"""Whether debt pays, and how the five habits rank."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.experiments.card_trial import LEAD
from analysis.report import figures
from analysis.report.document import (
    Block,
    Bullets,
    Column,
    DataTable,
    Note,
    Paragraph,
    Section,
    Span,
    Strong,
    Text,
)
from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import FAIR, MATTERING_SHARE, TOO_CLOSE, TOO_STRONG, TOO_WEAK, judge
from analysis.studies.loans.bench import LOAN_FIELDS, rules_of
from analysis.studies.loans.habits import AVOIDER, BORROWER, COURT, HABITS, LENGTHS, Setting
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import DESCRIPTION, Row, frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, VERDICT, Part, cells, ranged
from analysis.studies.shared.phrases import READING_RANGES, amount, cell_margin
from sim.wording import listed

DEBT = "debt"
DEBT_VERDICTS = {TOO_STRONG: "pays", TOO_WEAK: "loses", FAIR: "about even", TOO_CLOSE: TOO_CLOSE}
LENGTH = Column("length", "Game")
HABIT = Column("habit", "Habit")
LOAN_COLUMNS = [
    Column("loans_taken", "Loans taken", ".1f"),
    Column("loans_repaid", "Repaid", ".1f"),
    Column("loans_cancelled", "Cancelled in court", ".1f"),
    Column("loans_left", "Left at the end", ".1f"),
    Column("interest_paid", "Interest paid", ".1f"),
]


@dataclass(frozen=True)
class Standings:
    settings: Sequence[Setting]
    habits: Sequence[str]  # best first
    verdicts: Mapping[Hashable, str]  # by (subject, setting), and by subject for the average

    @classmethod
    def of(cls, settings: Sequence[Setting]) -> "Standings":
        names, main = [name for name in HABITS if name in settings[0].trials], main_of(settings)
        gains: dict[Hashable, Estimate] = {name: average(one.gain(name) for one in main) for name in names}
        tolerances = dict.fromkeys(gains, sum(one.tolerance for one in main) / len(main))
        for one in settings:
            here = {name: one.gain(name) for name in names} | {DEBT: one.debt()}
            for name, gain in here.items():
                gains[name, one], tolerances[name, one] = gain, one.tolerance
        return cls(settings, sorted(names, key=lambda name: -gains[name].value), judge(gains, tolerances))


def main_of(settings: Sequence[Setting]) -> list[Setting]:
    return [setting for setting in settings if setting.is_main]


def place_of(setting: Setting) -> Row:
    return {"players": setting.players, "length": LENGTHS[setting.length]}


def debt_part(standings: Standings, closing: Sequence[Span], retests: Sequence[Block]) -> Part:
    rows, findings = [], []
    for one in standings.settings:
        verdict = _debt_verdict(standings, one)
        measures = {"worth": one.debt("score"), "lead": one.debt(), "win_share": one.debt("win")}
        findings += [one.finding(DEBT, name, figure, verdict) for name, figure in measures.items()]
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
    return Part(
        [[*_debt_headline(standings), *closing]], [Section("Does debt pay?", blocks, id=DEBT)], findings
    )


def clearest(settings: Sequence[Setting]) -> Setting:
    return max(main_of(settings), key=lambda one: abs(one.debt().value))


def _debt_verdict(standings: Standings, setting: Setting) -> str:
    """A gain that is clear, but close to the size that matters, is not left as merely in doubt."""
    verdict, gain = standings.verdicts[DEBT, setting], setting.debt()
    if verdict == TOO_CLOSE and gain.margin < abs(gain.value) < 2 * setting.tolerance:
        return "narrowly pays" if gain.value > 0 else "narrowly loses"
    return DEBT_VERDICTS[verdict]


def _debt_headline(standings: Standings) -> list[Span]:
    main, counts = main_of(standings.settings), dict[str, list[int]]()
    for one in main:
        counts.setdefault(_debt_verdict(standings, one), []).append(one.players)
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


def habits_part(standings: Standings, tuning: str) -> Part:
    main, rows, findings = main_of(standings.settings), [], []
    for name in standings.habits:
        for one in standings.settings:
            verdict, trial = standings.verdicts[name, one], one.trials[name]
            gains = {
                "worth": one.gain(name, "score"),
                LEAD: one.gain(name),
                "win_share": one.gain(name, "win"),
            }
            findings += [one.finding(name, measure, gain, verdict) for measure, gain in gains.items()]
            findings += [
                one.finding(name, field, trial.level(field), kind=DESCRIPTION) for field in LOAN_FIELDS
            ]
            row = place_of(one) | {"habit": HABITS[name], "verdict": verdict} | gains[LEAD].cells()
            row |= cells("score", gains["worth"]) | cells("wins", trial.level("win"))
            rows.append(row | {field: trial.level(field).value for field in LOAN_FIELDS})
    frame = frame_of(rows)
    is_short = pl.col("length") == LENGTHS["short"]
    grid = frame.with_columns(
        table=pl.format("{}{}", "players", pl.when(is_short).then(pl.lit(" short")).otherwise(pl.lit("")))
    )
    dots = [
        {"habit": HABITS[name], "verdict": standings.verdicts[name]}
        | average(one.gain(name) for one in main).cells()
        for name in standings.habits
    ]
    tolerance = sum(one.tolerance for one in main) / len(main)
    axis = "Francs of lead gained by the habit"
    results = [Column("estimate", "Lead gained", "+.1f", ("low", "high")), ranged("score", "Score gained")]
    blocks: list[Block] = [
        Bullets(
            [[Strong(f"{HABITS[name]}: "), main[0].policy(name).description] for name in standings.habits]
        ),
        figures.ranked(
            frame_of(dots),
            "The habits, best first",
            label="habit",
            axis=axis,
            fair=(-tolerance, tolerance),
            caption=f"The {LENGTHS[main[0].length]} game, averaged over the player counts. Zero is a bot "
            "that borrows and repays as it sees fit, and a fair habit does about as well.",
        ),
        figures.heat_map(
            grid,
            "The habits by player count and length",
            row="habit",
            column="table",
            axis=axis,
            column_axis="Players, in the standard and the shortened game",
            format="+.0f",
            caption=f"{cell_margin(main[-1].gain(BORROWER).margin)}.",
        ),
        Paragraph(tuning),
        *_court_note(standings),
        Section(
            "Each habit at each table",
            [
                DataTable(
                    "Habits",
                    frame,
                    [HABIT, PLAYERS, LENGTH, VERDICT, *results, ranged("wins", "Wins", ".0%"), DEALS],
                ),
                DataTable(
                    "What the habits do", frame, [HABIT, PLAYERS, LENGTH, *LOAN_COLUMNS], "For each game."
                ),
            ],
            folded=True,
        ),
    ]
    return Part([], [Section("Ways to handle debt", blocks, id="habits")], findings)


def _court_note(standings: Standings) -> list[Block]:
    without: dict[str, list[int]] = {}
    for one in standings.settings:
        buildings = rules_of(one.table).buildings
        actions = [buildings[card.id].action for card in one.table.cards if card.id in buildings]
        if not any(getattr(action, "kind", "") == "cancel_loans" for action in actions):
            without.setdefault(LENGTHS[one.length], []).append(one.players)
    if not without or COURT not in standings.habits:
        return []
    places = listed(
        (f"the {length} game {with_players(counts)}" for length, counts in without.items()), "or in"
    )
    return [Note(f"There is no Local Court in {places}. There that habit only borrows and carries.")]
