"""Plays forced hires, and searches for the value at which one breaks even."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from numpy.typing import NDArray

from analysis.lab.experiment import Experiment
from analysis.lab.sizes import play_to_target
from analysis.lab.trial import Trial
from analysis.stats.estimates import Estimate
from analysis.studies.boats.hires import (
    USUALLY,
    BreakEven,
    Cargo,
    Hires,
    Offer,
    evened,
    never_hiring,
    with_boats,
)
from sim.games.table import Table
from sim.play.batch import Batch, Results

LENGTH_DEALS = 200
PILOT_SHARE, FEWEST_PILOT_DEALS = 1 / 6, 24
FIRST_GUESS = 2  # dollars more than the number of goods
# Dollars either side of the guess. A wide reach gives a steadier slope, and a narrow one a straighter line.
WIDE_REACH, NARROW_REACH, DEALS_FOR_NARROW = 2, 1, 10_000
MOST_TOP_UP = 8  # times the deals, for a cargo that is seldom in stock

Case = tuple[Hires, Cargo]


def hires_at(experiment: Experiment, table: Table) -> Hires:
    bare, seed = with_boats(table, {}), experiment.settings.fresh_seed("hires")
    lineup = tuple(never_hiring(policy, table) for policy in experiment.settings.lineup(table))
    trial = experiment.play(Trial(bare, lineup, seed, measure=_rounds), LENGTH_DEALS)
    return Hires(table, lineup, seed, trial.level("rounds").value)


def _rounds(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    return {"rounds": results.games["rounds"]}


def play_hires(experiment: Experiment, deals: Mapping[tuple[Hires, Offer], int]) -> None:
    by_table: dict[Hires, dict[Offer, int]] = {}
    for (hires, offer), count in deals.items():
        by_table.setdefault(hires, {})[offer] = count
    plans = [hires.plan(offers) for hires, offers in by_table.items()]
    experiment.play_all({trial: arms for plan in plans for trial, arms in plan.items()})


def find_break_evens(
    experiment: Experiment,
    cases: Iterable[Case],
    deals: int,
    target_error: float | None = None,
) -> dict[Case, BreakEven]:
    """A pilot finds the neighbourhood, so that the line is read between its two points."""

    play = partial(play_lines, experiment)

    def piloted(cargoes: Mapping[Case, Cargo]) -> dict[Case, BreakEven]:
        found = {
            case: BreakEven.around(case[0], cargo, sum(cargo[0]) + FIRST_GUESS, WIDE_REACH)
            for case, cargo in cargoes.items()
        }
        play(dict.fromkeys(found.values(), min(deals, max(round(PILOT_SHARE * deals), FEWEST_PILOT_DEALS))))
        return found

    pilots = piloted({case: case[1] for case in cases})
    seldom = {case: pilot.poorer for case, pilot in pilots.items() if pilot.chance.value < USUALLY}
    pilots |= piloted({case: evened(case[1]) for case in seldom})
    reach = NARROW_REACH if deals >= DEALS_FOR_NARROW else WIDE_REACH
    lines = {
        case: replace(recentred(pilot, reach), seldom=seldom.get(case)) for case, pilot in pilots.items()
    }
    wanted = {lines[case]: deals * _top_up(pilot.chance) for case, pilot in pilots.items()}
    play_to_target(play, wanted, lambda line: [line.value], target_error)
    return lines


def play_lines(experiment: Experiment, deals: Mapping[BreakEven, int]) -> None:
    ends: dict[tuple[Hires, Offer], int] = {}
    for line, count in deals.items():
        for offer in (line.poorer, line.richer):
            ends[line.hires, offer] = max(count, ends.get((line.hires, offer), 0))
    play_hires(experiment, ends)


def recentred(pilot: BreakEven, reach: int) -> BreakEven:
    middle = (pilot.poorer.value + pilot.richer.value) / 2
    guess = pilot.value.value if pilot.value.margin < WIDE_REACH else middle
    return BreakEven.around(pilot.hires, pilot.poorer.cargo, guess, reach)


def _top_up(chance: Estimate) -> int:
    """In doublings, so that cargoes share stretches of deals."""
    seldom = 1 / max(chance.value if chance.known else 1, 1 / MOST_TOP_UP)
    return int(2 ** math.floor(math.log2(seldom)))
