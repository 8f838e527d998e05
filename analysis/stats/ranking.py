"""A ranking that copies cannot move: Nash averaging (Balduzzi et al., 2018, "Re-evaluating evaluation").

An average over all opponents would reward whoever beats the strategy that was entered most often. Here
the opponents are weighted by the mix that no entrant has an edge on, and copies only split their weight.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog
from scipy.special import ndtri

from analysis.stats.estimates import BUCKETS, CONFIDENCE, Estimate, Floats

RESAMPLES = 200
TAIL = (1 - CONFIDENCE) / 2
LEVEL = 1e-7  # edges this close are a tie; the solver is no more exact

Interval = tuple[float, float, float]  # (estimate, low, high)


@dataclass(frozen=True, eq=False)
class Ranking:
    """An entrant's edge is a share of wins: 0 for the best, and negative for those behind."""

    names: tuple[str, ...]  # in alphabetical order
    edges: Floats  # [entrant]
    resampled: Floats  # [resample, entrant]: the edges as other deals might have given them

    def order(self, among: Iterable[str] | None = None) -> list[str]:
        """Best first."""
        return sorted(among or self.names, key=lambda name: (self.place(name)[0], name))

    def edge(self, name: str) -> Interval:
        index = self.names.index(name)
        return _interval(self.edges[index], self.resampled[:, index])

    def place(self, name: str) -> tuple[int, int, int]:
        """Its place from 1, and the best and the worst that chance and ties allow."""
        index, edges = self.names.index(name), np.vstack([self.edges, self.resampled])
        places = 1 + (edges > edges[:, [index]] + LEVEL).sum(axis=1)
        behind_ties = (edges >= edges[:, [index]] - LEVEL).sum(axis=1)
        best = np.quantile(places, TAIL, method="nearest")
        worst = np.quantile(behind_ties, 1 - TAIL, method="nearest")
        return int(places[0]), int(min(best, places[0])), int(max(worst, places[0]))

    def leaders(self, among: Iterable[str]) -> list[str]:
        """The best of these entrants, then all that are not clearly behind it."""
        order = self.order(among)
        best = self.resampled[:, [self.names.index(order[0])]]
        level_or_ahead = (self.resampled >= best - LEVEL).mean(axis=0)
        return [name for name in order if level_or_ahead[self.names.index(name)] >= TAIL]


def rank(win_shares: Mapping[tuple[str, str], Estimate]) -> Ranking:
    """From the win share of one seat of each entrant against a field of each, keyed (seat, field)."""
    names = tuple(sorted({seat for seat, _ in win_shares}))
    cells = [win_shares[seat, field] for seat in names for field in names]
    shares = np.array([cell.value for cell in cells])
    edges = nash_average(shares.reshape(len(names), -1))
    resampled = [nash_average(sample.reshape(len(names), -1)) for sample in shares + _chance(cells)]
    return Ranking(names, edges, np.array(resampled))


def nash_average(win_shares: Floats) -> Floats:
    """Each entrant's edge on the equilibrium mix.

    A's edge on B is half of: what one A wins among Bs, less what one B wins among As.
    """
    duels = (win_shares - win_shares.T) / 2
    edges = duels @ _equilibrium(duels)
    return np.where(edges > -LEVEL, 0.0, edges)


def _equilibrium(duels: Floats) -> Floats:
    count = len(duels)
    unbeaten = np.flatnonzero(duels.max(axis=0) <= LEVEL)
    if len(unbeaten):
        # Entrants that tie share the weight evenly, but copies count once.
        _, kinds, copies = np.unique(duels.T[unbeaten], axis=0, return_inverse=True, return_counts=True)
        return np.bincount(unbeaten, 1 / copies[kinds.ravel()] / len(copies), count).astype(np.float64)
    # The game is symmetric, so its value is 0: find a mix on which every edge is at most that.
    zeros = np.zeros(count)
    return np.asarray(linprog(zeros, A_ub=duels, b_ub=zeros, A_eq=np.ones((1, count)), b_eq=[1]).x)


def _chance(cells: list[Estimate]) -> Floats:
    """Errors [resample, cell]. Cells that share deals swing together."""
    generator = np.random.default_rng(0)
    shared = generator.standard_normal((RESAMPLES, BUCKETS)) @ np.array([cell.swings for cell in cells]).T
    # An interval from few deals is wider than its standard error alone says.
    extra = np.array([max((cell.margin / ndtri(1 - TAIL)) ** 2 - cell.error**2, 0) for cell in cells])
    return shared + np.sqrt(extra) * generator.standard_normal(shared.shape)


def _interval(value: float, samples: Floats) -> Interval:
    low, high = np.quantile(samples, [TAIL, 1 - TAIL])
    return float(value), float(min(low, value)), float(max(high, value))
