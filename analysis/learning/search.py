"""Separable CMA-ES, set up for an objective that is mostly noise. It knows no game.

It works in units of each weight's step, within its range. As its spread is kept wide, a short search cannot
improve on good weights, and a weight whose errors cost far more on one side ends a little on the safe side.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from cmaes import SepCMA
from numpy.typing import NDArray

from sim.bots.weights import Weight

Vector = NDArray[np.float64]

# Spreads are in steps. Left alone they shrink until noise drowns the differences between candidates, so they
# have a floor: one step at first, and less as the results pile up.
WIDEST_SPREAD = 3.0
NARROWEST_SPREAD = 0.3
RESULTS_AT_FULL_SPREAD = 30_000
FASTEST_ADAPTATION = 0.2  # the library's rate suits exact values, and passes 1 in a large population
AVERAGED_SHARE = 1 / 3


class _GuardedCMA(SepCMA):  # type: ignore[misc]
    """All use of the library's private state is here."""

    def __init__(self, dimensions: int, population: int) -> None:
        super().__init__(np.zeros(dimensions), 1.0, population_size=population)
        self._cmu: Any = min(self._cmu, FASTEST_ADAPTATION)

    @property
    def spreads(self) -> Vector:
        return self._sigma * np.sqrt(self._C)

    def confine(self, low: Vector, high: Vector, least_spread: float) -> None:
        self._C: Any = np.clip(self.spreads, least_spread, WIDEST_SPREAD) ** 2
        self._sigma: Any = 1.0
        self._mean: Any = np.clip(self._mean, low, high)


class Search:
    """Maximises. The same seed and the same values told give the same search, which is how it resumes."""

    def __init__(self, weights: Sequence[Weight], start: Sequence[float], population: int, seed: int) -> None:
        self.population, self._seed = population, seed
        self._start = np.array(start, dtype=float)
        self._step, self._low, self._high = np.array([(w.step, w.low, w.high) for w in weights], float).T
        # The library needs two dimensions, so there is always a spare one, which nothing reads.
        self._cma = _GuardedCMA(len(weights) + 1, population)
        self._means: list[Vector] = []
        self._results: list[int] = []

    @property
    def generation(self) -> int:
        return len(self._means)

    def ask(self) -> Vector:
        """Weights [candidate, weight]. Each candidate of the second half mirrors one of the first."""
        return self._as_weights(self._points())

    def tell(self, values: Vector, results: int) -> None:
        """The candidates' values, which rest on `results` results in all."""
        # A shuffle, or ties would always favour the first half.
        order, points = self._generator(1).permutation(self.population), self._points()
        self._cma.tell([(points[index], -values[index]) for index in order])
        self._results.append(results)
        floor = np.clip((RESULTS_AT_FULL_SPREAD / sum(self._results)) ** 0.25, NARROWEST_SPREAD, 1.0)
        low, high = (np.append((bound - self._start) / self._step, 0) for bound in (self._low, self._high))
        self._cma.confine(low, high, float(floor))
        self._means.append(self._cma.mean.copy())

    def best(self) -> Vector:
        """The average of the last means, which is steadier than the last one, rounded to be read."""
        if not self._means:
            return self._start
        results = np.array(self._results)
        late = np.cumsum(results) > (1 - AVERAGED_SHARE) * results.sum()
        weights = self._as_weights(np.average(self._means, axis=0, weights=results * late))
        digits = [1 - math.floor(math.log10(step)) for step in self._step]
        rounded = [round(float(value), places) + 0.0 for value, places in zip(weights, digits, strict=True)]
        return np.clip(rounded, self._low, self._high)

    def _generator(self, stream: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, self.generation, stream])

    def _points(self) -> Vector:
        half = self._generator(0).standard_normal((self.population // 2, self._cma.dim))
        return self._cma.mean + self._cma.spreads * np.vstack([half, -half])

    def _as_weights(self, points: Vector) -> Vector:
        return np.clip(self._start + self._step * points[..., :-1], self._low, self._high)
