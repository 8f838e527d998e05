"""The shares of a policy's styles at which none of them gains on the others."""

from collections.abc import Sequence
from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from analysis.lab.experiment import Experiment
from analysis.learning.goal import Goal
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.play.batch import Batch

STEPS = 4000


def balanced_shares(
    table: Table, styles: Sequence[Policy], goal: Goal, games: int, seed: int, experiment: Experiment
) -> list[float]:
    """Plays every table that the styles can make, on about `games` games in all."""
    seatings = list(combinations_with_replacement(range(len(styles)), table.players))
    each = table.players * max(1, games // (len(seatings) * table.players))
    batches = [
        Batch(
            table,
            tuple(styles[style] for style in seating),
            seed,
            0,
            each,
            table.players,
            mix_neighbours=True,
        )
        for seating in seatings
    ]
    results = {}
    for seating, match in zip(seatings, experiment.play_matches(batches), strict=True):
        by_place = np.take_along_axis(match.seats, match.batch.seating().argsort(axis=1), axis=1)
        results[seating] = goal.values(by_place).mean(axis=0)
    payoffs = np.empty((len(styles),) * table.players)
    for own, *others in product(range(len(styles)), repeat=table.players):
        seating = tuple(sorted((own, *others)))
        payoffs[own, *others] = results[seating][np.equal(seating, own)].mean()
    shares = np.round(equilibrium(payoffs), 2)
    shares[shares.argmax()] += 1 - shares.sum()
    return [round(float(share), 2) for share in shares]


def equilibrium(payoffs: NDArray[np.float64]) -> NDArray[np.float64]:
    """From payoffs [own style, each other seat's style], by fictitious play: the mix of the best answers to
    the mix so far, which settles even where the styles beat each other in a circle."""
    counts = np.ones(len(payoffs))
    for _ in range(STEPS):
        expected = payoffs
        while expected.ndim > 1:
            expected = expected @ counts / counts.sum()
        counts[expected.argmax()] += 1
    return counts / counts.sum()
