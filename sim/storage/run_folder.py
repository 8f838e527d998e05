"""A run folder: `run.json`, and chunks of the seat rows and, if it is recorded, of the moves and rounds."""

import logging
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import Base64Bytes, BaseModel, Field

from sim.errors import InputError
from sim.formats import check_format, check_sizes
from sim.games import definition_of
from sim.games.table import Table
from sim.inputs.validation import validated
from sim.native.streams import MAX_SEED
from sim.play.batch import Results
from sim.play.runner import Runner
from sim.play.runs import MAX_GAMES, RECORDED_TABLES, SEATS, TABLES, Run, numbers_of
from sim.storage.chunks import (
    Chunk,
    gaps,
    keep_whole_chunks,
    list_chunks,
    write_chunk,
    write_seats,
)
from sim.storage.claims import claimed, write_manifest
from sim.storage.encoding import Encoder
from sim.storage.folders import Replace, read_manifest
from sim.storage.manifests import RECORDING, describe_play
from sim.storage.own_files import delete, set_aside
from sim.storage.stored_policies import StoredPolicy, describe_networks, restore_policy

log = logging.getLogger("portsim")

RUN_FORMAT, RECORDING_FORMAT = 1, 1
CHUNK_GAMES = 20_000
# Slow games are saved by the clock instead: soon at first, then less often, to keep the files few.
FIRST_SAVE_SECONDS, LONGEST_SAVE_SECONDS = 1.0, 30.0

MANIFEST = "run.json"


def write_run(
    run: Run,
    folder: Path,
    runner: Runner,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    replace: Replace = False,
    record: bool = False,
) -> None:
    """Plays the games that `folder` does not hold yet.

    With `record` that includes those whose moves or rounds it lacks. A recorded run stays recorded.
    """
    manifest: dict[str, Any] = {"format": RUN_FORMAT, "seed": run.seed, "games": run.games}
    manifest |= describe_play(run.table, run.policies)
    if networks := describe_networks(run.policies):
        manifest["networks"] = networks
    with claimed(folder / MANIFEST, manifest, _parts, _clear, replace):
        if record and not is_recorded(folder):
            strays = [chunk.name for table in RECORDED_TABLES for chunk in list_chunks(folder, table)]
            set_aside(folder, strays, "this run was not recorded")
            write_manifest(folder / MANIFEST, manifest | {RECORDING: RECORDING_FORMAT})
        _fill(run, folder, _tables(folder), runner, progress)


def _fill(
    run: Run, folder: Path, tables: Sequence[str], runner: Runner, progress: Callable[[int, int], None]
) -> None:
    chunks = {table: keep_whole_chunks(folder, table, run.games) for table in tables}
    missing = gaps(chunks, run.games)
    done = run.games - sum(map(len, missing))
    if done:
        log.info("%s already holds %s of the %s games.", folder, f"{done:,}", f"{run.games:,}")
    if again := sum(len(gap) for gap, lacking in missing.items() if SEATS not in lacking):
        log.info("%s of its games are played again, to record them.", f"{again:,}")

    def reporting(pieces: Iterable[Results]) -> Iterator[Results]:
        nonlocal done
        for piece in pieces:
            done += len(piece.numbers)
            progress(done, run.games)
            yield piece

    for gap, lacking in missing.items():
        encoder = Encoder(run, [table for table in lacking if table != SEATS])
        played = reporting(runner.map(run.pieces(gap, record=lacking != [SEATS])))
        for pieces in _in_chunks(map(encoder.take, played)):
            for table, content in encoder.finish_files():
                write_chunk(folder, table, numbers_of(pieces), content)
            if SEATS in lacking:
                write_seats(folder, run.seat_rows(pieces))


def is_recorded(folder: Path) -> bool:
    path = folder / MANIFEST
    found = read_manifest(path, RUN_FORMAT).get(RECORDING)
    if found is not None:
        check_format(f"{path}: {RECORDING}", found, RECORDING_FORMAT)
    return found is not None


def _tables(folder: Path) -> Sequence[str]:
    return TABLES if is_recorded(folder) else (SEATS,)


def _chunks(folder: Path) -> list[Chunk]:
    return [chunk for table in _tables(folder) for chunk in list_chunks(folder, table)]


def _parts(folder: Path) -> list[str]:
    return [chunk.name for chunk in _chunks(folder)]


def _clear(folder: Path) -> None:
    for chunk in _chunks(folder):
        if chunk.is_whole() and not chunk.path.is_symlink():
            delete(folder, chunk.name)
    set_aside(folder, _parts(folder), "it is not as portsim wrote it")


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


class _StoredRun(BaseModel):
    game: str
    players: int
    games: int = Field(ge=1, le=MAX_GAMES)
    seed: int = Field(ge=0, le=MAX_SEED)
    policies: list[StoredPolicy]
    rules: dict[str, Any]
    networks: dict[str, Base64Bytes] = {}


def read_run(folder: Path) -> Run:
    """The run as it was played, whatever has happened to its variant and policy files since."""
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder}: no run.json there. Give a folder that `portsim run` wrote.")
    check_sizes(manifest := read_manifest(path, RUN_FORMAT), path)
    stored = validated(_StoredRun, manifest, str(path))
    table = Table(
        validated(definition_of(stored.game).rulebook, stored.rules, f"{path}: rules"), stored.players
    )
    if len(stored.policies) not in (1, stored.players):
        raise InputError(f"{path}: policies: there must be one, or one per player.")
    return Run(
        table,
        tuple(restore_policy(policy, stored.networks, table, path) for policy in stored.policies),
        stored.games,
        stored.seed,
    )


def stored_scores(folder: Path, game: int) -> list[int] | None:
    """By seat, or None if no whole chunk holds that game."""
    for chunk in list_chunks(folder):
        if game in chunk.numbers and chunk.is_whole():
            return chunk.rows().filter(pl.col("game") == game).sort("seat")["score"].to_list()
    return None


def corrections_since(folder: Path, run: Run) -> list[str]:
    """What has been mended since the run in `folder` was played, and could change its games."""
    version = str(read_manifest(folder / MANIFEST, RUN_FORMAT).get("version"))
    played_by = tuple(map(int, re.findall(r"[0-9]{1,9}", version)))
    return [
        correction.sentence
        for correction in run.table.definition.corrections
        if played_by < correction.version
        and correction.touches(run.table.rulebook, run.table.players)
        and any(map(correction.touches_policy, run.policies))
    ]
