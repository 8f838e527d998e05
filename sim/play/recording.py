"""The tables of moves and of rounds, from a batch that was played with `record`.

They are built in Arrow on NumPy's memory, as a further copy would take as long as storing them.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from sim.contract import A_BOARD, BOARD, MOVE_KINDS, NO_CARD
from sim.play.batch import Batch, Results
from sim.play.recorder import MOVE_COLUMNS, OUTLOOK_UNIT, ROUND_COLUMNS

_MAY_BE_NULL = ("card", "at", "outlook")


def move_rows(batch: Batch, results: Results) -> pl.DataFrame:
    return pl.DataFrame(move_table(batch, results))


def round_rows(batch: Batch, results: Results) -> pl.DataFrame:
    return pl.DataFrame(round_table(batch, results))


def move_table(batch: Batch, results: Results) -> pa.Table:
    """The score and the holdings are changes."""
    numbers, ids = _numbers(batch, MOVE_COLUMNS, results.moves), _card_ids(batch)
    arrays = {name: _array(column) for name, column in numbers.items()} | {
        "kind": _named(MOVE_KINDS, numbers["kind"]),
        "card": _cards(ids, numbers["card"]),
        "at": _cards(ids, numbers["at"]),
        "is_action": pa.Array.from_buffers(
            pa.bool_(), len(numbers["is_action"]), [None, _bits(numbers["is_action"] != 0)]
        ),
    }
    return _table(arrays, {"kind": _enum(MOVE_KINDS)[0], "card": _enum(ids)[0], "at": _enum(ids)[0]})


def round_table(batch: Batch, results: Results) -> pa.Table:
    assert results.owned is not None
    numbers, ids = _numbers(batch, ROUND_COLUMNS, results.rounds), _card_ids(batch)
    outlook, counts = numbers["outlook"] / OUTLOOK_UNIT, numbers["cards"]
    starts = _array(np.concatenate([[0], counts]).cumsum())
    arrays = {name: _array(column) for name, column in numbers.items()} | {
        "outlook": _array(outlook, np.full(len(outlook), batch.judge is not None)),
        "cards": pa.LargeListArray.from_arrays(
            starts, _named(ids, results.owned), pa.large_list(_enum(ids)[0].with_nullable(False))
        ),
    }
    order = ("game", "round", "seat", "score", "outlook", *batch.table.definition.holdings, "cards")
    return _table({name: arrays[name] for name in order}, {})


def _numbers(batch: Batch, columns: Iterable[str], sheet: Any) -> dict[str, NDArray[Any]]:
    # polars sums 32-bit numbers in 32 bits, which the francs of a large run overflow.
    wide = sheet.astype(np.int64)
    numbers = dict(zip((*columns, "score", *batch.table.definition.holdings), wide, strict=True))
    numbers["game"] += batch.first_game
    return numbers


def _table(arrays: Mapping[str, pa.Array], enums: Mapping[str, pa.Field]) -> pa.Table:
    """A column that can hold no null is quicker to store."""
    fields = [
        enums.get(name, pa.field(name, array.type)).with_name(name).with_nullable(name in _MAY_BE_NULL)
        for name, array in arrays.items()
    ]
    return pa.Table.from_arrays(list(arrays.values()), schema=pa.schema(fields))


def _card_ids(batch: Batch) -> tuple[str, ...]:
    return (*(card.id for card in batch.table.cards), BOARD)


def _cards(ids: tuple[str, ...], indexes: NDArray[np.int64]) -> pa.Array:
    return _named(ids, np.where(indexes == A_BOARD, ids.index(BOARD), indexes.clip(0)), indexes != NO_CARD)


def _named(names: tuple[str, ...], indexes: NDArray[Any], valid: NDArray[np.bool] | None = None) -> pa.Array:
    field, dictionary = _enum(names)
    narrow = _array(indexes.astype(str(field.type.index_type)), valid)
    return pa.DictionaryArray.from_arrays(narrow, dictionary, ordered=field.type.ordered, safe=False)


@lru_cache(maxsize=16)
def _enum(names: tuple[str, ...]) -> tuple[pa.Field, pa.Array]:
    """The field and the dictionary that polars reads as an Enum, which studies group quickly."""
    table = pl.DataFrame({"item": names}, {"item": pl.Enum(names)}).to_arrow()
    return table.field(0), table.column(0).chunk(0).dictionary


def _array(numbers: NDArray[Any], valid: NDArray[np.bool] | None = None) -> pa.Array:
    """`pyarrow.array` would import pandas."""
    buffers = [None if valid is None else _bits(valid), pa.py_buffer(numbers)]
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), buffers)


def _bits(flags: NDArray[np.bool]) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))
