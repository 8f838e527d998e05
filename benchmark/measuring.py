"""The tables that are timed, the stopwatch, and results as Markdown."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.native.compile_cache import cache_folder
from sim.play.batch import Batch, Engine, play

PLAYERS = 4

Key = TypeVar("Key")
# Plays the games with these numbers and returns a count: of their moves, or of the bytes stored.
Player = Callable[[range], int]


@dataclass(frozen=True)
class Subject:
    title: str
    game: str
    options: Mapping[str, Any]
    against_backgammon: Mapping[str, float]  # targets in games a second; `tuned`'s is to be no slower

    def table(self) -> Table:
        return Table(load_rulebook(self.game, options=self.options), PLAYERS)

    def batch(self, first: str = "tuned", others: str = "tuned", engine: Engine = "compiled") -> Batch:
        table = self.table()
        lineup = (load_policy(first, table), *[load_policy(others, table)] * (PLAYERS - 1))
        return Batch(table, lineup, seed=0, first_game=0, games=1, engine=engine)

    def arguments(self) -> list[str]:
        options = [f"--option={key}={value}" for key, value in self.options.items()]
        return [self.game, f"--players={PLAYERS}", *options]


SUBJECTS = (
    Subject("Le Havre", "le-havre", {}, {"tuned": 3.9, "expert": 0.8}),
    Subject("Harbour with High Tide", "harbour", {"high_tide": True}, {"tuned": 20.5, "expert": 4}),
)


def play_games(batch: Batch, numbers: range) -> int:
    return int(play(replace(batch, first_game=numbers.start, games=len(numbers))).games["moves"].sum())


@contextmanager
def compiled_only() -> Iterator[str]:
    """A cache folder with the compiled games, and no adapted bot or played game."""
    for subject in SUBJECTS:
        play_games(subject.batch(), range(1))
    with TemporaryDirectory() as cache:
        for compiled in cache_folder().glob("*.bin"):
            Path(cache, compiled.name).symlink_to(compiled)
        yield cache


@dataclass(frozen=True)
class Speed:
    rates: list[float]  # games a second, in each round
    count_per_game: float

    @property
    def games(self) -> float:
        return median(self.rates)

    def times(self, other: "Speed") -> float:
        """Round by round, as a shared machine's speed swings within seconds."""
        return median(ours / theirs for ours, theirs in zip(self.rates, other.rates, strict=True))


def race(
    players: Mapping[Key, Player], rounds: int, seconds: float, clock: Callable[[], float] = time.process_time
) -> dict[Key, Speed]:
    """The players take turns, so that a slow spell of the machine falls on all of them."""
    sizes = {key: _games_in(seconds, player, clock) for key, player in players.items()}
    rates: dict[Key, list[float]] = {key: [] for key in players}
    counts = dict.fromkeys(players, 0)
    for index in range(rounds):
        for key, player in players.items():
            started = clock()
            counts[key] += player(range(index * sizes[key], (index + 1) * sizes[key]))
            rates[key].append(sizes[key] / (clock() - started))
    return {key: Speed(rates[key], counts[key] / (rounds * sizes[key])) for key in players}


def _games_in(seconds: float, player: Player, clock: Callable[[], float]) -> int:
    """The last trial is nearly a round long, or a run's fixed cost would make every round too short."""
    player(range(1))  # compiles, and warms the caches
    games = 1
    while True:
        started = clock()
        player(range(games))
        spent = clock() - started
        games = max(1, round(games * seconds / max(spent, seconds / 16)))
        if spent > seconds / 2:
            return games


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def at_least(value: float, target: float) -> list[str]:
    return [number(value), f"at least {target:g}", "met" if value >= target else "MISSED"]


def at_most(value: float, target: float) -> list[str]:
    return [number(value), f"at most {target:g}", "met" if value <= target else "MISSED"]


def show(headings: Sequence[str], rows: Sequence[Sequence[str]], method: str = "") -> None:
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    lines = [method, ""] if method else []
    for row in (headings, ["-" * width for width in widths], *rows):
        lines.append(f"| {' | '.join(map(str.ljust, row, widths))} |")
    print(*lines, "", sep="\n", flush=True)


def show_targets(rows: Sequence[Sequence[str]], method: str = "") -> None:
    show(["Measure", "Result", "Target", ""], rows, method)
