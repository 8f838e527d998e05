"""Plays every experiment of the study."""

from typing import cast

import polars as pl

from analysis.lab.card_trial import LEAD, OWN, USE
from analysis.lab.card_values import CardValue, Side
from analysis.lab.experiment import Experiment
from analysis.lab.sizes import sizes_for
from analysis.stats.estimates import Estimate
from analysis.studies.boats.measure.audit import audit_high_tide, hiring_findings
from analysis.studies.boats.measure.break_evens import hires_at
from analysis.studies.boats.measure.chart import chart_findings, play_chart
from analysis.studies.boats.measure.decks import redrawn_buildings
from analysis.studies.boats.measure.findings import boat_findings
from analysis.studies.boats.measure.over_decks import play_decks
from analysis.studies.boats.measure.seats import play_seats
from analysis.studies.boats.measure.sizes import SIZES
from analysis.studies.boats.measure.values import confirm_mends, play_stages, retest, value_boats
from analysis.studies.boats.results import BAN, TOLERANCE, Evidence, RankedBoat, leading_boats
from analysis.studies.shared.audit.measure import audit_findings
from analysis.studies.shared.example_games import example_games
from analysis.studies.shared.examples import EXTREME, TYPICAL, ExampleGame
from analysis.studies.shared.findings import findings_frame
from sim.games.harbour.cards.rulebook import HarbourRulebook


def measure(experiment: Experiment) -> tuple[pl.DataFrame, Evidence]:
    settings, sizes = experiment.settings, sizes_for(experiment.settings, SIZES)
    tables = [hires_at(experiment, table) for table in settings.tables]
    boats = value_boats(experiment, tables, sizes)
    confirm_mends(experiment, boats, sizes)
    play_stages(experiment, boats, sizes.timing)
    retest(experiment, boats, sizes)
    chart = {} if settings.only else play_chart(experiment, tables, sizes.chart)
    hiring, audit = ({}, None) if settings.only else audit_high_tide(experiment, sizes.audit)
    examples = [game for boat in leading_boats(boats) for game in _examples(experiment, boat)]
    rows = boat_findings(boats) + chart_findings(chart) + hiring_findings(hiring)
    rows += audit_findings(audit) if audit else []
    if not settings.only:
        rows += play_seats(experiment, sizes.audit) + play_decks(experiment, chart, sizes)
        rows += [] if settings.policies else play_seats(experiment, sizes.expert_seats, by_expert=True)
    redrawn = len(redrawn_buildings(cast(HarbourRulebook, settings.rulebook)))
    played = experiment.games, experiment.unfinished, experiment.unfinished_note()
    return findings_frame(rows), Evidence(settings, boats, redrawn, chart, hiring, audit, examples, *played)


def _examples(experiment: Experiment, boat: RankedBoat) -> list[ExampleGame]:
    """Games in which the seat spends the boat; if it never hires it, games in which it is given it."""
    one = boat.showcase
    sides = {USE: Side(one.experiments.loss(one.card, BAN, LEAD), Estimate.exact(0))}
    sides[OWN] = Side(one.experiments.worth(one.card, LEAD), Estimate.exact(0))
    value = CardValue(one.card, sides, TOLERANCE, one.experiments, {})
    sorts = (TYPICAL, EXTREME)
    return example_games(experiment, value, USE, sorts) or example_games(experiment, value, OWN, sorts)
