"""Plays each value of the number at one table, and finds the tipping points."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from analysis.experiments.card_valuation import Request, value_cards
from analysis.experiments.card_values import CardValue
from analysis.experiments.experiment import Experiment
from analysis.stats.estimates import Estimate
from analysis.stats.tipping_points import Crossing, crossings
from analysis.studies.shared.card_lookup import card_at
from analysis.studies.shared.probe import GAME, STRATEGY, Gauge, Probe, Reading, main_deals, play_probes
from analysis.studies.shared.rule_numbers import RuleNumber
from sim.games.table import Arm, Table

USUAL_DEALS = 1200  # for each value; the other sizes are multiples of it
SELF_PLAY, STRATEGIES_BESIDE_A_CARD, STRATEGIES = 2, 0.5, 1.5
PAR = 2  # its error is in every point of the curve


@dataclass(frozen=True)
class Tip:
    """A figure passes the upper (+1) or the lower (-1) edge of its range, or an even share (0)."""

    subject: str
    measure: str
    edge: int
    crossing: Crossing

    @property
    def leaves_upwards(self) -> bool:
        """Whether it is the higher values that are out of range."""
        return self.crossing.rising == (self.edge >= 0)


@dataclass(frozen=True, eq=False)
class Curves:
    players: int
    now: Mapping[Gauge, Reading]  # under the rules as they stand
    readings: Mapping[float, Mapping[Gauge, Reading]]
    cards: Mapping[float, CardValue]  # of the watched card, at the values that have it in play

    def curve(self, gauge: Gauge) -> dict[float, Estimate]:
        return {x: readings[gauge].estimate for x, readings in self.readings.items()}

    def side_curve(self, side: str) -> dict[float, Estimate]:
        return {x: value.sides[side].imbalance for x, value in self.cards.items()}

    @property
    def card(self) -> CardValue | None:
        return next(iter(self.cards.values()), None)

    @cached_property
    def tips(self) -> list[Tip]:
        return [*self._card_tips(), *self._game_tips()]

    def tips_of(self, subject: str, measure: str) -> list[Tip]:
        tips = [tip for tip in self.tips if (tip.subject, tip.measure) == (subject, measure)]
        return sorted(tips, key=lambda tip: tip.crossing.value)

    def _card_tips(self) -> Iterator[Tip]:
        if value := self.card:
            for side in value.sides:
                yield from _range_tips(
                    value.card.id, f"{side}_imbalance", self.side_curve(side), value.tolerance
                )

    def _game_tips(self) -> Iterator[Tip]:
        for gauge, now in self.now.items():
            if gauge.topic == GAME:
                changes = {x: estimate - now.estimate for x, estimate in self.curve(gauge).items()}
                yield from _range_tips(gauge.subject, gauge.measure, changes, now.matters_from)
            elif gauge.topic == STRATEGY:
                for crossing in crossings(self.curve(gauge), 1 / self.players):
                    yield Tip(gauge.subject, gauge.measure, 0, crossing)


def _range_tips(subject: str, measure: str, curve: Mapping[float, Estimate], reach: float) -> Iterator[Tip]:
    for edge in (-1, 1):
        yield from (Tip(subject, measure, edge, crossing) for crossing in crossings(curve, edge * reach))


def play_curves(
    experiment: Experiment, table: Table, number: RuleNumber, values: Sequence[float], watched: str
) -> Curves:
    settings, deals = experiment.settings, main_deals(experiment, table, USUAL_DEALS)

    def probe_of(table: Table) -> Probe:
        return Probe(table, settings.lineup(table)[0], settings.seed)

    now, current = probe_of(table), number.value
    probes = {x: now if x == current else probe_of(Table(number.set_to(x), table.players)) for x in values}
    strategies = round(deals * (STRATEGIES_BESIDE_A_CARD if watched else STRATEGIES))
    play_probes(experiment, [now, *probes.values()], SELF_PLAY * deals, strategies)
    readings = {x: probe.readings() for x, probe in probes.items()}
    return Curves(
        table.players, now.readings(), readings, _value_card(experiment, now, probes, watched, deals)
    )


def _value_card(
    experiment: Experiment, now: Probe, probes: Mapping[float, Probe], card_id: str, deals: int
) -> dict[float, CardValue]:
    """Par is measured once, under the rules as they stand, so that the curve shows the card alone."""
    card, top_up = card_at(now.table, card_id), experiment.settings.deals is None
    if card is None:
        return {}
    earlier = value_cards(experiment, [Request(now.cards, [card])], PAR * deals, top_up=top_up)
    requests = {
        # A card that gains or loses its price is judged another way, against another par.
        x: Request(probe.cards, [new], against=earlier if (new.cost is None) == (card.cost is None) else ())
        for x, probe in probes.items()
        if (new := card_at(probe.table, card_id))
    }
    # As many deals as the card needed, if it seldom comes up.
    values = value_cards(
        experiment, list(requests.values()), now.cards.trial.deals[Arm("gift", card_id)] // PAR
    )
    return dict(zip(requests, values, strict=True))
