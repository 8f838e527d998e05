"""Holds a game against its limits."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analysis.experiments.card_trial import OWN, USE
from analysis.experiments.card_valuation import Request, value_cards
from analysis.experiments.card_values import RankedCard, rank_cards
from analysis.experiments.experiment import Experiment, Plan
from analysis.report.cells import shown
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import discoveries
from analysis.studies.balance_check.limits import Limits, TableLimits
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.change_phrases import SIDE_WORDS
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.phrases import amount
from analysis.studies.shared.probe import SEAT, STRATEGY, Probe, main_deals

PASS, FAIL, UNSURE = "ok", "FAIL", "unsure"
USUAL_DEALS = 400  # for each card, shared among the player counts; the other sizes are multiples of it
SELF_PLAY, STRATEGIES = 8, 2
SECOND_LOOK = 4  # times the deals, for what the first leaves unsure


@dataclass(frozen=True, eq=False)
class Check:
    rule: str  # such as "Seat advantage with 4 players"
    subject: str
    estimate: Estimate
    allowed: tuple[float, float]
    format: str
    source: Probe | RankedCard

    @property
    def excess(self) -> float:
        """How far it is outside what is allowed; negative inside."""
        low, high = self.allowed
        return max(low - self.estimate.value, self.estimate.value - high) if self.estimate.known else math.inf

    @property
    def is_within(self) -> bool:
        return (
            self.estimate.known
            and self.allowed[0] <= self.estimate.low
            and self.estimate.high <= self.allowed[1]
        )

    @property
    def p_value(self) -> float:
        low, high = self.allowed
        beyond = self.estimate - (high if self.estimate.value > high else low)
        return beyond.p_value() if self.estimate.known and self.excess > 0 else 1.0

    def sentence(self) -> str:
        low, high = (shown(end, self.format) if math.isfinite(end) else "" for end in self.allowed)
        allowed = f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"
        figure = (
            amount(self.estimate, spec=self.format)
            if self.estimate.known
            else "was too seldom seen to measure"
        )
        return f"{self.rule}: {self.subject} {figure}; allowed: {allowed}."


def run_checks(experiment: Experiment, limits: Limits) -> dict[Check, str]:
    settings = experiment.settings
    deals = main_deals(experiment, settings.tables[0], USUAL_DEALS)
    probes = [Probe(table, settings.lineup(table)[0], settings.seed) for table in settings.tables]
    _play_tables(experiment, limits, probes, deals)
    cards = _value_cards(experiment, limits, probes, deals, None)
    outcomes = _judged(limits, probes, cards)
    unsure = {check.source for check, outcome in outcomes.items() if outcome == UNSURE}
    if FAIL in outcomes.values() or not unsure or settings.deals:
        return outcomes
    _play_tables(experiment, limits, [probe for probe in probes if probe in unsure], SECOND_LOOK * deals)
    again = _value_cards(
        experiment, limits, probes, SECOND_LOOK * deals, [card for card in cards if card in unsure]
    )
    return _judged(limits, probes, [*again, *(card for card in cards if card not in unsure)])


def has_failed(limits: Limits, outcomes: dict[Check, str]) -> bool:
    return FAIL in outcomes.values() or (limits.fail_if_unsure and UNSURE in outcomes.values())


def account(limits: Limits, outcomes: dict[Check, str]) -> Iterator[str]:
    """Every check that did not pass; for a rule that all pass, the one nearest to its limit."""
    for rule in dict.fromkeys(check.rule for check in outcomes):
        checks = sorted((check for check in outcomes if check.rule == rule), key=lambda check: -check.excess)
        for check in [check for check in checks if outcomes[check] != PASS] or checks[:1]:
            yield f"{outcomes[check]:<7}{check.sentence()}"
    failed, unsure = (list(outcomes.values()).count(outcome) for outcome in (FAIL, UNSURE))
    outcome = "Failed" if has_failed(limits, outcomes) else "Nothing failed" if unsure else "Passed"
    yield (
        f"{outcome}. Of {counted(len(outcomes), 'figure')}: "
        f"{len(outcomes) - failed - unsure} within the limits, {failed} outside, {unsure} too close to call."
        + " More --deals, or --depth full, may settle those."
        * bool(unsure)
    )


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
    experiment: Experiment,
    limits: Limits,
    probes: Sequence[Probe],
    deals: int,
    only: Sequence[RankedCard] | None,
) -> list[RankedCard]:
    sides = list(_card_limits(limits))
    ids = {card.id for probe in probes for card in probe.table.cards} - set(limits.cards.exempt)
    ids = ids if only is None else {ranked.card.id for ranked in only}
    requests = [
        Request(probe.cards, cards, sides)
        for probe in probes
        if sides and (cards := [card for card in probe.table.cards if card.id in ids])
    ]
    each = experiment.settings.deals or deals // len(probes)
    return rank_cards(value_cards(experiment, requests, each, top_up=experiment.settings.deals is None))


def _judged(limits: Limits, probes: Sequence[Probe], cards: Sequence[RankedCard]) -> dict[Check, str]:
    """Failures hold the false-discovery rate, or among many cards one would always fail by chance."""
    checks = [check for probe in probes for check in _table_checks(probe, limits.at(probe.table.players))]
    unit = probes[0].table.definition.score_unit
    checks += [
        Check(
            f"Distance from par {SIDE_WORDS[side]}, in {unit}",
            f"{label_of(card.card)} [{card.card.id}]",
            card.sides[side].imbalance,
            (-limit, limit),
            "+.1f",
            card,
        )
        for side, limit in _card_limits(limits).items()
        for card in cards
    ]
    failed = discoveries({check: check.p_value for check in checks})
    return {check: FAIL if check in failed else PASS if check.is_within else UNSURE for check in checks}


def _table_checks(probe: Probe, limits: TableLimits) -> Iterator[Check]:
    players, fewest, most = probe.table.players, limits.fewest_rounds, limits.most_rounds
    where, readings = with_players([players]), probe.readings() if probe.self_play.deals else {}
    if fewest is not None or most is not None:
        allowed = (-math.inf if fewest is None else fewest, math.inf if most is None else most)
        length = probe.self_play.described("rounds")
        yield Check(f"Game length {where}, in rounds", "the average is", length, allowed, ".1f", probe)
    for gauge, reading in readings.items():
        if gauge.topic == SEAT and limits.seat_advantage is not None:
            allowed = (max(1 / players - limits.seat_advantage, 0), 1 / players + limits.seat_advantage)
            rule, subject = f"Seat advantage {where}", f"the {gauge.label.lower()} wins"
        elif gauge.topic == STRATEGY and limits.strategy_share is not None:
            allowed = (-math.inf, limits.strategy_share)
            rule, subject = f"Strongest strategy {where}", f"{gauge.label.lower()} wins"
        else:
            continue
        yield Check(rule, subject, reading.estimate, allowed, ".1%", probe)
