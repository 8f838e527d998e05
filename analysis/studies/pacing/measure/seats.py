"""What all players, the winners and the others do and score, from the moves table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from analysis.lab.tally import Tally
from analysis.stats.estimates import Estimate, mean, share
from analysis.stats.verdicts import directions
from analysis.studies.pacing.results import GAME
from analysis.studies.shared import seat_play
from analysis.studies.shared.findings import DESCRIPTION, Row, measured
from analysis.studies.shared.play_names import (
    CHOSEN_KINDS,
    KINDS,
    LESS,
    MORE,
    gain_milestones,
    move_milestones,
)
from analysis.studies.shared.seat_play import SEAT

ALL, WINNERS, OTHERS = "", "winner_", "other_"  # prefixes of a figure's name


class Figure(NamedTuple):
    measure: str
    subject: str
    name: str


def seat_questions(
    moves: pl.LazyFrame, seats: pl.LazyFrame, holdings: Sequence[str]
) -> Iterator[pl.LazyFrame]:
    """Each figure of all seats, and of the winner. Those who share a victory count as parts of a winner."""
    figures = pl.exclude(*SEAT, "subject", "win")
    for frame in (
        moves.group_by(SEAT).agg(subject=pl.lit(GAME), score=pl.col("score").sum(), seats=1),
        seat_play.by_kind(moves),
        seat_play.by_card(moves),
        seat_play.first_gains(moves, holdings),
        seat_play.first_moves(moves),
    ):
        yield frame.join(seats.select(*SEAT, "win"), on=SEAT).select(
            "game", "subject", figures, (figures * pl.col("win")).name.prefix(WINNERS)
        )


def seat_findings(tallies: Sequence[Tally]) -> Iterator[Row]:
    """Alone, a player is compared with nobody."""
    figures = [(tally, one) for tally in tallies for one in _figures(tally)]
    estimates = {
        (tally, one): {
            group: _estimate(tally, one, group)
            for group in ([ALL, WINNERS, OTHERS] if tally.table.players > 1 else [ALL])
        }
        for tally, one in figures
    }
    gaps = {key: each[WINNERS] - each[OTHERS] for key, each in estimates.items() if WINNERS in each}
    verdicts = directions({key: gap for key, gap in gaps.items() if gap.known}, MORE, LESS)
    for key in figures:
        players, (measure, subject, name) = key[0].table.players, key[1]
        for group, estimate in estimates[key].items():
            yield measured(subject, players, group + measure, estimate, kind=DESCRIPTION) | {"name": name}
        if key in verdicts:
            row = measured(subject, players, f"extra_{measure}", gaps[key], verdicts[key], DESCRIPTION)
            yield row | {"name": name}


def _figures(tally: Tally) -> Iterator[Figure]:
    """Those that came up."""
    cards = seat_play.card_names(tally.table)
    milestones = gain_milestones(tally.table.definition.holdings) | move_milestones()
    yield Figure("score", GAME, "final score")
    for measure, names in (
        ("moves", CHOSEN_KINDS),
        ("turns", CHOSEN_KINDS),
        ("points", KINDS),
        ("visits", cards),
        ("card_points", cards),
        ("milestone_share", milestones),
        ("milestone_round", milestones),
    ):
        yield from (
            Figure(measure, *named) for named in names.items() if tally.total(measure, named[0]).any()
        )


def _estimate(tally: Tally, figure: Figure, group: str) -> Estimate:
    """For each seat of the group. A milestone's round is of the seats that reach it."""
    per = ("milestone_share", figure.subject) if figure.measure == "milestone_round" else ("seats", GAME)
    sums, counts = (
        tally.total(name, subject) - tally.total(WINNERS + name, subject)
        if group == OTHERS
        else tally.total(group + name, subject)
        for name, subject in ((figure.measure, figure.subject), per)
    )
    seats_each = {ALL: tally.table.players, WINNERS: 1, OTHERS: tally.table.players - 1}[group]
    return (share if figure.measure == "milestone_share" else mean)(sums, counts.round(9), seats_each)
