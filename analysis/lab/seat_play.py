"""What each seat did, from the moves table. Each frame has `game`, `seat` and `subject`, and then figures."""

from collections.abc import Sequence

import polars as pl

from sim.contract import BOARD
from sim.games.table import Table

SEAT = ("game", "seat")
GAINING = ("build", "buy", "hire")
KIND = pl.col("kind")

# Each kind of row in the moves table. A player chooses the first of these, and the rest befall them.
CHOSEN_KINDS = {
    "take": "taking offers",
    "use": "visits",
    "build": "building",
    "buy": "buying",
    "sell": "selling",
    "hire": "hiring",
    "repay": "repaying",
    "pass": "passing",
}
KINDS = CHOSEN_KINDS | {
    "ability": "abilities",
    "start": "the start",
    "feed": "feeding",
    "interest": "interest",
    "harvest": "harvests",
    "side_effect": "fees and side effects",
}
FIRST_MOVES = {"build": "build", "buy": "purchase", "sell": "sale", "hire": "hire", "repay": "repayment"}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
MORE, LESS = "more", "less"  # verdicts on a difference between two groups of seats


def card_names(table: Table) -> dict[str, str]:
    """Of the subjects of `by_card`."""
    names = {card.id: f"{card.name} (stand-in)" if card.stand_in else card.name for card in table.cards}
    return names | {BOARD: "player boards"}


def holding_name(holding: str) -> str:
    return holding.replace("_", " ")


def milestone_names(holdings: Sequence[str]) -> dict[str, str]:
    """Of the subjects of `first_gains` and `first_moves`."""
    gained = {f"first_{name}": f"first {holding_name(name).removesuffix('s')}" for name in holdings}
    moves = {f"{kind}_1": f"first {noun}" for kind, noun in FIRST_MOVES.items() if kind != "buy"}
    return gained | moves | {f"buy_{number}": f"{word} purchase" for number, word in enumerate(ORDINALS, 1)}


def by_kind(moves: pl.LazyFrame) -> pl.LazyFrame:
    """`turns` counts only a turn's main action. A seat's `points` add up to its final score."""
    return moves.group_by(*SEAT, subject=KIND).agg(
        moves=pl.len(), turns=pl.col("is_action").sum(), points=pl.col("score").sum()
    )


def by_card(moves: pl.LazyFrame) -> pl.LazyFrame:
    """`card_points` are from the seat's visits to the card, and from gaining and selling it."""
    return (
        moves.filter(KIND.is_in(["use", "sell", *GAINING]), pl.col("card").is_not_null())
        .group_by(*SEAT, subject=pl.col("card"))
        .agg(
            visits=(KIND == "use").sum(),
            acquired=KIND.is_in(GAINING).sum(),
            card_points=pl.col("score").sum(),
        )
    )


def gains(moves: pl.LazyFrame, holdings: Sequence[str]) -> pl.LazyFrame:
    """What a seat starts with is no gain, and what it spends is not taken off."""
    return (
        moves.filter(KIND != "start")
        .group_by(SEAT)
        .agg(pl.col(holdings).clip(lower_bound=0).sum())
        .unpivot(list(holdings), index=list(SEAT), variable_name="subject", value_name="gains")
    )


def first_gains(moves: pl.LazyFrame, holdings: Sequence[str]) -> pl.LazyFrame:
    """The `milestone_round` in which a seat first gains each holding. One that never does has no row."""
    firsts = {f"first_{name}": pl.when(pl.col(name) > 0).then("round").min() for name in holdings}
    return (
        moves.filter(KIND != "start")
        .group_by(SEAT)
        .agg(**firsts)
        .unpivot(list(firsts), index=list(SEAT), variable_name="subject", value_name="milestone_round")
        .drop_nulls()
        .with_columns(milestone_share=1)
    )


def first_moves(moves: pl.LazyFrame) -> pl.LazyFrame:
    """As `first_gains`, for the first move of some kinds, and for each further purchase."""
    number = pl.col("number")
    subject = KIND.cast(pl.String) + "_" + number.cast(pl.String)  # `pl.format` can panic in polars 2.0
    return (
        moves.filter(KIND.is_in(list(FIRST_MOVES)))
        .with_columns(number=pl.col("step").rank("ordinal").over(*SEAT, "kind"))
        .filter(number <= pl.when(KIND == "buy").then(len(ORDINALS)).otherwise(1))
        .select(*SEAT, subject=subject, milestone_round="round", milestone_share=1)
    )
