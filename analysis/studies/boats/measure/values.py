"""Each boat's experiments and its verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from analysis.lab.card_trial import CardTrial
from analysis.lab.experiment import Experiment
from analysis.lab.sizes import play_to_target
from analysis.lab.trial import Trial
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK, judge
from analysis.studies.boats.hires import Cargo, Hires, load_of
from analysis.studies.boats.measure.break_evens import (
    WIDE_REACH,
    find_break_evens,
    play_hires,
    play_lines,
    recentred,
)
from analysis.studies.boats.measure.sizes import Sizes
from analysis.studies.boats.names import EXPERT
from analysis.studies.boats.results import BAN, STAGES, TOLERANCE, BoatValue, Mend, RankedBoat, middle_table
from analysis.studies.shared.findings import severity
from analysis.studies.shared.retests import ROLLOUT, Retest, outcome_of
from sim.contract import Card
from sim.games.harbour.cards.codes import MAX_COST
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.table import Arm, Table
from sim.inputs.policy_files import strategy_names

NO_VERDICT = "none to test"
DECIDING_MARGIN = TOLERANCE / 5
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
    boats = _judged(boats)
    if not settings.policies:
        boats = _decided(experiment, boats, sizes.expert)
    return sorted(boats, key=lambda boat: severity(boat.verdict, boat.imbalance), reverse=True)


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


def _decided(experiment: Experiment, screened: Sequence[RankedBoat], deals: int) -> list[RankedBoat]:
    """`expert` plays each boat that the screen did not clear, with that bot in every seat."""
    doubtful = [
        boat
        for boat in screened
        if not boat.is_out_of_reach and any(value.verdict != FAIR for value in boat.values)
    ]
    values = [value for boat in doubtful for value in boat.values]
    tables = {
        hires: hires.among(experiment.settings.shipped(EXPERT, hires.table))
        for hires in dict.fromkeys(one.hires for one in values)
    }
    lines = {one: replace(recentred(one.break_even, WIDE_REACH), hires=tables[one.hires]) for one in values}
    play_to_target(
        partial(play_lines, experiment),
        dict.fromkeys(lines.values(), deals),
        lambda line: [line.value],
        experiment.settings.target_error,
    )
    played = [
        replace(boat, values=[replace(one, screened=one.verdict, expert=lines[one]) for one in boat.values])
        for boat in doubtful
    ]
    by_expert = [
        replace(boat, values=[replace(one, by_expert=True) for one in boat.values]) for boat in played
    ]
    decided = {
        boat.card: theirs if expert_decides(boat.imbalance, theirs.imbalance, theirs.verdict) else boat
        for boat, theirs in zip(played, _judged(by_expert), strict=True)
    }
    return [decided.get(boat.card, boat) for boat in screened]


def expert_decides(screened: Estimate, experts: Estimate, experts_verdict: str) -> bool:
    """Unless its games are too few to reach a verdict, to contradict the screen or to show a near thing."""
    gap = experts - screened
    return experts_verdict != TOO_CLOSE or abs(gap.value) > gap.margin or experts.margin <= DECIDING_MARGIN


def confirm_mends(experiment: Experiment, boats: Sequence[RankedBoat], sizes: Sizes) -> None:
    """Hires each faulty boat at its nearest fair value, with the bot that judged it."""
    fresh: dict[Hires, Hires] = {}
    tries = {}
    for boat in boats:
        fair = boat.averaged(lambda value: value.fair_value)
        has_fault = any(value.verdict in (TOO_STRONG, TOO_WEAK) for value in boat.values)
        if has_fault and fair.known and not boat.is_out_of_reach:
            for value in boat.values:
                hires = value.deciding.hires
                offer = replace(value.deciding.poorer, value=min(max(round(fair.value), 0), MAX_COST))
                tries[boat, value] = fresh.setdefault(hires, hires.led_by(hires.lineup[0])), offer
    play_hires(
        experiment,
        {hire: sizes.expert if value.by_expert else sizes.boats for (_, value), hire in tries.items()},
    )
    gaps = {
        key: hires.gain(offer) / key[1].deciding.points_per_dollar for key, (hires, offer) in tries.items()
    }
    for (boat, value), verdict in judge(gaps, TOLERANCE).items():
        boat.mends.append(Mend(value.players, tries[boat, value][1].value, gaps[boat, value], verdict))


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
    led = {
        (hires, name): hires.led_by(experiment.settings.shipped(name, hires.table)) for hires, name in seats
    }
    play_hires(
        experiment,
        {(led[boat.showcase.hires, name], boat.showcase.offer): n for (boat, name), n in cases.items()},
    )
    for boat, name in cases:
        value = boat.showcase
        imbalance = led[value.hires, name].gain(value.offer) / value.break_even.points_per_dollar
        outcome = NO_VERDICT if boat.verdict == TOO_CLOSE else outcome_of(boat.verdict, imbalance, TOLERANCE)
        boat.retests.append(Retest(boat.card.id, value.players, name, imbalance, outcome))
