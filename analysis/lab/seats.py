"""What each seat wins when one bot plays them all."""

from typing import Any

from numpy.typing import NDArray

from analysis.lab import sizes
from analysis.lab.findings import Measure
from analysis.lab.metrics import Metric, described
from analysis.lab.questions import Lab, Question
from analysis.lab.trial import Trial
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK, Scale
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.play.batch import Batch, Results

SEAT_WIN_SHARE = Measure("seat_win_share", "Wins of the seat", "share")
SEAT_TOLERANCE = 0.03  # either side of an even share
SEAT_NAMES = ("first", "second", "third", "fourth", "fifth")


def seat_trial(lab: Lab, table: Table, seed: int | None = None, bot: Policy | None = None) -> Trial:
    """The deciding bot has every seat, unless a search gives another `bot`."""
    lineup = (bot,) * table.players if bot else lab.settings.lineup(table)
    return lab.shared(
        Trial(table, lineup, lab.settings.seed if seed is None else seed, describe=seat_figures)
    )


def seat_wins(trial: Trial, seat: int) -> Metric:
    """Seats count from 0, in turn order."""
    return described(trial, "seat_win", seat, is_share=True)


def seat_questions(
    trial: Trial, size: sizes.Size = sizes.SEATS, measure: Measure = SEAT_WIN_SHARE
) -> list[Question]:
    """One for each seat of a `seat_trial`, with the seat's number as its case. A lone player has none."""
    players = trial.table.players
    if players == 1:
        return []
    scale = Scale.around(1 / players, SEAT_TOLERANCE, TOO_WEAK, FAIR, TOO_STRONG)
    return [
        Question(measure, f"seat_{seat}", seat_wins(trial, seat), size, case=seat, scale=scale)
        for seat in range(players)
    ]


def seat_figures(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    seats = results.seats[0].T
    return {
        "seat_win": seats["win"],
        "seat_lead": seats["score"] - seats["score"].mean(axis=0),
        "winning_score": seats["score"].max(axis=0),
        "mean_score": seats["score"].mean(axis=0),
        "rounds": results.games["rounds"][0],
    }
