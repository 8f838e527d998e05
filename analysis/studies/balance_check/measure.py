"""Holds a game against its limits."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from analysis.lab.card_judging import judge_cards, judging_sizes
from analysis.lab.card_roles import RULED_OUT, SHOWN, claims_of
from analysis.lab.card_trial import OWN, USE, CardTrial
from analysis.lab.card_valuation import Request, value_cards
from analysis.lab.card_values import CardValue, RankedCard, rank_cards
from analysis.lab.experiment import Experiment, Plan
from analysis.stats.estimates import known_average
from analysis.stats.verdicts import discoveries
from analysis.studies.balance_check.limits import CardLimits, Limits, TableLimits
from analysis.studies.balance_check.results import FAIL, FAULT, PASS, UNSURE, Check
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY, Gauge
from analysis.studies.shared.probe import Probe, main_deals

USUAL_DEALS = 400  # for each card, shared among the player counts; the other sizes are multiples of it
SELF_PLAY, STRATEGIES = 8, 2
SECOND_LOOK = 4  # times the deals, for what the first leaves unsure


def measure(experiment: Experiment, limits: Limits) -> dict[Check, str]:
    return _against_numbers(experiment, limits) | _against_faults(experiment, limits.cards)


def _against_faults(experiment: Experiment, limits: CardLimits) -> dict[Check, str]:
    settings = experiment.settings
    cards = {
        CardTrial(table, settings.lineup(table), settings.seed): judged
        for table in settings.tables
        if (judged := [card for card in table.cards if not card.hired_by and card.id not in limits.exempt])
    }
    rulings = judge_cards(experiment, cards, judging_sizes(settings)) if limits.forbid and cards else []
    outcomes = {}
    for fault, ruling in product(dict.fromkeys(limits.forbid), rulings):
        if standing := ruling.decided.claims.get(fault):
            gauge, excess = (
                Gauge(FAULT, ruling.card.id, fault, label_of(ruling.card)),
                claims_of(ruling.decided.evidence)[fault],
            )
            check = Check(gauge, ruling.players, excess, (-math.inf, 0))
            outcomes[check] = {SHOWN: FAIL, RULED_OUT: PASS}.get(standing, UNSURE)
    return outcomes


def allowed_from_par(values: Sequence[CardValue], side: str, limit: float) -> tuple[float, float]:
    """A core card may be needed by all, and a price that players do not pay cannot make a card too weak."""
    if side == USE:
        return -limit, math.inf if values[0].card.is_core else limit
    built, bought = (
        known_average(value.experiments.in_play(value.card, way) for value in values).value
        for way in ("built", "bought")
    )
    return -math.inf if built > bought else -limit, limit


def _against_numbers(experiment: Experiment, limits: Limits) -> dict[Check, str]:
    settings = experiment.settings
    deals = main_deals(experiment, settings.tables[0], USUAL_DEALS)
    probes = [
        Probe(table, settings.lineup(table)[0], settings.seed, settings.adapt) for table in settings.tables
    ]
    _play_tables(experiment, limits, probes, deals)
    cards = _value_cards(experiment, limits, probes, deals, None)
    outcomes = _judged(limits, probes, cards)
    unsure = [check for check, outcome in outcomes.items() if outcome == UNSURE]
    if FAIL in outcomes.values() or not unsure or settings.deals:
        return outcomes
    counts = {check.players for check in unsure}
    ids = {check.gauge.subject for check in unsure if check.gauge.topic == CARD}
    open_probes = [probe for probe in probes if probe.table.players in counts]
    _play_tables(experiment, limits, open_probes, SECOND_LOOK * deals)
    again = _value_cards(experiment, limits, probes, SECOND_LOOK * deals, ids)
    return _judged(limits, probes, [*again, *(card for card in cards if card.card.id not in ids)])


def _play_tables(experiment: Experiment, limits: Limits, probes: Sequence[Probe], deals: int) -> None:
    plans: list[Plan] = []
    for probe in probes:
        own = limits.at(probe.table.players)
        if own.model_dump(exclude_none=True):
            plans.append(probe.plan(SELF_PLAY * deals, STRATEGIES * deals * (own.strategy_share is not None)))
    experiment.play_all({trial: wanted for plan in plans for trial, wanted in plan.items()})


def _card_limits(limits: Limits) -> dict[str, float]:
    sides = {OWN: limits.cards.to_own, USE: limits.cards.to_use}
    return {side: limit for side, limit in sides.items() if limit is not None}


def _value_cards(
    experiment: Experiment, limits: Limits, probes: Sequence[Probe], deals: int, only: set[str] | None
) -> list[RankedCard]:
    sides = list(_card_limits(limits))
    ids = {card.id for probe in probes for card in probe.table.cards} - set(limits.cards.exempt)
    ids = ids if only is None else only
    requests = [
        Request(probe.cards, cards, sides)
        for probe in probes
        if sides and (cards := [card for card in probe.table.cards if card.id in ids])
    ]
    each = experiment.settings.deals or deals // len(probes)
    return rank_cards(value_cards(experiment, requests, each, top_up=experiment.settings.deals is None))


def _judged(limits: Limits, probes: Sequence[Probe], cards: Sequence[RankedCard]) -> dict[Check, str]:
    checks = [check for probe in probes for check in table_checks(probe, limits.at(probe.table.players))]
    unit = probes[0].table.definition.score_unit
    checks += [
        Check(
            Gauge(CARD, card.card.id, side, label_of(card.card), unit, "+.1f"),
            None,
            card.sides[side].imbalance,
            allowed_from_par(card.values, side, limit),
        )
        for side, limit in _card_limits(limits).items()
        for card in cards
    ]
    return outcomes_of(checks)


def outcomes_of(checks: Sequence[Check]) -> dict[Check, str]:
    """Failures hold the false-discovery rate, or among many cards one would always fail by chance."""
    failed = discoveries({check: check.p_value for check in checks})
    return {check: FAIL if check in failed else PASS if check.is_within else UNSURE for check in checks}


def table_checks(probe: Probe, limits: TableLimits) -> Iterator[Check]:
    players, fewest, most = probe.table.players, limits.fewest_rounds, limits.most_rounds
    for gauge, reading in probe.readings().items() if probe.self_play.deals else ():
        if (gauge.topic, gauge.measure) == (GAME, "rounds") and (fewest, most) != (None, None):
            allowed = (-math.inf if fewest is None else fewest, math.inf if most is None else most)
        elif gauge.topic == SEAT and limits.seat_advantage is not None:
            allowed = (max(1 / players - limits.seat_advantage, 0), 1 / players + limits.seat_advantage)
        elif gauge.topic == STRATEGY and limits.strategy_share is not None:
            allowed = (-math.inf, limits.strategy_share)
        else:
            continue
        yield Check(gauge, players, reading.estimate, allowed)
