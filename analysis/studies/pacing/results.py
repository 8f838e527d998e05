"""What the pacing study measures, as its report needs it."""

from dataclasses import dataclass

import polars as pl

from analysis.lab.settings import Settings

GAME = "game"  # the subject of figures about the whole game
SCORE, OUTLOOK = "score", "outlook"  # the columns of the rounds table that say who leads
STAGES = range(10, 101, 10)  # per cent of a game's rounds
HALF_TIME = 50
DECISIVE = 0.8  # the leader's share of the wins from which a game counts as decided
BETTER, WORSE = "better", "worse"


def stage_subject(stage: int) -> str:
    return f"stage_{stage}"


@dataclass(frozen=True)
class PacingResults:
    settings: Settings
    findings: pl.DataFrame
    bot: str
    games: int
    unfinished: int
    unfinished_note: str
