"""Each seat's wins under both readings of the last turns, with and without High Tide."""

from collections.abc import Sequence
from typing import Any, cast

from numpy.typing import NDArray

from analysis.lab.experiment import Experiment
from analysis.lab.trial import Trial
from analysis.stats.estimates import Estimate
from analysis.studies.boats.names import EXPERT, HIGH_TIDE, READINGS, RULE_SETS, seat_measure
from analysis.studies.shared.findings import DESCRIPTION, Row, measured
from sim.bots.policy import Policy
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.table import Table
from sim.play.batch import Batch, Results


def table_for(rulebook: HarbourRulebook, players: int, rules: str, reading: str) -> Table:
    changes = {HIGH_TIDE.option: rules == HIGH_TIDE.option, "finish_round": READINGS[reading]}
    options = rulebook.options.model_copy(update=changes)
    return Table(rulebook.model_copy(update={"options": options}), players)


def seat_trial(table: Table, lineup: Sequence[Policy], seed: int) -> Trial:
    return Trial(table, tuple(lineup), seed, describe=_seat_columns)


def _seat_columns(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    return {"seat_win": results.seats[0].T["win"]}


def seat_wins(trial: Trial) -> list[Estimate]:
    return [trial.described("seat_win", seat, is_share=True) for seat in range(trial.table.players)]


def play_seats(experiment: Experiment, deals: int, by_expert: bool = False) -> list[Row]:
    """With the cards as they are given."""
    settings, trials = experiment.settings, {}
    for players in (table.players for table in settings.tables if table.players > 1):
        for rules in RULE_SETS:
            for reading in READINGS:
                table = table_for(cast(HarbourRulebook, settings.rulebook), players, rules, reading)
                lineup = [settings.shipped(EXPERT, table)] * players if by_expert else settings.lineup(table)
                trials[players, rules, reading] = seat_trial(table, lineup, settings.seed)
    experiment.play_each(trials.values(), deals)
    return [
        measured(
            rules, players, seat_measure(seat, reading) + "_by_expert" * by_expert, wins, "", DESCRIPTION
        )
        for (players, rules, reading), trial in trials.items()
        for seat, wins in enumerate(seat_wins(trial), start=1)
    ]
