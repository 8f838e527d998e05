"""The measures of a boat at one table: their names in `findings.csv`, and how each is worked out."""

import math
from collections.abc import Callable
from dataclasses import replace

from analysis.lab.card_trial import LEAD
from analysis.stats.estimates import Estimate
from analysis.studies.boats.results import BAN, STAGES, BoatValue, RankedBoat, middle_table
from sim.games.table import Arm

Measure = Callable[[BoatValue], Estimate]


def _gift(field: str) -> Measure:
    return lambda value: value.experiments.worth(value.card, field)


def _ban(field: str) -> Measure:
    return lambda value: value.experiments.loss(value.card, BAN, field)


def _removal(field: str) -> Measure:
    return lambda value: value.experiments.trial.effect(Arm("remove", value.card.id), field)


def _in_play(figure: str, per: str = "appeared") -> Measure:
    return lambda value: value.experiments.in_play(value.card, figure, per)


WITH_VERDICT: dict[str, Measure] = {
    "worth": _gift("score"),
    "win_share": _gift("win"),
    "fair_value": lambda value: value.fair_value,
    "imbalance": lambda value: value.imbalance,
}
EXPERIMENTS: dict[str, Measure] = {
    "gift_lead": _gift(LEAD),
    "hire_lead": lambda value: value.hires.gain(value.offer),
    "hire_win_share": lambda value: value.hires.gain(value.offer, "win"),
    "ban_worth": _ban("score"),
    "ban_lead": _ban(LEAD),
    "ban_win_share": _ban("win"),
    "removal_score_change": _removal("table_score"),
    "removal_rounds_change": _removal("rounds"),
}
DESCRIPTIONS: dict[str, Measure] = {
    "hired_share": _in_play("bought"),
    "first_hired_round": _in_play("gained_round", per="gained"),
    "uses": _in_play("uses"),
    "payout": _in_play("payout"),
    "cargo_in_stock_share": lambda value: value.break_even.chance,
}


def _possible(name: str, measure: Measure) -> Measure:
    """Cuts the interval to what the figure can be, which a few deals would overstep."""
    if name.endswith("win_share"):
        return lambda value: replace(measure(value), bounds=(-1, 1))
    if name in DESCRIPTIONS and not name.endswith("share"):
        return lambda value: replace(measure(value), bounds=(0, math.inf))
    return measure


MEASURES = {name: _possible(name, one) for name, one in (WITH_VERDICT | EXPERIMENTS | DESCRIPTIONS).items()}


def averaged(boat: RankedBoat, measure: str) -> Estimate:
    return boat.averaged(MEASURES[measure])


def gain_by_stage(boat: RankedBoat) -> dict[str, Estimate]:
    value = middle_table(boat)
    return {name: value.hires.gain(replace(value.offer, stage=stage)) for name, stage in STAGES.items()}
