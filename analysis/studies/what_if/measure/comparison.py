"""Plays both sets of rules and pairs their figures."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from analysis.lab.card_valuation import Request, value_cards
from analysis.lab.experiment import Experiment
from analysis.lab.settings import MIN_DEALS
from analysis.lab.trial import BASELINE
from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.balance_check.limits import Limits
from analysis.studies.balance_check.results import UNSURE
from analysis.studies.shared.card_lookup import card_at, label_of
from analysis.studies.shared.card_rulings import judged_cards
from analysis.studies.shared.gauges import (
    CARD,
    MATTERING_COUNT,
    MATTERING_COUNT_SHARE,
    MATTERING_GAIN_SHARE,
    MATTERING_WIN_SHARE,
    STRATEGY,
    Gauge,
    Reading,
)
from analysis.studies.shared.judged_cards import JudgedCard
from analysis.studies.shared.probe import Probe, main_deals, play_probes
from analysis.studies.shared.retuning import retunings
from analysis.studies.shared.shifts import Shift, judged, shifts_between
from analysis.studies.shared.tunings import Tuning
from analysis.studies.what_if.measure.limits import held_to_limits
from analysis.studies.what_if.results import Comparison
from sim.bots.policy import Policy
from sim.contract import Card, Rulebook
from sim.games.table import Arm, Table
from sim.inputs.changes import Change, changes_between

USUAL_DEALS = 1600  # for a changed card; the other sizes are multiples of it
SELF_PLAY, STRATEGIES, OTHER_CARDS = 3, 1, 1 / 8
# Beyond this many changed cards, they share the deals, down to a floor.
CARDS_AT_FULL_SIZE, LEAST_CARD_SHARE = 2, 1 / 4
FEW_CARDS_SCALE = 3  # and up to it, a building gets so many times the building study's deals
SECOND_LOOK = 4  # times the games
LABEL_KEYS = ("name", "provenance", "stand_in")  # a change to these leaves a card as it plays

PlayKey = tuple[object, ...]


@dataclass
class Played:
    """What the variants of one what-if have in common is played once. Keyed by the rules and the bot."""

    probes: dict[PlayKey, Probe] = field(default_factory=dict)
    tunings: dict[PlayKey, Tuning] = field(default_factory=dict)


class Comparer:
    """One variant against the rules before."""

    def __init__(
        self, experiment: Experiment, before: Rulebook, after: Rulebook, limits: Limits | None, played: Played
    ) -> None:
        self.experiment = experiment
        self.changes = changes_between(before, after)
        counts = [table.players for table in experiment.settings.tables]
        self.pairs = [(Table(before, players), Table(after, players)) for players in counts]
        self.differing = [(old, new) for old, new in self.pairs if _play_key(old) != _play_key(new)]
        self.deals = main_deals(experiment, self.pairs[0][0], USUAL_DEALS)
        self.tunings: dict[Table, Tuning] = {}
        self._limits, self._played = limits, played
        self._probes: dict[PlayKey, Probe] = {}
        self._judged: dict[tuple[Probe, ...], list[JudgedCard]] = {}

    def compare(self, tune: bool | None) -> tuple[Comparison, Comparison | None]:
        """With the usual bots, and with those that have adapted if that is a comparison of its own."""
        settings, tables = self.experiment.settings, [table for pair in self.pairs for table in pair]
        for pair in self.differing:
            self.tunings |= retunings(self.experiment, pair, tune)
        if not self.tunings:
            return self._compare({table: settings.lineup(table)[0] for table in tables}), None
        self._played.tunings |= {_play_key(table): tuning for table, tuning in self.tunings.items()}
        usual = {table: settings.policy(table) for table in tables}
        adapted = {table: tuning.bot for table, tuning in self.tunings.items()}
        return self._compare(usual), self._compare(usual | adapted)

    def _compare(self, bots: Mapping[Table, Policy]) -> Comparison:
        probes = {table: self._probe(table, bot) for table, bot in bots.items()}
        play_probes(self.experiment, list(probes.values()), SELF_PLAY * self.deals, STRATEGIES * self.deals)
        if self.experiment.settings.deals is None:
            for pair in self.differing:
                self._look_again(*(probes[table] for table in pair))
        before, after = self._value_changed_cards(probes)
        self._play_other_cards([probes[table] for pair in self.differing for table in pair])
        labels = {card.id: label_of(card) for pair in self.pairs for table in pair for card in table.cards}
        changed = {one.value.card.id for one in (*before, *after)}
        shifts: list[Shift] = []
        for pair in self.pairs:
            old, new = (_readings(probes[table], labels, changed) for table in pair)
            shifts += shifts_between(old, new, pair[0].players)
        checks = [
            held_to_limits(self._limits, [probes[pair[side]] for pair in self.pairs], cards)
            for side, cards in enumerate((before, after))
        ]
        return Comparison(before, after, judged(shifts), *checks)

    def _look_again(self, old: Probe, new: Probe) -> None:
        """At a strategy that seems to pass its limit. Its trials are new, as variants share the first."""
        for check, outcome in held_to_limits(self._limits, [new], []).items():
            name = check.gauge.subject
            if check.gauge.topic == STRATEGY and outcome == UNSURE and check.excess > 0:
                for probe in (old, new):
                    probe.strategies = probe.strategies | {name: replace(probe.strategies[name])}
                deals = SECOND_LOOK * STRATEGIES * self.deals // new.table.players
                self.experiment.play_each([old.strategies[name], new.strategies[name]], deals)

    def _probe(self, table: Table, bot: Policy) -> Probe:
        """Each variant has card trials of its own, as a card needs the same deals on both sides."""
        key = (_play_key(table), bot.play_key)
        if key not in self._probes:
            probe = self._probes[key] = Probe(table, bot, self.experiment.settings.seed)
            first = self._played.probes.setdefault(key, probe)
            probe.self_play, probe.strategies = first.self_play, first.strategies
        return self._probes[key]

    def _value_changed_cards(self, probes: Mapping[Table, Probe]) -> list[list[JudgedCard]]:
        changed = {pair: _changed_ids(*pair, self.changes) for pair in self.differing}
        most, deals = max(map(len, changed.values()), default=0), self.deals
        if self.experiment.settings.deals is None and most > CARDS_AT_FULL_SIZE:
            deals = round(deals * max(CARDS_AT_FULL_SIZE / most, LEAST_CARD_SHARE))
        sides = []
        for side in range(2):
            requests = [
                Request(probes[pair[side]].cards, cards)
                for pair, ids in changed.items()
                if (cards := [card for card in pair[side].cards if card.id in ids])
            ]
            # A side whose bots have not changed is not judged again.
            if (key := tuple(probes[pair[side]] for pair in changed)) not in self._judged:
                values = value_cards(
                    self.experiment, requests, deals, top_up=self.experiment.settings.deals is None
                )
                scale = FEW_CARDS_SCALE if most <= CARDS_AT_FULL_SIZE else 1
                self._judged[key] = judged_cards(self.experiment, values, scale)
            sides.append(self._judged[key])
        return sides

    def _play_other_cards(self, probes: Sequence[Probe]) -> None:
        gifts = max(round(OTHER_CARDS * self.deals), MIN_DEALS)
        self.experiment.play_all(
            {
                probe.cards.trial: {BASELINE: self.deals}
                | {Arm("gift", card.id): gifts for card in probe.table.cards}
                for probe in probes
            }
        )


def _play_key(table: Table) -> tuple[int, bytes]:
    return table.players, table.packed_rules.tobytes()


def _changed_ids(before: Table, after: Table, changes: Sequence[Change]) -> set[str]:
    """Edited cards, and those that a rule or an option alters, brings in or takes out."""

    def face(card: Card | None) -> tuple[int | None, int, str] | None:
        return (card.cost, card.value, card.text) if card else None

    edited = {(change.table, change.card) for change in changes if change.key not in LABEL_KEYS}
    return {
        card.id
        for card in [*before.cards, *after.cards]
        if (card.table, card.id) in edited or face(card_at(before, card.id)) != face(card_at(after, card.id))
    }


def _readings(probe: Probe, labels: Mapping[str, str], changed: Collection[str]) -> dict[Gauge, Reading]:
    readings = probe.readings()
    if probe.cards.trial.deals:
        for card in probe.table.cards:
            readings |= _card_readings(probe, card, labels[card.id], card.id in changed)
    return readings


def _card_readings(probe: Probe, card: Card, label: str, changed: bool) -> Iterator[tuple[Gauge, Reading]]:
    trial, unit = probe.cards, probe.table.definition.score_unit
    mattering_score = MATTERING_SHARE * abs(probe.self_play.described("mean_score").value)
    uses = replace(trial.in_play(card, "uses"), bounds=(0, math.inf))
    yield Gauge(CARD, card.id, "worth", label, unit), Reading(trial.worth(card), mattering_score)
    yield (
        Gauge(CARD, card.id, "uses", label, format=".2f"),
        Reading(uses, max(MATTERING_COUNT_SHARE * uses.value, MATTERING_COUNT)),
    )
    yield (
        Gauge(CARD, card.id, "gained_share", label, format=".0%"),
        Reading(trial.in_play(card, "gained"), MATTERING_GAIN_SHARE),
    )
    if changed:
        yield (
            Gauge(CARD, card.id, "win_share", label, format=".1%"),
            Reading(trial.worth(card, "win"), MATTERING_WIN_SHARE),
        )
