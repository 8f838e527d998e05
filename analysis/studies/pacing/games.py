"""The study's ordinary games, and the sums that are kept of their rounds and moves."""

from collections.abc import Iterator, Sequence

import polars as pl

from analysis.lab import seat_play
from analysis.lab.questions import Lab
from analysis.lab.seat_play import SEAT
from analysis.lab.tally import Recorded, Tally
from sim.bots.network import Network
from sim.games.table import Table
from sim.inputs.policy_files import load_policy

GAME = "game"  # the subject of figures about the whole game
SCORE, OUTLOOK = "score", "outlook"  # the judges: columns of the rounds table that say who leads
STAGES = {stage: f"stage_{stage}" for stage in range(10, 101, 10)}  # subjects, by per cent of a game's rounds
HALF_TIME, END = 50, 100
WINNERS = "winner_"  # before the name of a seat's figure
ROUND, LENGTH, WON = pl.col("round"), pl.col("length"), pl.col("win") > 0


def tallies(lab: Lab) -> list[Tally]:
    """One for each player count. The question of the lead plays them."""
    return [
        Tally(
            table, lab.settings.lineup(table), lab.settings.seed, questions=_frames, judge=_judge(lab, table)
        )
        for table in lab.tables
    ]


def judges_of(players: int, network: Network | None) -> list[str]:
    return [] if players == 1 else [SCORE, OUTLOOK] if network else [SCORE]


def _judge(lab: Lab, table: Table) -> Network | None:
    """The deciding bot's own, or else `expert`'s: adapted, unless a bot without any has won that play-off."""
    if table.players == 1 or not table.definition.heuristic.expert:
        return None
    own = lab.settings.lineup(table)[0].network
    return own or lab.settings.shipped("expert", table).network or load_policy("expert", table).network


def _frames(recorded: Recorded) -> Iterator[pl.LazyFrame]:
    seats, table = recorded.seats(), recorded.table
    yield from lead_frames(recorded.rounds(), seats, judges_of(table.players, recorded.batch.judge))
    yield from _seat_frames(recorded.moves(), seats, table.definition.holdings)


def _seat_frames(moves: pl.LazyFrame, seats: pl.LazyFrame, holdings: Sequence[str]) -> Iterator[pl.LazyFrame]:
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


def lead_frames(rounds: pl.LazyFrame, seats: pl.LazyFrame, judges: Sequence[str]) -> Iterator[pl.LazyFrame]:
    rounds = rounds.join(seats, on=["game", "seat"]).with_columns(length=ROUND.max().over("game"))
    stages = (
        rounds.select("game", "length")
        .unique()
        .join(pl.LazyFrame({"stage": list(STAGES), "subject": list(STAGES.values())}), how="cross")
        .select("game", "subject", round=_round_at(pl.col("stage")))
    )
    score = pl.col(SCORE)
    scores = rounds.group_by("game", "round").agg(
        mean_score=score.mean(), gap=score.max() - score.top_k(2).min()
    )
    yield stages.join(scores, on=["game", "round"])
    for judge in judges:
        leads = _leads(rounds, judge)
        yield stages.join(leads, on=["game", "round"]).select(
            "game", "subject", pl.col("leader_wins", "last_wins").name.suffix(f"_by_{judge}")
        )
        figures = pl.exclude("game").name.suffix(f"_by_{judge}")
        yield _changes(leads).select("game", figures, subject=pl.lit(GAME))


def _round_at(stage: pl.Expr) -> pl.Expr:
    """The nearest round. Only the last stage may see the end of the game."""
    nearest = pl.max_horizontal(pl.min_horizontal((stage * LENGTH + 50) // 100, LENGTH - 1), 1)
    return pl.when(stage == END).then(LENGTH).otherwise(nearest)


def _leads(rounds: pl.LazyFrame, judge: str) -> pl.LazyFrame:
    """A row for each game and round. Seats that are level share the lead; at the end the rules break ties."""
    standing, is_first, is_last = pl.col("standing"), pl.col("is_first"), pl.col("is_last")
    return (
        rounds.with_columns(standing=pl.when(ROUND == LENGTH).then("win").otherwise(judge))
        .with_columns(
            is_first=standing == standing.max().over("game", "round"),
            is_last=standing == standing.min().over("game", "round"),
        )
        .group_by("game", "round", "length")
        .agg(
            leader_wins=(is_first & WON).sum() / is_first.sum(),
            last_wins=(is_last & WON).sum() / is_last.sum(),
            leader=pl.when(is_first.sum() == 1).then(pl.when(is_first).then("seat").max()),
        )
    )


def _changes(leads: pl.LazyFrame) -> pl.LazyFrame:
    """A change is from one sole leader to another, with or without a tie between them."""
    holder, has_changed = pl.col("holder"), pl.col("has_changed")
    last_behind = pl.when(pl.col("leader_wins") == 0).then(ROUND).max().fill_null(0)
    return (
        leads.sort("game", "round")
        .with_columns(holder=pl.col("leader").forward_fill().over("game"))
        .with_columns(has_changed=holder != holder.shift().over("game"))
        .group_by("game")
        .agg(
            lead_changes=has_changed.sum(),
            late_lead_changes=(has_changed & (_round_at(pl.lit(HALF_TIME)) < ROUND)).sum(),
            lead_for_good=last_behind + 1,
            late_upset=((ROUND == LENGTH - 1) & (pl.col("leader_wins") == 0)).any(),
        )
    )
