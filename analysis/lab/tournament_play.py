"""Plays the pairings of tournaments."""

from collections.abc import Mapping

from analysis.lab.experiment import Experiment
from analysis.lab.sizes import deals_for_target
from analysis.lab.tournament import Tournament
from analysis.lab.trial import BASELINE


def play_tournaments(
    experiment: Experiment, deals: Mapping[Tournament, int], target: float | None = None
) -> None:
    """Each pairing plays that many deals, and then on until every win share is within ± `target`."""
    while deals := {tournament: count for tournament, count in deals.items() if count > tournament.deals}:
        experiment.play_all(
            {trial: {BASELINE: count} for each, count in deals.items() for trial in each.trials.values()}
        )
        if target is None:
            return
        deals = {
            each: deals_for_target(
                [100 * share for share in each.win_shares().values()], each.deals, 100 * target
            )
            for each in deals
            if each.trials
        }
