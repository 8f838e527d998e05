"""The games of a line-up, kept row by row, for what a trial's sums cannot tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.lab.trial import leads
from sim.bots.policy import Policy
from sim.contract import FINISHED
from sim.games.table import Table
from sim.play.batch import Batch, Results


@dataclass(frozen=True)
class Match:
    """The games of one line-up. Place 0 is its first policy, wherever that sat."""

    batch: Batch
    places: NDArray[Any]  # the game's SeatRow [game, place]
    seats: NDArray[Any]  # the same rows [game, seat]
    finished: NDArray[np.bool_]  # [game]

    def per_deal(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """Each deal's mean of a value per game. The games of one deal are not independent; deals are."""
        return values.reshape(-1, self.batch.games_per_deal).mean(axis=1)

    @property
    def wins(self) -> NDArray[np.float64]:
        """The first policy's win share in each deal."""
        return self.per_deal(self.places["win"][:, 0])

    @property
    def leads(self) -> NDArray[np.float64]:
        """The first policy's score less the others' average, in each game."""
        return leads(self.places["score"])[:, 0]

    @property
    def winning_scores(self) -> NDArray[np.float64]:
        return self.per_deal(self.places["score"].max(axis=1))


def against_field(table: Table, policy: Policy, field: Policy, deals: int, seed: int) -> Batch:
    """`policy` takes each seat of each deal in turn, and `field` has all the others."""
    lineup = (policy,) + (field,) * (table.players - 1)
    return Batch(table, lineup, seed, 0, deals * table.players, games_per_deal=table.players)


def match_of(batch: Batch, parts: Sequence[Results]) -> Match:
    seats = np.concatenate([part.seats[0] for part in parts])
    players, games = batch.table.players, np.arange(batch.games)[:, None]
    places = seats[games, (batch.first_game + games + np.arange(players)) % players]
    finished = np.concatenate([part.games["status"][0] for part in parts]) == FINISHED
    return Match(batch, places, seats, finished)
