"""What a tuning run aims at, and how long it may take."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.bots.policy import Policy
from sim.errors import InputError, unknown

AIMS = ("mean", "best", "win")
FEWEST_GAMES, MOST_GAMES = 500, 10**10
MOST_MINUTES = 7 * 24 * 60


@dataclass(frozen=True)
class Goal:
    against: Policy | None = None  # a fixed field; None is self-play
    aim: str = "mean"  # the lead over the "mean" or the "best" opponent, or the "win" share
    own_score: float = 0.0  # from 0, where only the lead counts, to 1, where only the seat's own score does
    styles: tuple[Policy, ...] = ()  # further ways to play, which the policy may take up
    keep_styles: bool = False  # every style keeps its share, and they all move by the same amounts

    def __post_init__(self) -> None:
        if self.aim not in AIMS:
            raise unknown("aim", self.aim, AIMS)
        if not 0 <= self.own_score <= 1:
            raise InputError(f"--own-score: must be from 0 to 1, not {self.own_score:g}.")
        if self.aim == "win" and self.own_score:
            raise InputError("--own-score: it has no effect with --aim win. Leave one of them out.")
        if self.styles and self.keep_styles:
            raise InputError("Give --style or --keep-styles, not both.")

    def values(self, places: NDArray[Any]) -> NDArray[np.float64]:
        """What each game was worth to each place, from seat rows [game, place]."""
        scores = places["score"].astype(float)
        players = scores.shape[1]
        if players == 1:
            return scores
        if self.aim == "win":
            return 100 * places["win"]
        if self.aim == "mean":
            rivals = (scores.sum(axis=1, keepdims=True) - scores) / (players - 1)
        else:
            ordered = np.sort(scores, axis=1)
            first, second = ordered[:, -1:], ordered[:, -2:-1]
            rivals = np.where(scores == first, second, first)
        return scores - (1 - self.own_score) * rivals


@dataclass(frozen=True)
class Budget:
    """One of the two, for the search and its last check together. Only `games` is reproducible."""

    games: int | None = None
    minutes: float | None = None

    def __post_init__(self) -> None:
        if (self.games is None) == (self.minutes is None):
            raise InputError("Give the budget as --games or as --minutes, not both.")
        if self.games is not None and not FEWEST_GAMES <= self.games <= MOST_GAMES:
            raise InputError(f"--games: must be from {FEWEST_GAMES} to {MOST_GAMES:,}, not {self.games}.")
        if self.minutes is not None and not 0 < self.minutes <= MOST_MINUTES:
            raise InputError(f"--minutes: must be above 0 and at most {MOST_MINUTES}, not {self.minutes:g}.")

    def share_used(self, games: int, seconds: float) -> float:
        return seconds / (60 * self.minutes) if self.minutes else games / (self.games or 1)
