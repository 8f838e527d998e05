"""Each boat's experiments and its verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from analysis.experiments.card_trial import CardTrial
from analysis.experiments.experiment import Experiment
from analysis.experiments.sizes import play_to_target
from analysis.experiments.trial import Trial
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import TOO_CLOSE, TOO_WEAK, judge
from analysis.studies.boats.hires import Cargo, Hires, load_of
from analysis.studies.boats.measure.break_evens import find_break_evens, play_hires
from analysis.studies.boats.measure.sizes import Sizes
from analysis.studies.boats.results import BAN, STAGES, TOLERANCE, BoatValue, RankedBoat, middle_table
from analysis.studies.shared.findings import severity
from analysis.studies.shared.retests import ROLLOUT, Retest, outcome_of
from sim.contract import Card
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy, strategy_names

NO_VERDICT = "none to test"
ROLLOUT_BOATS = {"quick": 1, "full": 3}


def boats_of(table: Table) -> list[Card]:
    return [card for card in table.cards if card.table == "boats"]


def value_boats(experiment: Experiment, tables: Sequence[Hires], sizes: Sizes) -> list[RankedBoat]:
    """Gravest first."""
    settings = experiment.settings
    cards = [card for card in boats_of(tables[0].table) if card.id in (settings.only or [card.id])]
    cargoes = {card: _cargo(tables[0].table, card) for card in cards}
    cases = [(hires, cargo) for hires in tables for cargo in cargoes.values()]
    lines = find_break_evens(experiment, cases, sizes.boats, settings.target_error)
    trials = {hires: CardTrial(hires.table, settings.lineup(hires.table), settings.seed) for hires in tables}
    boats = [
        RankedBoat(card, [BoatValue(card, trials[hires], lines[hires, cargo]) for hires in tables])
        for card, cargo in cargoes.items()
    ]
    values = [value for boat in boats for value in boat.values]
    play_hires(experiment, {(value.hires, value.offer): sizes.boats for value in values})
    _play_gifts_and_bans(experiment, values, sizes.boats)
    return sorted(_judged(boats), key=lambda boat: severity(boat.verdict, boat.imbalance), reverse=True)


def _cargo(table: Table, card: Card) -> Cargo:
    return (load_of(cast(HarbourRulebook, table.rulebook).boats[card.id]),)


def _play_gifts_and_bans(experiment: Experiment, values: Sequence[BoatValue], deals: int) -> None:
    def play(wanted: Mapping[BoatValue, int]) -> None:
        plan: dict[Trial, dict[Arm | None, int]] = {}
        for value, count in wanted.items():
            arms = [Arm(kind, value.card.id) for kind in ("gift", BAN, "remove")]
            plan.setdefault(value.experiments.trial, {}).update(dict.fromkeys(arms, count))
        experiment.play_all(plan)

    def estimates(value: BoatValue) -> list[Estimate]:
        return [value.experiments.worth(value.card), value.experiments.loss(value.card, BAN)]

    play_to_target(play, dict.fromkeys(values, deals), estimates, experiment.settings.target_error)


def _judged(boats: Sequence[RankedBoat]) -> list[RankedBoat]:
    tested: list[RankedBoat | BoatValue] = [*boats, *(value for boat in boats for value in boat.values)]
    verdicts = judge({one: one.imbalance for one in tested}, TOLERANCE)
    verdicts |= {one: TOO_WEAK for one in tested if one.is_out_of_reach}
    return [
        RankedBoat(boat.card, [replace(one, verdict=verdicts[one]) for one in boat.values], verdicts[boat])
        for boat in boats
    ]


def play_stages(experiment: Experiment, boats: Sequence[RankedBoat], deals: int) -> None:
    values = [middle_table(boat) for boat in boats]
    offers = [
        (value.hires, replace(value.offer, stage=stage)) for value in values for stage in STAGES.values()
    ]
    play_hires(experiment, dict.fromkeys(offers, deals))


def retest(experiment: Experiment, boats: Sequence[RankedBoat], sizes: Sizes) -> None:
    """One hire at the printed value by another bot, turned into dollars at the main experiment's rate."""
    measured = [boat for boat in boats if boat.showcase.imbalance.known]
    top = [boat for boat in measured if boat.is_faulty or experiment.settings.depth == "full"]
    names = strategy_names(boats[0].showcase.hires.table)
    cases = {(boat, name): sizes.strategies for boat in measured for name in names}
    cases |= {(boat, ROLLOUT): sizes.rollout for boat in top[: ROLLOUT_BOATS[experiment.settings.depth]]}
    seats = {(boat.showcase.hires, name) for boat, name in cases}
    led = {(hires, name): hires.led_by(load_policy(name, hires.table)) for hires, name in seats}
    play_hires(
        experiment,
        {(led[boat.showcase.hires, name], boat.showcase.offer): n for (boat, name), n in cases.items()},
    )
    for boat, name in cases:
        value = boat.showcase
        imbalance = led[value.hires, name].gain(value.offer) / value.break_even.points_per_dollar
        outcome = NO_VERDICT if boat.verdict == TOO_CLOSE else outcome_of(boat.verdict, imbalance, TOLERANCE)
        boat.retests.append(Retest(boat.card.id, value.players, name, imbalance, outcome))
