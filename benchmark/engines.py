"""The kernels, timed within this process."""

import os
import tempfile
import time
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import numpy as np

from benchmark.measuring import (
    PLAYERS,
    SUBJECTS,
    Player,
    at_least,
    number,
    play_games,
    race,
    show,
    show_targets,
)
from sim.games.table import Arm
from sim.play.batch import Batch, play

SECONDS = 0.5
CLOSE_ROUNDS, CLOSE_SECONDS = 15, 0.1  # for each round of the main race
COMPARED_DEALS, COMPARED_GAMES = 20, 1000
ONE_ROLLOUT, UNCOMPILED = "1 rollout, 3 tuned", "tuned, uncompiled"
AGAINST_UNCOMPILED, BRANCHING = 200, 2


def one_core(full: bool) -> None:
    from benchmark.peers import backgammon_players, catan_players

    rounds, backgammon = 9 if full else 3, backgammon_players()
    players: dict[tuple[str, str], Player] = {}
    for subject in SUBJECTS:
        batches = {name: subject.batch(name, name) for name in ("random", "greedy", "tuned", "expert")}
        batches |= {ONE_ROLLOUT: subject.batch("rollout"), UNCOMPILED: subject.batch(engine="python")}
        players |= {(subject.title, name): partial(play_games, batch) for name, batch in batches.items()}
    players |= {(name, "random"): player for name, player in (backgammon | catan_players()).items()}
    speeds = race(players, rounds, SECONDS)
    show(
        ["Game", "Policy", "Games a second", "Range", "Moves a game", "Moves a second"],
        [
            [
                *key,
                number(speed.games),
                f"{number(min(speed.rates))} to {number(max(speed.rates))}",
                *map(number, (speed.count_per_game, speed.games * speed.count_per_game)),
            ]
            for key, speed in speeds.items()
        ],
        f"One thread, CPU time, once compiled: the median of {rounds} interleaved rounds of {SECONDS} s.\n"
        f"Ours are {PLAYERS}-player games. The peers play other games at random, so compare moves too.\n"
        "A move is one decision by a player.",
    )
    peer, targets = max(((name, "random") for name in backgammon), key=lambda key: speeds[key].games), []
    rivals = [(subject.title, name) for subject in SUBJECTS for name in subject.against_backgammon]
    close = race({key: players[key] for key in [*rivals, peer]}, CLOSE_ROUNDS * rounds, CLOSE_SECONDS)
    for subject in SUBJECTS:
        tuned, uncompiled = (speeds[subject.title, name].games for name in ("tuned", UNCOMPILED))
        targets += [
            [
                f"{subject.title}, {name} in every seat, times the faster backgammon",
                *at_least(close[subject.title, name].times(close[peer]), target),
            ]
            for name, target in subject.against_backgammon.items()
        ]
        targets.append(
            [f"{subject.title}, times uncompiled", *at_least(tuned / uncompiled, AGAINST_UNCOMPILED)]
        )
    show_targets(
        targets,
        f"Against backgammon: the median ratio in {CLOSE_ROUNDS * rounds} more rounds of {CLOSE_SECONDS} s.",
    )


def compilers(full: bool) -> None:
    """Must come before any other section plays in this process, or there is nothing left to compile."""
    rounds, rows = 27 if full else 9, []
    for subject in SUBJECTS:
        own, stock = (
            replace(subject.batch(engine=engine), games=COMPARED_GAMES) for engine in ("compiled", "stock")
        )
        seconds = [_seconds_to_compile(batch) for batch in (own, stock)]
        speeds = race({batch.engine: partial(play_games, batch) for batch in (own, stock)}, rounds, SECONDS)
        rows.append(
            [
                subject.title,
                "the same" if np.array_equal(play(own).seats, play(stock).seats) else "DIFFERENT",
                *map(number, seconds),
                *(number(speed.games) for speed in speeds.values()),
                number(speeds["compiled"].times(speeds["stock"])),
            ]
        )
    show(
        ["Game", "Results", "Compiling, s", "With njit", "Games a second", "With njit", "Ratio"],
        rows,
        "Our compiler against numba.njit on each kernel, in CPU time: one compilation each, and the\n"
        f"median of {rounds} interleaved rounds. The results are compared on {COMPARED_GAMES:,} games.",
    )


def _seconds_to_compile(batch: Batch) -> float:
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, PORTSIM_CACHE=empty):
        started = time.process_time()
        play_games(batch, range(1))
        return time.process_time() - started


def branching(full: bool) -> None:
    rounds, rows = 9 if full else 5, []
    for subject in SUBJECTS:
        batch = subject.batch()
        gifts = tuple(Arm("gift", card.id) for card in batch.table.cards if card.table == "buildings")
        ways = {
            branch: replace(batch, games=COMPARED_DEALS, arms=gifts, branch=branch)
            for branch in (False, True)
        }
        speeds = race({branch: partial(play_games, way) for branch, way in ways.items()}, rounds, SECONDS)
        whole, branched = speeds[False].games, speeds[True].games
        same = "the same" if np.array_equal(play(ways[False]).seats, play(ways[True]).seats) else "DIFFERENT"
        ratio = at_least(branched / whole, BRANCHING)
        rows.append([subject.title, str(len(gifts)), same, number(whole), number(branched), *ratio])
    show(
        ["Game", "Arms", "Results", "Unbranched", "Branched", "Ratio", "Target", ""],
        rows,
        f"Deals a second with the gift of every building, in CPU time: the median of {rounds} rounds.\n"
        f"Unbranched, each arm is a whole game. The results are compared on {COMPARED_DEALS} deals.",
    )
