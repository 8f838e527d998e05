"""Plays and judges the loan study."""

from collections.abc import Sequence

import polars as pl

from analysis.experiments.experiment import Experiment
from analysis.experiments.sizes import sizes_for
from analysis.stats.verdicts import TOO_STRONG
from analysis.studies.loans.habits import clearest, main_of
from analysis.studies.loans.measure.arguments import argument_findings, settle_arguments
from analysis.studies.loans.measure.costs import cost_findings, measure_costs
from analysis.studies.loans.measure.examples import example_games
from analysis.studies.loans.measure.ordinary_play import (
    ordinary_findings,
    ordinary_loans,
    slope_findings,
    slopes_of,
)
from analysis.studies.loans.measure.other_bots import retest_debt, retest_findings
from analysis.studies.loans.measure.repaying import repaying_findings, when_to_repay
from analysis.studies.loans.measure.seating import seat_habits
from analysis.studies.loans.measure.standings import judge_habits, standings_findings
from analysis.studies.loans.measure.sweeps import sweep_findings, sweep_terms
from analysis.studies.loans.results import DEBT, LOAN, LoanResults
from analysis.studies.loans.sizes import SIZES
from analysis.studies.shared.findings import Row, findings_frame


def measure(experiment: Experiment) -> LoanResults:
    """Later experiments add deals to shared trials, so the order here is part of the result."""
    sizes = sizes_for(experiment.settings, SIZES)
    situations, tuning = seat_habits(experiment, sizes)
    main, shown = main_of(situations), clearest(situations)
    costs = measure_costs(experiment, main, sizes.habits)
    repaying = when_to_repay(experiment, main, sizes.repaying)
    sweeps = sweep_terms(experiment, main, sizes.sweeps)
    arguments = settle_arguments(experiment, situations, sizes)
    standings = judge_habits(situations)
    retests = retest_debt(experiment, shown, standings.verdicts[DEBT, shown], sizes)
    slopes = {one: slopes_of(one) for one in main}
    ordinary = {one: ordinary_loans(one) for one in situations}
    rows = [
        *standings_findings(standings),
        *slope_findings(slopes),
        *cost_findings(costs),
        *repaying_findings(repaying),
        *sweep_findings(sweeps),
        *argument_findings(arguments),
        *ordinary_findings(ordinary),
        *retest_findings(shown, retests),
    ]
    ranking = [LOAN, *standings.habits] if costs.verdicts[None] == TOO_STRONG else [*standings.habits, LOAN]
    return LoanResults(
        experiment.settings,
        _ranked(rows, ranking),
        tuning,
        standings,
        costs,
        repaying,
        sweeps,
        arguments,
        shown,
        retests,
        slopes,
        ordinary,
        example_games(experiment, shown),
        experiment.games,
        experiment.unfinished,
        experiment.unfinished_note(),
    )


def _ranked(rows: Sequence[Row], ranking: Sequence[str]) -> pl.DataFrame:
    ranks = {subject: rank for rank, subject in enumerate(ranking, start=1)}
    frame = findings_frame(row | {"rank": ranks.get(row["subject"])} for row in rows)
    return frame.sort("rank", nulls_last=True, maintain_order=True)
