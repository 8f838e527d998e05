"""What did each strategy really do? From the moves of one seat of it among all-round players."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from analysis.lab import seat_play, sizes
from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.questions import Lab
from analysis.lab.seat_play import CHOSEN_KINDS, LESS, MORE, card_names, holding_name
from analysis.lab.tally import Recorded, Tally
from analysis.lab.tournament import REFERENCE
from analysis.lab.trial import BASELINE
from analysis.report.exhibits import Cell, Column, Grid, Tabs, Tone, figure
from analysis.stats.estimates import Estimate, share
from analysis.stats.verdicts import directions
from analysis.studies.strategies import wins
from analysis.studies.strategies.entries import Entry, entries
from sim.games.table import Table

_habit = partial(Measure, unit="number", digits=1, is_description=True)
TURN_SHARE = _habit(
    "turn_share_{case}", "Turns with that main action", unit="share", digits=0, cases=("KIND",)
)
MOVES = _habit("moves_{case}", "Such moves in a game", cases=("KIND",))
GAINS = _habit("gains_{case}", "Gained in a game", cases=("HOLDING",))
FIRST_ROUND = _habit("first_round_{case}", "Round of the first gain", cases=("HOLDING",))
VISITS = _habit("visits_{case}", "Visits in a game", digits=2, cases=("ID",))
ACQUIRED = _habit("acquired_{case}", "Times gained in a game", digits=2, cases=("ID",))
TONES: dict[str, Tone] = {MORE: "strong", LESS: "weak"}
MOST_CARDS = 2


@dataclass(frozen=True)
class Habits:
    table: Grid | Tabs
    alike: list[str]  # those that differ from all-round play at no player count


def answer(lab: Lab) -> Habits:
    entered, ranked = lab.answer(entries), lab.answer(wins.answer)
    order = [one.entry for one in (*ranked.own, *ranked.named)]
    tallies = {table: _tallies(lab, table, here) for table, here in entered.items()}
    deals = sizes.HABITS.deals(lab.settings)
    lab.play_all({one: {BASELINE: deals} for here in tallies.values() for one in here.values()})
    fields = {one.name: one.field for one in order}
    found = lab.keep(
        Finding(measure, name, table.players, estimate, case, bot=fields.get(name, name))
        for table, here in tallies.items()
        for name, tally in here.items()
        for measure, case, estimate in _figures(tally, list(here.values()))
    )
    gaps = {one: one.estimate - _usual(found, one).estimate for one in found if one.subject != one.bot}
    for one, verdict in directions({one: gap for one, gap in gaps.items() if gap.known}, MORE, LESS).items():
        one.verdict = verdict
    grids = {f"{table.players} players": _grid(table, order, found) for table in entered}
    featured = f"{lab.featured_table.players} players"
    differing = {one.subject for one in found if one.is_surely(MORE, LESS)}
    return Habits(
        table=Tabs(grids, first=featured) if len(grids) > 1 else grids[featured],
        alike=[one.label for one in order if one.name not in differing],
    )


def _tallies(lab: Lab, table: Table, entered: Sequence[Entry]) -> Mapping[str, Tally]:
    """Each field has one too. All get the same seats of the same deals, so their differences are paired."""
    settings = lab.settings
    fields = {one.field: settings.shipped(one.field, table) for one in entered}
    lineups = {name: (field,) * table.players for name, field in fields.items()}
    lineups |= {one.name: (settings.adapt(one.policy, table), *lineups[one.field][1:]) for one in entered}
    return {name: Tally(table, lineup, settings.seed, questions=_counts) for name, lineup in lineups.items()}


def _counts(recorded: Recorded) -> Iterator[pl.LazyFrame]:
    moves = recorded.moves().filter(pl.col("seat") == pl.col("game") % recorded.table.players)
    frames = [seat_play.by_kind(moves), seat_play.by_card(moves)]
    if holdings := recorded.table.definition.key_holdings:
        frames += [seat_play.gains(moves, holdings), seat_play.first_gains(moves, holdings)]
    return (frame.drop("seat") for frame in frames)


def _figures(tally: Tally, everyone: Sequence[Tally]) -> Iterator[tuple[Measure, str, Estimate]]:
    """What any entrant at the table did has a figure for each, so that "never" is one too."""

    def seen(column: str, subjects: Sequence[str]) -> list[str]:
        return [subject for subject in subjects if any(one.total(column, subject).any() for one in everyone)]

    kinds, cards = list(CHOSEN_KINDS), list(card_names(tally.table))
    holdings = tally.table.definition.key_holdings
    turns = np.sum([tally.total("turns", kind) for kind in kinds], axis=0)
    turns_a_game = max(round(turns.sum() / tally.deals[BASELINE]), 1)
    for kind in seen("turns", kinds):
        yield TURN_SHARE, kind, share(tally.total("turns", kind), turns, turns_a_game)
    for measure, column, subjects in (
        (MOVES, "moves", kinds),
        (GAINS, "gains", holdings),
        (VISITS, "visits", cards),
        (ACQUIRED, "acquired", cards),
    ):
        yield from ((measure, one, tally.per_game(column, one)) for one in seen(column, subjects))
    for holding in seen("gains", holdings):
        yield FIRST_ROUND, holding, tally.ratio("milestone_round", "milestone_share", f"first_{holding}")


def _usual(found: Findings, habit: Finding) -> Finding:
    """The same figure of its field."""
    return found.get(habit.measure, habit.bot, habit.players, habit.case)


def _grid(table: Table, order: Sequence[Entry], found: Findings) -> Grid:
    players, cards = table.players, card_names(table)
    holdings = [str(one.case) for one in found.where(GAINS, REFERENCE, players)]

    def contrast(visits: Finding) -> float:
        """As for counts, where 2 against 0 is as striking as 20 against 12."""
        usual = _usual(found, visits).value
        return abs(visits.value - usual) / math.sqrt(visits.value + usual)

    def visited(name: str, word: str) -> Cell:
        clear = [one for one in found.where(VISITS, name, players) if one.is_surely(word)]
        clearest = sorted(clear, key=contrast, reverse=True)[:MOST_CARDS]
        hints = (f"{one} times a game, against {_usual(found, one)}" for one in clearest)
        return Cell(", ".join(cards[str(one.case)] for one in clearest), hint="; ".join(hints))

    def row(name: str, label: str) -> list[Cell]:
        gains = (found.get(GAINS, name, players, holding) for holding in holdings)
        cells = (figure(one, tone=TONES.get(one.word, "")) for one in gains)
        return [Cell(label), *cells, visited(name, MORE), visited(name, LESS)]

    labels = {one.name: one.label for one in order} | {REFERENCE: "All-round play"}
    labels |= {one.field: f"All-round play, by {one.field}" for one in order if one.field != REFERENCE}
    columns = [Column(holding_name(one).capitalize(), "Gained in a game") for one in holdings]
    return Grid(
        f"Habits with {players} players",
        ["Strategy", *columns, "Visits more", "Visits less"],
        [row(name, label) for name, label in labels.items()],
    )
