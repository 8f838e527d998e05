"""Turns recorded games into Parquet piece by piece, as a chunk's rows are too many to hold as they come.

One thread does this, which limits what a recorded run gains from more cores, here or on a cluster.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from sim.play.batch import Results
from sim.play.runs import MOVES, Run, without_recording


class Encoder:
    """A file in memory for each of the tables, with a row group for each piece."""

    def __init__(self, run: Run, tables: Sequence[str]) -> None:
        self._run, self._tables = run, tables
        self._files: dict[str, tuple[Any, Any]] = {}

    def take(self, piece: Results) -> Results:
        """Returns what is left of the piece."""
        for table in self._tables:
            rows = self._run.recorded_rows(table, piece)
            if table not in self._files:
                self._files[table] = _new_file(table, rows.schema)
            self._files[table][0].write_table(rows)
        return without_recording(piece)

    def finish_files(self) -> Iterator[tuple[str, bytes]]:
        """Each table's file of the pieces taken since the last call."""
        while self._files:
            table, (writer, content) = self._files.popitem()
            writer.close()
            yield table, content.getvalue()


def _new_file(table: str, schema: Any) -> tuple[Any, Any]:
    """The options are chosen for speed: a dictionary only for names, and a compressor only for numbers."""
    import pyarrow as pa  # here, as other runs need none of it
    from pyarrow.parquet import ParquetWriter

    # Splitting numbers into their bytes suits all but the changes of goods, which are mostly 0.
    integers = [field.name for field in schema if pa.types.is_integer(field.type)]
    split = ["game", "step", "round", "seat", "score"] if table == MOVES else integers
    content = pa.BufferOutputStream()
    writer = ParquetWriter(
        content,
        schema,
        compression=dict.fromkeys([*integers, "outlook"], "lz4"),
        use_dictionary=["kind", "card", "at", "cards.list.element"],
        use_byte_stream_split=split,
        write_statistics=["game"],  # so that a reader can skip to one game
        write_batch_size=8192,
        store_schema=False,  # names then read as plain strings, which go with those of any other table
    )
    return writer, content
