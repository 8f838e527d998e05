"""A run folder: `run.json`, and the seat rows as Parquet chunks that are written whole or not at all."""

import io
import logging
import re
import time
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import Base64Bytes, BaseModel, Field

from sim import __version__
from sim.bots.kinds import BOT_KINDS
from sim.bots.network import Network
from sim.bots.policy import Policy, Style
from sim.bots.rules import Rule
from sim.bots.weights import weights_of
from sim.contract import MAX_RULES, MAX_STYLES
from sim.errors import InputError
from sim.games import definition_of
from sim.games.table import Table
from sim.inputs.problems import quoted
from sim.inputs.validation import validated
from sim.native.streams import MAX_SEED
from sim.play.batch import Results
from sim.play.runner import Runner
from sim.play.runs import MAX_GAMES, Run
from sim.storage.claims import claimed, write_manifest
from sim.storage.folders import read_manifest, read_own_manifest, write_atomically
from sim.storage.manifests import describe_play, differences
from sim.storage.own_files import delete, set_aside

log = logging.getLogger("portsim")

RUN_FORMAT = 1
CHUNK_GAMES = 20_000
# Slow games are saved by the clock instead: soon at first, then less often, to keep the files few.
FIRST_SAVE_SECONDS, LONGEST_SAVE_SECONDS = 1.0, 30.0
# After an upgrade this many games are played again, spread over the chunks, and at least so many of each.
SAMPLE_GAMES, LEAST_SAMPLE = 20_000, 100

MANIFEST = "run.json"
_CHUNK_NAME = re.compile(r"([0-9]{12})-([0-9]{12})-([0-9a-f]{8})\.parquet")


@dataclass(frozen=True)
class Chunk:
    """A file named after its first game, its last game and the CRC-32 of its bytes."""

    path: Path
    numbers: range
    checksum: int

    @property
    def name(self) -> str:
        """Within the run's folder."""
        return f"seats/{self.path.name}"

    def is_whole(self) -> bool:
        return self.path.is_file() and zlib.crc32(self.path.read_bytes()) == self.checksum

    def rows(self) -> pl.DataFrame:
        # From bytes, as polars would take brackets in a folder's name for a pattern.
        return pl.read_parquet(self.path.read_bytes())


def list_chunks(folder: Path) -> list[Chunk]:
    named = ((path, _CHUNK_NAME.fullmatch(path.name)) for path in sorted((folder / "seats").glob("*")))
    return [
        Chunk(path, range(int(name[1]), int(name[2]) + 1), int(name[3], 16)) for path, name in named if name
    ]


def _manifest_of(run: Run) -> dict[str, Any]:
    return {"format": RUN_FORMAT, "seed": run.seed, "games": run.games} | describe_play(
        run.table, run.policies
    )


def begun_by_another_version(folder: Path, runs: Iterable[Run]) -> Run | None:
    """Which of these runs the folder holds, if another version of portsim began it."""
    with suppress(InputError, OSError):  # `write_run` says what is wrong with the folder
        stored = read_own_manifest(folder / MANIFEST, RUN_FORMAT)
        if stored["version"] != __version__:
            return next((run for run in runs if not differences(stored, _manifest_of(run))), None)
    return None


def write_run(
    run: Run,
    folder: Path,
    runner: Runner,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    replace: bool = False,
    keeps_version: bool = False,
) -> None:
    """Plays the games that `folder` does not hold yet."""
    manifest = _manifest_of(run)
    if networks := {policy.network.digest: policy.network for policy in run.policies if policy.network}:
        manifest["networks"] = {name: b64encode(one.to_bytes()).decode() for name, one in networks.items()}
    with claimed(folder / MANIFEST, manifest, _clear, replace=replace) as is_upgrade:
        # A run under earlier cards keeps its version, by which it is recognised if it stops again.
        if is_upgrade and _may_go_on(run, folder, runner, replace) and not keeps_version:
            write_manifest(folder / MANIFEST, manifest)
        chunks = _keep_whole_chunks(folder, run.games)
        gaps = _gaps(chunks, run.games)
        done = run.games - sum(map(len, gaps))
        # A column that came with an upgrade is left out, so that the chunks still read as one table.
        columns = chunks[0].rows().columns if chunks else ["*"]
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
                _write_chunk(folder, run.seat_rows(pieces).select(columns))


def _clear(folder: Path, keep: bool) -> None:
    if keep:
        names = [*(chunk.name for chunk in list_chunks(folder)), MANIFEST]
        set_aside(folder, names, "another version of portsim played that run")
    for chunk in list_chunks(folder):
        if chunk.is_whole() and not chunk.path.is_symlink():
            delete(folder, chunk.name)
    set_aside(folder, [chunk.name for chunk in list_chunks(folder)], "it is not as portsim wrote it")


def _may_go_on(run: Run, folder: Path, runner: Runner, replace: bool) -> bool:
    """Whether this engine has games to add to a run that another began. A finished run stays as it is."""
    chunks = _whole_chunks(folder, run.games)
    is_unfinished = bool(_gaps(chunks, run.games))
    game = _first_changed_game(run, chunks, runner)
    if game is None:
        return is_unfinished
    cause = f"another version of portsim played this run, and game {game} now plays differently"
    if not is_unfinished:
        log.warning("%s: %s. The run stays as it is. For new games, choose another folder.", folder, cause)
    elif replace:
        log.warning("%s: %s. It starts again.", folder, cause)
        _clear(folder, keep=True)
    else:
        raise InputError(
            f"{folder}: {cause}, so it cannot be resumed. Finish it with that version, choose another "
            "folder, or add --replace to set its games aside and start again."
        )
    return is_unfinished


def _first_changed_game(run: Run, chunks: Sequence[Chunk], runner: Runner) -> int | None:
    """Plays the first games of each chunk again."""
    cost = max(1, *(policy.bot.cost for policy in run.policies))
    for chunk in chunks:
        sample = chunk.numbers[: max(1, max(SAMPLE_GAMES // len(chunks), LEAST_SAMPLE) // cost)]
        played = run.seat_rows(list(runner.map(run.pieces(sample))))
        stored = chunk.rows().filter(pl.col("game") < sample.stop)
        if stored.height != played.height or not set(stored.columns) <= set(played.columns):
            return sample.start
        for old, new in zip(stored.iter_rows(), played.select(stored.columns).iter_rows(), strict=True):
            if old != new:
                return int(old[stored.columns.index("game")])
    return None


def _whole_chunks(folder: Path, games: int) -> list[Chunk]:
    """Those that are not damaged and repeat no game."""
    chunks, reached = [], 0
    for chunk in list_chunks(folder):
        if reached <= chunk.numbers.start < chunk.numbers.stop <= games and chunk.is_whole():
            chunks.append(chunk)
            reached = chunk.numbers.stop
    return chunks


def _keep_whole_chunks(folder: Path, games: int) -> list[Chunk]:
    chunks = _whole_chunks(folder, games)
    others = {chunk.name for chunk in list_chunks(folder)} - {chunk.name for chunk in chunks}
    set_aside(folder, sorted(others), "it is damaged or out of place")
    return chunks


def _gaps(chunks: Sequence[Chunk], games: int) -> list[range]:
    starts = [0, *(chunk.numbers.stop for chunk in chunks)]
    stops = [*(chunk.numbers.start for chunk in chunks), games]
    return [gap for gap in map(range, starts, stops) if gap]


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
    kind: str
    weights: dict[str, float]
    styles: list[_StoredStyle] = Field([], max_length=MAX_STYLES - 1)
    network: str | None = None
    rules: tuple[Rule, ...] = Field((), max_length=MAX_RULES)


class _StoredRun(BaseModel):
    game: str
    players: int
    games: int = Field(ge=1, le=MAX_GAMES)
    seed: int = Field(ge=0, le=MAX_SEED)
    policies: list[_StoredPolicy]
    rules: dict[str, Any]
    networks: dict[str, Base64Bytes] = {}


def read_run(folder: Path) -> Run:
    """The run as it was played, whatever has happened to its variant and policy files since."""
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder}: no run.json there. Give a folder that `portsim run` wrote.")
    stored = validated(_StoredRun, read_manifest(path, RUN_FORMAT), str(path))
    table = Table(
        validated(definition_of(stored.game).rulebook, stored.rules, f"{path}: rules"), stored.players
    )
    if len(stored.policies) not in (1, stored.players):
        raise InputError(f"{path}: policies: there must be one, or one per player.")
    return Run(
        table,
        tuple(_policy(policy, stored.networks, table, path) for policy in stored.policies),
        stored.games,
        stored.seed,
    )


def _policy(stored: _StoredPolicy, networks: dict[str, bytes], table: Table, path: Path) -> Policy:
    if stored.kind not in BOT_KINDS:
        raise InputError(f"{path}: policies: this portsim has no bot of the kind {quoted(stored.kind)}.")
    styles = tuple(Style(one.name, one.share, _weights(one.weights, table, path)) for one in stored.styles)
    network, view = None, table.definition.heuristic.expert
    if BOT_KINDS[stored.kind].has_network and view:
        if stored.network not in networks:
            raise InputError(f"{path}: networks: the network of {quoted(stored.name)} is missing.")
        network = Network.from_bytes(networks[stored.network], table.game, view.inputs, f"{path}: networks")
    weights = _weights(stored.weights, table, path)
    return Policy(stored.name, stored.kind, weights, styles=styles, network=network, rules=stored.rules)


def _weights(stored: dict[str, float], table: Table, path: Path) -> dict[str, float]:
    weights = {}
    for name, weight in weights_of(table.definition.heuristic.weights).items():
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


def corrections_since(folder: Path, table: Table) -> list[str]:
    """What has been mended since the run in `folder` was played, and could change its games."""
    version = str(read_manifest(folder / "run.json", RUN_FORMAT).get("version"))
    played_by = tuple(map(int, re.findall(r"[0-9]{1,9}", version)))
    return [
        correction.sentence
        for correction in table.definition.corrections
        if played_by < correction.version and correction.touches(table.rulebook, table.players)
    ]
