"""Two threads beside one, and beside two processes that share nothing: the most that two cores can give."""

import time
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context

from benchmark.measuring import SUBJECTS, Player, at_least, number, play_games, race, show, show_targets
from sim.play.batch import Batch, play
from sim.play.runner import ThreadRunner
from sim.play.runs import PIECE_GAMES

SECONDS = 1.0
AGAINST_ONE_THREAD, AGAINST_PROCESSES = 1.85, 0.95


def _pieces(batch: Batch, numbers: range) -> list[Batch]:
    return replace(batch, first_game=numbers.start, games=len(numbers)).split(PIECE_GAMES // 10)


def _play_on_threads(batch: Batch, threads: int, numbers: range) -> int:
    played = ThreadRunner(threads).map(_pieces(batch, numbers))
    return sum(int(results.games["moves"].sum()) for results in played)


def _play_alone(batch: Batch, numbers: range) -> int:
    return sum(int(play(piece).games["moves"].sum()) for piece in _pieces(batch, numbers))


def _play_in_processes(batch: Batch, processes: Sequence[Executor], numbers: range) -> int:
    halves = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
    playing = [one.submit(_play_alone, batch, half) for one, half in zip(processes, halves, strict=True)]
    return sum(future.result() for future in playing)


def threads(full: bool) -> None:
    rounds, rows, targets = 27 if full else 9, [], []
    new_process = partial(ProcessPoolExecutor, 1, get_context("spawn"))
    with new_process() as first, new_process() as second:
        for subject in SUBJECTS:
            batch = subject.batch()
            play_games(batch, range(1))  # compiles once, and then each process loads the game
            _play_in_processes(batch, (first, second), range(2))
            players: dict[str, Player] = {
                "one": partial(_play_on_threads, batch, 1),
                "two": partial(_play_on_threads, batch, 2),
                "processes": partial(_play_in_processes, batch, (first, second)),
            }
            one, two, apart = race(players, rounds, SECONDS, time.perf_counter).values()
            rows.append([subject.title, *(number(speed.games) for speed in (one, two, apart))])
            targets += [
                [f"{subject.title}, two threads over {name}", *at_least(two.times(other), target)]
                for name, other, target in (
                    ("one", one, AGAINST_ONE_THREAD),
                    ("two processes", apart, AGAINST_PROCESSES),
                )
            ]
    show(
        ["Game", "One thread", "Two threads", "Two processes"],
        rows,
        f"Tuned games a second, wall clock: the median of {rounds} interleaved rounds of {SECONDS:g} s.\n"
        "The processes have started and loaded the game, and each plays half of a round.",
    )
    show_targets(targets)
