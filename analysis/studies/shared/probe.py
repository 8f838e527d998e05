"""The games that show how one set of rules plays at one table, and the figures read from them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import NDArray

from analysis.lab.card_trial import CardTrial
from analysis.lab.experiment import Experiment, Plan
from analysis.lab.settings import MIN_DEALS, Adapt, as_it_is
from analysis.lab.tournament import REFERENCE, entrants, field_trial
from analysis.lab.trial import BASELINE, Trial
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.shared.gauges import (
    MATTERING_COUNT,
    MATTERING_COUNT_SHARE,
    MATTERING_WIN_SHARE,
    Gauge,
    Reading,
    count_gauge,
    game_gauges,
    seat_gauge,
    strategy_gauge,
)
from sim.bots.policy import Policy
from sim.contract import SeatRow
from sim.games.table import Table
from sim.play.batch import Batch, Results

# Sizes are given for a game of this many turns. A shorter game gets more deals, up to a point.
USUAL_TURNS, MOST_SCALE, PILOT_DEALS = 140, 4, 16
FULL_DEPTH = 10


class Probe:
    """Probes with one seed play the same deals, so the differences between their figures are paired."""

    def __init__(self, table: Table, bot: Policy, seed: int, adapt: Adapt = as_it_is) -> None:
        self.table, self.bot = table, bot
        lineup = (bot,) * table.players
        self.self_play = Trial(table, lineup, seed, describe=_whole_game)
        self.cards = CardTrial(table, lineup, seed)
        others = [policy for policy in entrants(table) if policy.name != REFERENCE and table.players > 1]
        self.strategies = {
            policy.name: field_trial(table, adapt(policy, table), bot, seed) for policy in others
        }

    def plan(self, self_play_games: int, strategy_games: int) -> Plan:
        deals = max(math.ceil(strategy_games / self.table.players), MIN_DEALS) if strategy_games else 0
        sizes = {self.self_play: self_play_games} | dict.fromkeys(self.strategies.values(), deals)
        return {trial: {BASELINE: size} for trial, size in sizes.items()}

    def readings(self) -> dict[Gauge, Reading]:
        return dict([*self._game_readings(), *self._win_readings()])

    def seat_share(self, seat: int) -> Estimate:
        return self.self_play.described("seat_win", seat, is_share=True)

    def _game_readings(self) -> Iterator[tuple[Gauge, Reading]]:
        for gauge in game_gauges(self.table.definition.score_unit):
            level = self.self_play.described(gauge.measure)
            yield gauge, Reading(level, MATTERING_SHARE * abs(level.value))
        for name in _own_counts(self.table):
            level = replace(self.self_play.described(name), bounds=(0, math.inf))
            matters_from = max(MATTERING_COUNT_SHARE * abs(level.value), MATTERING_COUNT)
            yield count_gauge(name), Reading(level, matters_from)

    def _win_readings(self) -> Iterator[tuple[Gauge, Reading]]:
        for seat in range(self.table.players if self.table.players > 1 else 0):
            yield seat_gauge(seat), Reading(self.seat_share(seat), MATTERING_WIN_SHARE)
        for name, trial in self.strategies.items():
            yield strategy_gauge(name), Reading(trial.level("win"), MATTERING_WIN_SHARE)


def play_probes(
    experiment: Experiment, probes: Sequence[Probe], self_play_games: int, strategy_games: int
) -> None:
    plans = [probe.plan(self_play_games, strategy_games) for probe in probes]
    experiment.play_all({trial: deals for plan in plans for trial, deals in plan.items()})


def main_deals(experiment: Experiment, table: Table, usual: int) -> int:
    """`--deals`, or else `usual` scaled to the depth and to the game's length, so as to take as long."""
    settings = experiment.settings
    if settings.deals:
        return settings.deals
    pilot = Trial(table, (settings.policy(table),) * table.players, settings.seed, fields=("turns",))
    turns = table.players * experiment.play(pilot, PILOT_DEALS).level("turns").value
    scale = min(max(round(USUAL_TURNS / max(turns, 1)), 1), MOST_SCALE)
    return usual * scale * (FULL_DEPTH if settings.depth == "full" else 1)


def _own_counts(table: Table) -> list[str]:
    """What the game itself counts for each seat. A round of 0 means never, so rounds have no mean."""
    fields = table.definition.seat_row.__annotations__ if table.definition.seat_row is not SeatRow else {}
    return [name for name, kind in fields.items() if kind is int and not name.endswith("_round")]


def _whole_game(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    seats = results.seats[0].T
    return {
        "rounds": results.games["rounds"][0],
        "seat_win": seats["win"],
        "mean_score": seats["score"].mean(axis=0),
        "winning_score": seats["score"].max(axis=0),
        **{name: seats[name].mean(axis=0) for name in ("turns", *_own_counts(batch.table))},
    }
