"""The tuned bot in every seat: seat advantage and scores."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from analysis.lab.experiment import Experiment
from analysis.lab.tournament import REFERENCE
from analysis.lab.trial import Trial
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import judge
from analysis.studies.shared.findings import Row, finding, share_finding
from analysis.studies.strategies.measure.card_use import card_columns
from analysis.studies.strategies.results import SEAT_TOLERANCE, Seat, SeatResult
from analysis.studies.strategies.sizes import Sizes
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.play.batch import Batch, Results


def play_self(experiment: Experiment, sizes: Sizes) -> list[Trial]:
    settings = experiment.settings
    trials = [
        self_play_trial(table, settings.shipped(REFERENCE, table), settings.seed) for table in settings.tables
    ]
    experiment.play_each(trials, sizes.self_play_deals())
    return trials


def self_play_trial(table: Table, bot: Policy, seed: int) -> Trial:
    return Trial(table, (bot,) * table.players, seed, describe=_columns, with_cards=True)


def _columns(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    seats = results.seats[0].T
    return {
        "seat_win": seats["win"],
        "seat_score": seats["score"],
        "winning_score": seats["score"].max(axis=0),
        "mean_score": seats["score"].mean(axis=0),
        "rounds": results.games["rounds"][0],
        **card_columns(batch, results),
    }


def seat_advantage(trials: Sequence[Trial]) -> dict[Seat, SeatResult]:
    tables = {trial.table.players: trial for trial in trials if trial.table.players > 1}
    seats = [(players, seat) for players in tables for seat in range(players)]
    shares = {(players, seat): tables[players].described("seat_win", seat) for players, seat in seats}
    verdicts = judge({seat: share - 1 / seat[0] for seat, share in shares.items()}, SEAT_TOLERANCE)
    leads = {
        (players, seat): tables[players].described("seat_score", seat)
        - tables[players].described("mean_score")
        for players, seat in seats
    }
    return {seat: SeatResult(shares[seat], leads[seat], verdicts[seat]) for seat in seats}


def win_findings(seats: Mapping[Seat, SeatResult], measure: str) -> Iterator[Row]:
    for (players, seat), one in seats.items():
        yield share_finding(f"seat_{seat}", players, measure, one.wins, one.verdict)


def lead_findings(seats: Mapping[Seat, SeatResult]) -> Iterator[Row]:
    for (players, seat), one in seats.items():
        yield finding(f"seat_{seat}", players, "seat_lead", one.lead)


def usual_scores(trials: Sequence[Trial]) -> dict[int, dict[str, Estimate]]:
    measures = ("winning_score", "mean_score", "rounds")
    return {trial.table.players: {name: trial.described(name) for name in measures} for trial in trials}


def score_findings(scores: Mapping[int, Mapping[str, Estimate]]) -> list[Row]:
    return [finding(REFERENCE, players, *figure) for players in scores for figure in scores[players].items()]
