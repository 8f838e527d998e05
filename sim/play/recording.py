"""The tables of moves and of rounds, from a batch that was played with `record`."""

from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from sim.contract import A_BOARD, MOVE_KINDS, NO_CARD
from sim.games.table import Table
from sim.play.batch import Batch, Results
from sim.play.recorder import MOVE_COLUMNS, OUTLOOK_UNIT, ROUND_COLUMNS

BOARD = "player board"  # no card can have this id


def move_rows(batch: Batch, results: Results) -> pl.DataFrame:
    """The score and the holdings are changes."""
    rows = _frame(batch, MOVE_COLUMNS, results.moves)
    return rows.with_columns(
        pl.Series("kind", MOVE_KINDS, pl.Enum(MOVE_KINDS)).gather(rows["kind"]),
        *(_card_ids(batch.table, rows[column]).alias(column) for column in ("card", "at")),
        pl.col("is_action").cast(pl.Boolean),
    )


def round_rows(batch: Batch, results: Results) -> pl.DataFrame:
    rows = _frame(batch, ROUND_COLUMNS, results.rounds)
    ends = np.concatenate([[0], np.cumsum(rows["cards"].to_numpy())])
    owned = pl.Series(
        pa.LargeListArray.from_arrays(ends, _card_ids(batch.table, pl.Series(results.owned)).to_arrow())
    )
    outlook = pl.col("outlook") / OUTLOOK_UNIT if batch.judge else pl.lit(None)
    return rows.select(
        *ROUND_COLUMNS[:3],
        "score",
        outlook.cast(pl.Float32).alias("outlook"),
        *batch.table.definition.holdings,
        owned.cast(pl.List(_card_type(batch.table))).alias("cards"),
    )


def _frame(batch: Batch, columns: tuple[str, ...], sheet: Any) -> pl.DataFrame:
    names = (*columns, "score", *batch.table.definition.holdings)
    rows = pl.DataFrame(dict(zip(names, sheet, strict=True)))
    return rows.with_columns(pl.col("game").cast(pl.Int64) + batch.first_game)


def _card_type(table: Table) -> pl.Enum:
    return pl.Enum([*(card.id for card in table.cards), BOARD])


def _card_ids(table: Table, indexes: pl.Series) -> pl.Series:
    assert (A_BOARD, NO_CARD) == (-2, -1)
    return pl.Series([BOARD, None, *(card.id for card in table.cards)], dtype=_card_type(table)).gather(
        indexes - A_BOARD
    )
