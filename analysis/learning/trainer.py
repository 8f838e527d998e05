"""The generations of a tuning run: who meets whom, and for how many games."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analysis.lab.experiment import Experiment
from analysis.lab.seeds import fresh_seed
from analysis.learning.goal import Budget, Goal
from analysis.learning.shifts import free_weights, shifted
from sim.bots.policy import Policy
from sim.contract import AT_RANDOM
from sim.errors import InputError
from sim.games.table import Table
from sim.play.batch import Batch

LARGEST_POPULATION, SMALLEST_POPULATION = 120, 16
FEWEST_GAMES_EACH = 8  # below this, Python costs more than the games do
FEWEST_GENERATIONS = 30
# A generation plays this share of all the games before it: quick steps first and careful ones later,
# whenever the budget ends.
GROWTH = 1 / 40
POOL_PERIOD = 4  # in self-play, every fourth generation crowns a champion and meets earlier ones


@dataclass(frozen=True)
class Generation:
    """All that a checkpoint needs to keep of one."""

    values: list[float]  # by candidate
    games: int
    seconds: float


class Trainee:
    """A policy, and the search over the weights that it does not hold."""

    def __init__(self, table: Table, start: Policy, population: int, seed: int) -> None:
        from analysis.learning.search import Search  # cmaes takes most of a second to load

        self.start, self.free = start, free_weights(table, start)
        if start.bot.valuing == AT_RANDOM or not self.free:
            cause = "plays at random" if start.bot.valuing == AT_RANDOM else "holds every weight"
            raise InputError(f"The policy '{start.name}' {cause}, so there is nothing to tune.")
        values = [start.weights[name] for name in self.free]
        self.search = Search(list(self.free.values()), values, population, seed)

    def candidates(self) -> list[Policy]:
        return [self._policy(weights) for weights in self.search.ask()]

    def champion(self) -> Policy:
        return self._policy(self.search.best())

    def _policy(self, weights: NDArray[np.float64]) -> Policy:
        usual = dict(zip(self.free, weights.tolist(), strict=True))
        if not self.start.styles:
            return self.start.changed(self.start.name, usual)
        return shifted(self.start, self.free, self.start.weights, usual)


class Trainer:
    """In self-play candidates fill the table, so that one game gives a result for every seat."""

    def __init__(self, table: Table, start: Policy, goal: Goal, budget: Budget, seed: int) -> None:
        self.table, self.start, self.goal, self.seed = table, start, goal, seed
        self.trainee = Trainee(table, start, self._population(budget), seed)
        self.search = self.trainee.search
        self.champions = [start]
        self.history: list[Generation] = []
        self.games, self.seconds = 0, 0.0

    def play_generation(self, experiment: Experiment) -> Generation:
        """All its tables get the same deals and opponents."""
        started = time.monotonic()
        candidates, seats = self.trainee.candidates(), self._candidate_seats(self.search.generation)
        opponents = self._opponents(self.table.players - seats)
        lineups = [
            (*candidates[first : first + seats], *opponents) for first in range(0, len(candidates), seats)
        ]
        results, finished = self._play([lineups], experiment)
        values = results[0, ..., :seats].mean(axis=1)
        # One place has the same seats in the same deals at every table, so its luck comes out with its mean.
        values -= values.mean(axis=0)
        return Generation(values.ravel().tolist(), finished.size, time.monotonic() - started)

    def fits(self, generation: Generation) -> bool:
        return len(generation.values) == self.search.population and generation.games > 0

    def learn(self, generation: Generation) -> None:
        self._tell(generation)
        self.history.append(generation)
        self.games += generation.games
        self.seconds += generation.seconds

    def _tell(self, generation: Generation) -> None:
        results = generation.games * self._candidate_seats(self.search.generation)
        self.search.tell(np.array(generation.values), results)
        if self.search.generation % POOL_PERIOD == 0:
            self.champions.append(self.trainee.champion())

    def _play(
        self, groups: Sequence[Sequence[tuple[Policy, ...]]], experiment: Experiment
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """The results [group, line-up, game, place], and which games finished. A group shares its deals."""
        tables, players = len(groups) * len(groups[0]), self.table.players
        games = math.ceil(max(FEWEST_GAMES_EACH, GROWTH * self.games / tables) / players) * players
        seed = fresh_seed(self.seed, "tuning", self.search.generation)
        batches = [
            Batch(self.table, lineup, seed, index * games, games)
            for index, lineups in enumerate(groups)
            for lineup in lineups
        ]
        matches = list(experiment.play_matches(batches))
        results = np.array([self.goal.values(match.places) for match in matches])
        finished = np.array([match.finished for match in matches])
        # Stalling a game must never pay.
        results[~finished] = results.min()
        return results.reshape(len(groups), -1, games, players), finished

    def _candidate_seats(self, generation: int) -> int:
        if self.goal.against is not None:
            return 1
        meets_pool = generation % POOL_PERIOD == POOL_PERIOD - 1
        return math.ceil(self.table.players / 2) if meets_pool else self.table.players

    def _opponents(self, count: int) -> Sequence[Policy]:
        if self.goal.against is not None:
            return [self.goal.against] * count
        generator = np.random.default_rng(fresh_seed(self.seed, "pool", self.search.generation))
        return [self.champions[index] for index in generator.integers(len(self.champions), size=count)]

    def _population(self, budget: Budget) -> int:
        """Smaller for a small budget, and always a whole number of mirrored pairs of tables."""
        seats, population = self._candidate_seats(0), LARGEST_POPULATION
        if budget.games is not None:
            affordable = budget.games * seats // (FEWEST_GENERATIONS * FEWEST_GAMES_EACH)
            population = min(max(affordable, SMALLEST_POPULATION), LARGEST_POPULATION)
        multiple = 2 * math.lcm(seats, self._candidate_seats(POOL_PERIOD - 1))
        return math.ceil(population / multiple) * multiple
