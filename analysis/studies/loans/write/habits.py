"""How the five habits rank, and where their weights come from."""

from collections.abc import Sequence

import polars as pl

from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Note, Paragraph, Section, Strong
from analysis.stats.estimates import average
from analysis.studies.loans.habits import BORROWER, COURT, LOAN_FIELDS, main_of
from analysis.studies.loans.results import Retuning, ShippedWeights, Standings
from analysis.studies.loans.terms import rules_of
from analysis.studies.loans.write.labels import HABIT_NAMES, LENGTH, LENGTHS, LOAN_COLUMNS, place_of
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, VERDICT, Part, cells, ranged
from analysis.studies.shared.phrases import cell_margin
from sim.wording import listed

HABIT = Column("habit", "Habit")


def habits_part(standings: Standings, tuning: str) -> Part:
    main, rows = main_of(standings.situations), []
    for name in standings.habits:
        for one in standings.situations:
            verdict, trial = standings.verdicts[name, one], one.trials[name]
            row = place_of(one) | {"habit": HABIT_NAMES[name], "verdict": verdict} | one.gain(name).cells()
            row |= cells("score", one.gain(name, "score")) | cells("wins", trial.level("win"))
            rows.append(row | {field: trial.level(field).value for field in LOAN_FIELDS})
    frame = frame_of(rows)
    is_short = pl.col("length") == LENGTHS["short"]
    grid = frame.with_columns(
        table=pl.format("{}{}", "players", pl.when(is_short).then(pl.lit(" short")).otherwise(pl.lit("")))
    )
    dots = [
        {"habit": HABIT_NAMES[name], "verdict": standings.verdicts[name]}
        | average(one.gain(name) for one in main).cells()
        for name in standings.habits
    ]
    tolerance = sum(one.tolerance for one in main) / len(main)
    axis = "Francs of lead gained by the habit"
    results = [Column("estimate", "Lead gained", "+.1f", ("low", "high")), ranged("score", "Score gained")]
    blocks: list[Block] = [
        Bullets(
            [
                [Strong(f"{HABIT_NAMES[name]}: "), main[0].policy(name).description]
                for name in standings.habits
            ]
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
    return Part([], [Section("Ways to handle debt", blocks, id="habits")])


def _court_note(standings: Standings) -> list[Block]:
    without: dict[str, list[int]] = {}
    for one in standings.situations:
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


def tuning_note(tuning: Retuning | ShippedWeights) -> str:
    return (
        _tuned_here(tuning.improved, tuning.games)
        if isinstance(tuning, Retuning)
        else _as_shipped(tuning.are_own)
    )


def _tuned_here(improved: Sequence[bool], games: int) -> str:
    return (
        "Each habit was tuned again in this study, under its constraint, for each player count and length: "
        f"about {games:,} games each, on the weights for money and food. In {sum(improved)} of "
        f"{len(improved)} cases fresh deals showed a gain; the others kept their shipped weights."
    )


def _as_shipped(own: Sequence[bool]) -> str:
    opening = "No habit was tuned in this study, as the rules are the shipped ones; --depth full tunes them."
    if all(own):
        return f"{opening} Each plays with the weights shipped for it at that player count and length."
    if not any(own):
        return f"{opening} Each is the ordinary bot under a constraint, and may look weaker than it is."
    return (
        f"{opening} In {sum(own)} of {len(own)} cases a habit has shipped weights of its own for the player "
        "count and length. In the others its weights were not tuned for it, and it may look weaker than it "
        "is."
    )
