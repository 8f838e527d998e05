"""Plays and judges the loan study."""

from collections.abc import Sequence

import polars as pl

from analysis.lab.experiment import Experiment
from analysis.lab.sizes import sizes_for
from analysis.studies.loans.habits import clearest, main_of
from analysis.studies.loans.measure.arguments import argument_findings, settle_arguments
from analysis.studies.loans.measure.costs import cost_findings, measure_costs
from analysis.studies.loans.measure.cures import cure_findings, try_cures
from analysis.studies.loans.measure.deciding import seat_deciding_bot
from analysis.studies.loans.measure.examples import example_games
from analysis.studies.loans.measure.ordinary_play import (
    ordinary_findings,
    ordinary_loans,
    slope_findings,
    slopes_of,
)
from analysis.studies.loans.measure.other_bots import retest_debt, retest_findings
from analysis.studies.loans.measure.repaying import repaying_findings, when_to_repay
from analysis.studies.loans.measure.seating import play_habits, seat_habits
from analysis.studies.loans.measure.standings import judge_habits, standings_findings
from analysis.studies.loans.measure.sweeps import sweep_findings, sweep_terms
from analysis.studies.loans.results import DEBT, LOAN, SCREENED, LoanResults
from analysis.studies.loans.sizes import SIZES
from analysis.studies.shared.findings import Row, findings_frame


def measure(experiment: Experiment) -> LoanResults:
    """Later experiments add deals to shared trials, so the order here is part of the result."""
    settings = experiment.settings
    sizes = sizes_for(settings, SIZES)
    screened, tuning = seat_habits(experiment, sizes)
    main = main_of(screened)
    deciding = seat_deciding_bot(experiment, main)
    play_habits(experiment, screened, sizes.habits)
    play_habits(
        experiment, deciding, sizes.habits if settings.deals or settings.target_error else sizes.deciding
    )
    by_bot = [situations for situations in (deciding, screened) if situations]
    decided = main_of(by_bot[0])

    costs = measure_costs(experiment, main, sizes.habits)
    sweeps = sweep_terms(experiment, main, sizes.sweeps)
    arguments = settle_arguments(experiment, screened, sizes)
    repaying = [when_to_repay(experiment, main_of(situations)) for situations in by_bot]
    standings = [judge_habits(situations) for situations in by_bot]
    cures = try_cures(experiment, standings[0], sweeps)
    retested = clearest(screened)
    retests = retest_debt(experiment, retested, standings[-1].verdicts[DEBT, retested], sizes)
    slopes = {one: slopes_of(one) for one in decided}
    ordinary = {one: ordinary_loans(one) for one in (*decided, *(one for one in screened if not one.is_main))}
    rows = [
        *(row for one in standings for row in standings_findings(one)),
        *slope_findings(slopes),
        *cost_findings(costs),
        *(row for one in repaying for row in repaying_findings(one)),
        *cure_findings(cures),
        *sweep_findings(sweeps),
        *argument_findings(arguments),
        *ordinary_findings(ordinary),
        *retest_findings(retested, retests),
    ]
    habits = standings[0].habits
    return LoanResults(
        settings,
        _ranked(_named_apart(rows), [LOAN, *habits] if costs.is_faulty else [*habits, LOAN]),
        tuning,
        standings,
        costs,
        repaying,
        sweeps,
        cures,
        arguments,
        retested,
        retests,
        slopes,
        ordinary,
        example_games(experiment, clearest(decided)),
        experiment.games,
        experiment.unfinished,
        experiment.unfinished_note(),
    )


def _named_apart(rows: Sequence[Row]) -> list[Row]:
    """Of what both bots measured, the deciding bot's row comes first and keeps the plain name."""
    seen, named = set(), []
    for row in rows:
        key = row["subject"], row["players"], row["measure"]
        named.append(row | {"measure": row["measure"] + SCREENED} if key in seen else row)
        seen.add(key)
    return named


def _ranked(rows: Sequence[Row], ranking: Sequence[str]) -> pl.DataFrame:
    ranks = {subject: rank for rank, subject in enumerate(ranking, start=1)}
    frame = findings_frame(row | {"rank": ranks.get(row["subject"])} for row in rows)
    return frame.sort("rank", nulls_last=True, maintain_order=True)
