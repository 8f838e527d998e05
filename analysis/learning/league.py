"""Self-play of a policy with several styles, each with a search of its own.

Self-play only finds weights that no small change improves on. It misses a different way to play that pays
because nobody else at the table plays it. Such a style gets the share of seats at which it stops paying.
"""

import math
import time

import numpy as np
from numpy.typing import NDArray

from analysis.lab.experiment import Experiment
from analysis.lab.seeds import fresh_seed
from analysis.learning.goal import Budget, Goal
from analysis.learning.shares import balanced_shares
from analysis.learning.trainer import FEWEST_GAMES_EACH, GROWTH, Generation, Trainee, Trainer
from sim.bots.policy import Policy
from sim.games.table import Table

LARGEST_POPULATION = 64
FEWEST_SEATINGS, MOST_SEATINGS = 2, 16  # in a generation
LEAST_SHARE = 0.1  # while it is tuned, or a style that starts badly would never catch up
SHARE_RATE = 1.0  # growth in a generation, per standard deviation of a game's result that a style leads by


class League(Trainer):
    def __init__(self, table: Table, start: Policy, goal: Goal, budget: Budget, seed: int) -> None:
        super().__init__(table, start, goal, budget, seed)
        self.trainees = [
            Trainee(table, style, self.search.population, fresh_seed(seed, "style", index))
            for index, style in enumerate(start.each_style())
        ]
        self.search = self.trainees[0].search
        self.shares = np.maximum(start.shares, LEAST_SHARE)

    def play_generation(self, experiment: Experiment) -> Generation:
        """A seating gives each place a style. Every candidate of that style takes the place at one table."""
        started, population = time.monotonic(), self.search.population
        generator = np.random.default_rng(fresh_seed(self.seed, "seatings", self.search.generation))
        seatings = self._seatings(generator)
        candidates = [trainee.candidates() for trainee in self.trainees]
        picks = generator.permuted(np.tile(np.arange(population), (*seatings.shape, 1)), axis=2)
        lineups = [
            [
                tuple(candidates[style][pick] for style, pick in zip(seating, row, strict=True))
                for row in rows.T
            ]
            for seating, rows in zip(seatings, picks, strict=True)
        ]
        results, finished = self._play(lineups, experiment)
        means = np.moveaxis(results.mean(axis=2), 1, 2)  # [seating, place, table]
        by_candidate = np.take_along_axis(means, picks.argsort(axis=2), axis=2)
        values = np.array([by_candidate[seatings == style].mean(axis=0) for style in range(len(candidates))])
        values = (values - results.mean()) / (results.std() or math.inf)
        return Generation(values.ravel().tolist(), finished.size, time.monotonic() - started)

    def fits(self, generation: Generation) -> bool:
        return len(generation.values) == len(self.trainees) * self.search.population and generation.games > 0

    def styles(self) -> list[Policy]:
        return [trainee.champion() for trainee in self.trainees]

    def balanced(self, experiment: Experiment, games: int) -> Policy:
        """The candidates' errors hurt some styles more than others, so the shares are found afresh.
        A style that gets no seats is dropped."""
        styles, seed = self.styles(), fresh_seed(self.seed, "shares")
        shares = balanced_shares(self.table, styles, self.goal, games, seed, experiment)
        seated = [style for style, share in zip(styles, shares, strict=True) if share]
        return self.start.mixing(seated, [share for share in shares if share])

    def _tell(self, generation: Generation) -> None:
        values = np.reshape(generation.values, (len(self.trainees), -1))
        for trainee, own in zip(self.trainees, values, strict=True):
            trainee.search.tell(own, generation.games * self.table.players // len(self.trainees))
        shares = self.shares * np.exp(SHARE_RATE * values.mean(axis=1))
        self.shares = np.maximum(shares / shares.sum(), LEAST_SHARE)

    def _seatings(self, generator: np.random.Generator) -> NDArray[np.int64]:
        """Styles [seating, place], each as often as its share says, and at least once."""
        styles, players = len(self.trainees), self.table.players
        affordable = int(GROWTH * self.games / (self.search.population * FEWEST_GAMES_EACH))
        count = max(min(affordable, MOST_SEATINGS), FEWEST_SEATINGS, math.ceil(2 * styles / players))
        places = (np.arange(count * players) + generator.random()) / (count * players)
        drawn = np.searchsorted(np.cumsum(self.shares) / self.shares.sum(), places)
        for style in range(styles):
            if style not in drawn:
                drawn[np.argmax(drawn == np.bincount(drawn).argmax())] = style
        return generator.permutation(drawn).reshape(count, players)

    def _population(self, budget: Budget) -> int:
        return min(super()._population(budget), LARGEST_POPULATION)
