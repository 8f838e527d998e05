"""How much debt do players run up in ordinary games, and what does it cost them?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.lab import sizes
from analysis.lab.findings import Finding, Measure
from analysis.lab.metrics import described
from analysis.lab.questions import Lab, Question
from analysis.lab.tally import Recorded, Tally
from analysis.lab.trial import Trial
from analysis.report.exhibits import Chart, Grid, by_players
from analysis.stats.estimates import Estimate
from analysis.studies.loans.habits import LOAN_COUNTS, TAKEN
from analysis.studies.loans.terms import terms_of
from sim.games.table import Table
from sim.play.batch import Batch, Results
from sim.wording import counted

ORDINARY = "ordinary_play"
MOST_LOANS_GROUPED = 20

HELD = Measure("loans_held_in_round_{case}", "Loans held", "number", digits=1, is_description=True)
NEW = Measure("loans_in_round_{case}", "Loans taken in the round", "number", digits=1, is_description=True)
BORROWERS = Measure("borrower_share", "Players who take a loan", "share", is_description=True)
NET_COST = Measure("net_cost", "Net cost of the loans, in francs", "money", is_description=True)


@dataclass(frozen=True)
class Debt:
    taken: list[Finding]
    peak: Finding  # the most loans held, at any player count and round
    curve: Chart
    costs: Grid


def answer(lab: Lab) -> Debt:
    found = lab.keep(lab.settle(one for table in lab.tables for one in ordinary_questions(lab, table)))
    counts = [table.players for table in lab.tables]
    lines = {counted(count, "player"): _curve(found.where(HELD, players=count)) for count in counts}
    shown = BORROWERS, TAKEN, LOAN_COUNTS["loans_cancelled"], LOAN_COUNTS["interest_paid"], NET_COST
    return Debt(
        taken=found.where(TAKEN),
        peak=max(found.where(HELD), key=lambda one: one.value),
        curve=Chart("Debt over a game", lines, "Round", "Loans that a player holds", ",.1f"),
        costs=by_players("What debt costs", {one.label: found.where(one) for one in shown}, counts),
    )


def _curve(held: list[Finding]) -> dict[float, Estimate]:
    return {number: replace(one.estimate, bounds=(0, np.inf)) for number, one in enumerate(held, start=1)}


def ordinary_trial(lab: Lab, table: Table) -> Trial:
    lineup, seed = lab.settings.lineup(table), lab.settings.seed
    return lab.shared(Tally(table, lineup, seed, describe=_per_player, questions=_loans_held))


def ordinary_questions(lab: Lab, table: Table, size: sizes.Size = sizes.DEBT_IN_PLAY) -> Iterator[Question]:
    trial, terms = ordinary_trial(lab, table), terms_of(table)
    mean = {field: described(trial, field) for field in LOAN_COUNTS}
    paid = mean["interest_paid"] + mean["loans_repaid"] * terms.repay + mean["loans_left"] * terms.end_penalty
    yield from (Question(measure, ORDINARY, mean[field], size) for field, measure in LOAN_COUNTS.items())
    yield Question(BORROWERS, ORDINARY, described(trial, "borrowed", is_share=True), size)
    yield Question(NET_COST, ORDINARY, paid - mean["loans_taken"] * terms.receive, size)
    for number in range(1, table.packed_rules[0].rounds + 1):
        yield Question(NEW, ORDINARY, described(trial, "by_round", number - 1), size, case=number)
        yield Question(HELD, ORDINARY, described(trial, f"loans.{number}") / table.players, size, case=number)


def _loans_held(played: Recorded) -> list[pl.LazyFrame]:
    return [played.rounds().select("game", "loans", subject=pl.col("round").cast(pl.String))]


def _per_player(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    seats = results.seats[0]
    figures = {name: seats[name].astype(float) for name in ("score", *LOAN_COUNTS)}
    groups = seats["loans_taken"] == np.arange(MOST_LOANS_GROUPED + 1)[:, None, None]
    figures |= {"borrowed": ~groups[0], "group": groups, "group_score": groups * figures["score"]}
    figures["by_round"] = np.moveaxis(seats["loans_by_round"], 2, 0)
    for name in ("loans_taken", "loans_left"):
        figures |= {f"{name}_squared": figures[name] ** 2, f"{name}_by_score": figures[name] * seats["score"]}
    return {name: values.mean(axis=-1) for name, values in figures.items()}
