"""A run folder: `run.json`, and the seat rows as Parquet chunks that are written whole or not at all."""

import io
import logging
import re
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import polars as pl
from pydantic import BaseModel, Field

from sim.batch import Results
from sim.contract import MAX_STYLES
from sim.errors import InputError
from sim.folders import claimed, read_manifest, write_atomically
from sim.games import definition_of
from sim.identity import describe_play
from sim.policies import Policy, Style
from sim.runner import Runner
from sim.runs import MAX_GAMES, Run
from sim.streams import MAX_SEED
from sim.table import Table
from sim.validation import validated
from sim.weights import weights_of

log = logging.getLogger("portsim")

RUN_FORMAT = 1
CHUNK_GAMES = 20_000
# Slow games are saved by the clock instead: soon at first, then less often, to keep the files few.
FIRST_SAVE_SECONDS, LONGEST_SAVE_SECONDS = 1.0, 30.0

_CHUNK_NAME = re.compile(r"([0-9]{12})-([0-9]{12})-([0-9a-f]{8})\.parquet")


@dataclass(frozen=True)
class Chunk:
    """A file named after its first game, its last game and the CRC-32 of its bytes."""

    path: Path
    numbers: range
    checksum: int

    def is_whole(self) -> bool:
        return zlib.crc32(self.path.read_bytes()) == self.checksum

    def rows(self) -> pl.DataFrame:
        # From bytes, as polars would take brackets in a folder's name for a pattern.
        return pl.read_parquet(self.path.read_bytes())


def list_chunks(folder: Path) -> list[Chunk]:
    named = ((path, _CHUNK_NAME.fullmatch(path.name)) for path in sorted((folder / "seats").glob("*")))
    return [
        Chunk(path, range(int(name[1]), int(name[2]) + 1), int(name[3], 16)) for path, name in named if name
    ]


def write_run(
    run: Run,
    folder: Path,
    runner: Runner,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    replace: bool = False,
) -> None:
    """Plays the games that `folder` does not hold yet."""
    manifest = {"format": RUN_FORMAT, "seed": run.seed, "games": run.games}
    with claimed(folder, "run", manifest | describe_play(run.table, run.policies), replace=replace):
        gaps = _keep_whole_chunks(folder, run.games)
        done = run.games - sum(map(len, gaps))
        if done:
            log.info("%s already holds %s of the %s games.", folder, f"{done:,}", f"{run.games:,}")

        def reporting(pieces: Iterable[Results]) -> Iterator[Results]:
            nonlocal done
            for piece in pieces:
                done += len(piece.numbers)
                progress(done, run.games)
                yield piece

        for gap in gaps:
            for pieces in _in_chunks(reporting(runner.map(run.pieces(gap)))):
                _write_chunk(folder, run.seat_rows(pieces))


def _keep_whole_chunks(folder: Path, games: int) -> list[range]:
    """Deletes the chunks that are damaged or that repeat games, and returns the games left to play."""
    gaps, reached = [], 0
    for chunk in list_chunks(folder):
        if reached <= chunk.numbers.start < chunk.numbers.stop <= games and chunk.is_whole():
            gaps.append(range(reached, chunk.numbers.start))
            reached = chunk.numbers.stop
        else:
            log.warning("%s is damaged or out of place, and is replaced.", chunk.path)
            chunk.path.unlink()
    return [gap for gap in (*gaps, range(reached, games)) if gap]


def _in_chunks(pieces: Iterable[Results]) -> Iterator[list[Results]]:
    held: list[Results] = []
    saved_at, interval = time.monotonic(), FIRST_SAVE_SECONDS
    for piece in pieces:
        held.append(piece)
        if (
            piece.numbers[-1] + 1 - held[0].numbers[0] >= CHUNK_GAMES
            or time.monotonic() - saved_at >= interval
        ):
            yield held
            held, saved_at, interval = [], time.monotonic(), min(2 * interval, LONGEST_SAVE_SECONDS)
    if held:
        yield held


def _write_chunk(folder: Path, rows: pl.DataFrame) -> None:
    buffer = io.BytesIO()
    rows.write_parquet(buffer)
    content = buffer.getvalue()
    name = f"{rows['game'][0]:012d}-{rows['game'][-1]:012d}-{zlib.crc32(content):08x}.parquet"
    write_atomically(folder / "seats" / name, content)


class _StoredStyle(BaseModel):
    name: str
    share: float = Field(ge=0, le=1)
    weights: dict[str, float]


class _StoredPolicy(BaseModel):
    name: str
    kind: Literal["random", "greedy", "tuned", "rollout"]
    weights: dict[str, float]
    styles: list[_StoredStyle] = Field([], max_length=MAX_STYLES - 1)


class _StoredRun(BaseModel):
    game: str
    players: int
    games: int = Field(ge=1, le=MAX_GAMES)
    seed: int = Field(ge=0, le=MAX_SEED)
    policies: list[_StoredPolicy]
    rules: dict[str, Any]


def read_run(folder: Path) -> Run:
    """The run as it was played, whatever has happened to its variant and policy files since."""
    path = folder / "run.json"
    if not path.is_file():
        raise InputError(f"{folder}: no run.json there. Give a folder that `portsim run` wrote.")
    stored = validated(_StoredRun, read_manifest(path, RUN_FORMAT), str(path))
    table = Table(
        validated(definition_of(stored.game).rulebook, stored.rules, f"{path}: rules"), stored.players
    )
    if len(stored.policies) not in (1, stored.players):
        raise InputError(f"{path}: policies: there must be one, or one per player.")
    return Run(
        table, tuple(_policy(policy, table, path) for policy in stored.policies), stored.games, stored.seed
    )


def _policy(stored: _StoredPolicy, table: Table, path: Path) -> Policy:
    styles = tuple(Style(one.name, one.share, _weights(one.weights, table, path)) for one in stored.styles)
    return Policy(stored.name, stored.kind, _weights(stored.weights, table, path), styles=styles)


def _weights(stored: dict[str, float], table: Table, path: Path) -> dict[str, float]:
    weights = {}
    for name, weight in weights_of(table.definition.policy).items():
        weights[name] = stored.get(name, weight.default)
        if not weight.low <= weights[name] <= weight.high:
            raise InputError(f"{path}: policies: {name} must be from {weight.low:g} to {weight.high:g}.")
    return weights


def stored_scores(folder: Path, game: int) -> list[int] | None:
    """By seat, or None if no whole chunk holds that game."""
    for chunk in list_chunks(folder):
        if game in chunk.numbers and chunk.is_whole():
            return chunk.rows().filter(pl.col("game") == game).sort("seat")["score"].to_list()
    return None
