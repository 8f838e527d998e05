"""How the lead develops, from the rounds table."""

from collections.abc import Iterator, Sequence
from itertools import product

import polars as pl

from analysis.lab.tally import Tally
from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import directions
from analysis.studies.pacing.results import (
    BETTER,
    DECISIVE,
    GAME,
    HALF_TIME,
    OUTLOOK,
    SCORE,
    STAGES,
    WORSE,
    stage_subject,
)
from analysis.studies.shared.findings import DESCRIPTION, Row, measured
from sim.bots.network import Network

ROUND, LENGTH, WON = pl.col("round"), pl.col("length"), pl.col("win") > 0
# The figures that each judge has.
OF_A_STAGE = ("leader_wins", "last_wins")
OF_A_GAME = ("lead_changes", "late_lead_changes", "lead_for_good", "late_upset")
SHARES = (*OF_A_STAGE, "late_upset")


def judges_of(players: int, network: Network | None) -> list[str]:
    return [] if players == 1 else [SCORE, OUTLOOK] if network else [SCORE]


def lead_questions(
    rounds: pl.LazyFrame, seats: pl.LazyFrame, judges: Sequence[str]
) -> Iterator[pl.LazyFrame]:
    rounds = rounds.join(seats, on=["game", "seat"]).with_columns(length=ROUND.max().over("game"))
    stages = (
        rounds.select("game", "length")
        .unique()
        .join(pl.LazyFrame({"stage": STAGES, "subject": list(map(stage_subject, STAGES))}), how="cross")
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
            "game", "subject", pl.col(*OF_A_STAGE).name.suffix(f"_by_{judge}")
        )
        yield _changes(leads).select(
            "game", pl.lit(GAME).alias("subject"), pl.col(*OF_A_GAME).name.suffix(f"_by_{judge}")
        )


def _round_at(stage: pl.Expr) -> pl.Expr:
    """The nearest round. Only the last stage may see the end of the game."""
    nearest = pl.max_horizontal(pl.min_horizontal((stage * LENGTH + 50) // 100, LENGTH - 1), 1)
    return pl.when(stage == STAGES[-1]).then(LENGTH).otherwise(nearest)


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


def lead_findings(tallies: Sequence[Tally]) -> Iterator[Row]:
    edges = {tally: _outlook_edge(tally) for tally in tallies if tally.judge}
    verdicts = directions(edges, BETTER, WORSE)
    for tally in tallies:
        players = tally.table.players
        for subject, measure, estimate in _figures(tally):
            yield measured(subject, players, measure, estimate, kind=DESCRIPTION)
        for judge in judges_of(players, tally.judge):
            yield from _decided(tally, judge)
        if tally in edges:
            yield measured(GAME, players, "outlook_edge", edges[tally], verdicts[tally], DESCRIPTION)


def _figures(tally: Tally) -> Iterator[tuple[str, str, Estimate]]:
    stages, judges = list(map(stage_subject, STAGES)), judges_of(tally.table.players, tally.judge)
    for name in ("round", "mean_score", *["gap"] * bool(judges)):
        yield from ((stage, name, tally.per_game(name, stage)) for stage in stages)
    for judge, name in product(judges, (*OF_A_STAGE, *OF_A_GAME)):
        measure = f"{name}_by_{judge}"
        for subject in stages if name in OF_A_STAGE else [GAME]:
            yield subject, measure, tally.per_game(measure, subject, is_share=name in SHARES)


def _leader_wins(tally: Tally, judge: str) -> dict[int, Estimate]:
    """Before the end."""
    return {
        stage: tally.per_game(f"leader_wins_by_{judge}", stage_subject(stage), is_share=True)
        for stage in STAGES[:-1]
    }


def _outlook_edge(tally: Tally) -> Estimate:
    by_score, by_outlook = (_leader_wins(tally, judge) for judge in (SCORE, OUTLOOK))
    return average(by_outlook.values()) - average(by_score.values())


def _decided(tally: Tally, judge: str) -> Iterator[Row]:
    """The stage from which the leader keeps winning that often, and the stages that the intervals allow."""
    wins = _leader_wins(tally, judge)

    def first_stage(end: str) -> int:
        still_open = [stage for stage, one in wins.items() if not getattr(one, end) >= DECISIVE]
        return max(still_open, default=0) + STAGES.step

    stages = {"estimate": first_stage("value"), "low": first_stage("high"), "high": first_stage("low")}
    row = measured(GAME, tally.table.players, f"decided_by_{judge}", wins[HALF_TIME], kind=DESCRIPTION)
    yield row | {key: stage / 100 for key, stage in stages.items()}
