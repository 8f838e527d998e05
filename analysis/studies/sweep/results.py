"""What a sweep has found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.lab.card_values import CardValue
from analysis.stats.estimates import Estimate
from analysis.stats.tipping_points import Crossing
from analysis.studies.shared.gauges import SEAT, Gauge, Reading
from analysis.studies.shared.judged_cards import JudgedCard

EDGE_WORDS = {-1: "low", 0: "pays", 1: "high"}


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
    cards: Mapping[float, JudgedCard]  # of the watched card, at the values that have it in play
    seat: int | None  # the one whose starting goods are swept
    today: float | None  # the number's value under those rules
    tips: Sequence[Tip] = ()

    def curve(self, gauge: Gauge) -> dict[float, Estimate]:
        """It passes through today's value, or a line between its neighbours would misplace today."""
        curve = {x: readings[gauge].estimate for x, readings in self.readings.items()}
        if self.today is not None and min(curve) < self.today < max(curve):
            curve[self.today] = self.now[gauge].estimate
        return dict(sorted(curve.items()))

    @property
    def seat_gauges(self) -> list[Gauge]:
        """Empty unless the sweep is about the seats."""
        return [gauge for gauge in self.now if gauge.topic == SEAT and self.seat is not None]

    def side_curve(self, side: str) -> dict[float, Estimate]:
        return {x: card.value.sides[side].imbalance for x, card in self.cards.items()}

    @property
    def card(self) -> CardValue | None:
        return next((card.value for card in self.cards.values()), None)

    def tips_of(self, subject: str, measure: str) -> list[Tip]:
        tips = [tip for tip in self.tips if (tip.subject, tip.measure) == (subject, measure)]
        return sorted(tips, key=lambda tip: tip.crossing.value)


@dataclass(frozen=True, eq=False)
class Results:
    findings: pl.DataFrame
    curves: Sequence[Curves]  # for each player count
    retuned: Sequence[Curves]  # the same, if the bots were tuned again
    games: int
    unfinished: int
    unfinished_note: str
