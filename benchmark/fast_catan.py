"""fastcatan, the fastest engine of a comparable game that we know. It needs Python 3.12."""

import os
from importlib.metadata import version
from typing import Any

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from benchmark.measuring import Player

TABLES, STEPS = 256, 500  # a round of the race steps this many games so many times


def _pick_at_random(
    masks: NDArray[np.uint64], luck: NDArray[np.float64], actions: NDArray[np.uint32]
) -> None:
    legal = np.empty(64 * masks.shape[1], np.uint32)
    for table in range(len(masks)):
        count = 0
        for word in range(masks.shape[1]):
            mask = masks[table, word]
            while mask:
                legal[count] = 64 * word + trailing_zeros(mask)  # type: ignore[call-arg]
                mask, count = mask & (mask - np.uint64(1)), count + 1
        actions[table] = legal[int(luck[table] * count)]


def fast_catan_players() -> dict[tuple[str, str], Player]:
    """Its batched games on one thread: with random moves, and with those same moves applied again."""
    os.environ["OMP_NUM_THREADS"] = "1"
    import fastcatan

    luck, actions = np.random.default_rng(0).random((STEPS, TABLES)), np.zeros((STEPS, TABLES), np.uint32)
    masks, ended = np.zeros((TABLES, fastcatan.MASK_WORDS), np.uint64), np.zeros(TABLES, np.uint8)

    pick: Any = numba.njit(_pick_at_random)  # so that the peer is not charged for Python's time

    def played(chooses: bool) -> Any:
        games = fastcatan.BatchedEnv(TABLES, seed=0)
        games.reset()
        for step in range(STEPS):
            if chooses:
                games.write_masks(masks)
                pick(masks, luck[step], actions[step])
            games.step_autoreset(actions[step], ended)
        states = np.zeros((TABLES, fastcatan.SNAPSHOT_BYTES), np.uint8)
        games.save_snapshots(states)
        return states

    first = played(True)

    def player(chooses: bool) -> Player:
        def play(numbers: range) -> int:
            if not all(np.array_equal(played(chooses), first) for _ in numbers):
                raise RuntimeError("fastcatan: the same moves end in other positions.")
            return len(numbers) * TABLES * STEPS

        return play

    name = f"fastcatan {version('fastcatan')}"
    return {(name, "rules"): player(False), (name, "random"): player(True)}
