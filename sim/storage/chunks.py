"""A run's Parquet files. Each holds one table's rows for consecutive games, and is whole or not there."""

import io
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import polars as pl

from sim.play.runs import SEATS
from sim.storage.folders import write_atomically
from sim.storage.own_files import set_aside

_CHUNK_NAME = re.compile(r"([0-9]{12})-([0-9]{12})-([0-9a-f]{8})\.parquet")


@dataclass(frozen=True)
class Chunk:
    """A file in its table's folder, named after its first game, its last game and the CRC-32 of its bytes."""

    path: Path
    numbers: range
    checksum: int

    @property
    def name(self) -> str:
        """Within the run's folder."""
        return f"{self.path.parent.name}/{self.path.name}"

    def is_whole(self) -> bool:
        return self.path.is_file() and zlib.crc32(self.path.read_bytes()) == self.checksum

    def rows(self) -> pl.DataFrame:
        # From bytes, as polars would take brackets in a folder's name for a pattern.
        return pl.read_parquet(self.path.read_bytes())


def list_chunks(folder: Path, table: str = SEATS) -> list[Chunk]:
    named = ((path, _CHUNK_NAME.fullmatch(path.name)) for path in sorted((folder / table).glob("*")))
    return [
        Chunk(path, range(int(name[1]), int(name[2]) + 1), int(name[3], 16)) for path, name in named if name
    ]


def keep_whole_chunks(folder: Path, table: str, games: int) -> list[Chunk]:
    """Those that are not damaged and repeat no game. The others are set aside."""
    chunks, others, reached = [], [], 0
    for chunk in list_chunks(folder, table):
        if reached <= chunk.numbers.start < chunk.numbers.stop <= games and chunk.is_whole():
            chunks.append(chunk)
            reached = chunk.numbers.stop
        else:
            others.append(chunk.name)
    set_aside(folder, others, "it is damaged or out of place")
    return chunks


def gaps(chunks: Mapping[str, Sequence[Chunk]], games: int) -> dict[range, list[str]]:
    """The stretches of games that are still to be played, each with the tables that lack it."""
    missing = {table: _gaps_between(held, games) for table, held in chunks.items()}
    ends = sorted({end for ranges in missing.values() for gap in ranges for end in (gap.start, gap.stop)})
    lacking = {
        range(start, stop): [table for table in missing if any(start in gap for gap in missing[table])]
        for start, stop in pairwise(ends)
    }
    return {numbers: tables for numbers, tables in lacking.items() if tables}


def _gaps_between(chunks: Sequence[Chunk], games: int) -> list[range]:
    starts = [0, *(chunk.numbers.stop for chunk in chunks)]
    stops = [*(chunk.numbers.start for chunk in chunks), games]
    return [gap for gap in map(range, starts, stops) if gap]


def write_chunk(folder: Path, table: str, numbers: range, content: bytes) -> None:
    name = f"{numbers[0]:012d}-{numbers[-1]:012d}-{zlib.crc32(content):08x}.parquet"
    write_atomically(folder / table / name, content)


def write_seats(folder: Path, rows: pl.DataFrame) -> None:
    buffer = io.BytesIO()
    rows.write_parquet(buffer)
    write_chunk(folder, SEATS, range(rows["game"][0], rows["game"][-1] + 1), buffer.getvalue())
