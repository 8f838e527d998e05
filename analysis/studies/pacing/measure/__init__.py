"""Plays the recorded games of the pacing study, and turns their sums into findings."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.lab.sizes import play_to_target, sizes_for
from analysis.lab.tally import Recorded, Tally
from analysis.lab.trial import BASELINE
from analysis.stats.estimates import Estimate
from analysis.studies.pacing.measure.lead import judges_of, lead_findings, lead_questions
from analysis.studies.pacing.measure.seats import seat_findings, seat_questions
from analysis.studies.pacing.results import HALF_TIME, STAGES, PacingResults, stage_subject
from analysis.studies.shared.findings import findings_frame
from sim.bots.network import Network
from sim.games.table import Table
from sim.inputs.policy_files import load_policy


@dataclass(frozen=True)
class Sizes:
    deals: int  # at each player count; each is one game


SIZES = {
    "quick": Sizes(400),
    "full": Sizes(4000),
    ("harbour", "quick"): Sizes(1000),
    ("harbour", "full"): Sizes(10_000),
}


def measure(experiment: Experiment) -> PacingResults:
    settings = experiment.settings
    tallies = [_tally(settings, table) for table in settings.tables]
    play_to_target(
        lambda deals: experiment.play_all({tally: {BASELINE: count} for tally, count in deals.items()}),
        dict.fromkeys(tallies, sizes_for(settings, SIZES).deals),
        _main_figures,
        settings.target_error,
    )
    return PacingResults(
        settings,
        findings_frame([*lead_findings(tallies), *seat_findings(tallies)]),
        tallies[0].lineup[0].name,
        experiment.games,
        experiment.unfinished,
        experiment.unfinished_note(),
    )


def _tally(settings: Settings, table: Table) -> Tally:
    """A bot that has a network is judged by its own."""
    lineup, judge = settings.lineup(table), None
    if table.players > 1 and table.definition.heuristic.expert:
        judge = lineup[0].network or _expert_network(settings, table)
    return Tally(table, lineup, settings.seed, questions=pacing_questions, judge=judge)


def _expert_network(settings: Settings, table: Table) -> Network | None:
    """The shipped one, where a bot without any has won the play-off."""
    return settings.shipped("expert", table).network or load_policy("expert", table).network


def pacing_questions(recorded: Recorded) -> Iterator[pl.LazyFrame]:
    seats, batch = recorded.seats(), recorded.batch
    yield from lead_questions(recorded.rounds(), seats, judges_of(batch.table.players, batch.judge))
    yield from seat_questions(recorded.moves(), seats, recorded.table.definition.holdings)


def _main_figures(tally: Tally) -> list[Estimate]:
    """The half-time leader's wins in 100 games, or alone the final score."""
    return [
        100 * tally.per_game(f"leader_wins_by_{judge}", stage_subject(HALF_TIME), is_share=True)
        for judge in judges_of(tally.table.players, tally.judge)
    ] or [tally.per_game("mean_score", stage_subject(STAGES[-1]))]
