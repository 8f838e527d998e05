"""What cards are worth, and whether they are balanced. `docs/studies.md` gives the reasons."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import TypeVar

from analysis.experiments.card_trial import OWN, USE, CardTrial
from analysis.stats.estimates import UNKNOWN, Estimate, average, known_average
from analysis.stats.par import Par
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_FEW_DEALS, judge
from sim.contract import Card

LEAST_TOLERANCE = 1.0  # cards hold whole numbers, so no edit could mend less


@dataclass(frozen=True)
class Side:
    edge: Estimate  # in lead: what owning gains over the price, or what using gains
    par: Estimate  # the usual edge of the other cards at this price
    verdict: str = TOO_CLOSE

    @cached_property
    def imbalance(self) -> Estimate:
        return self.edge - self.par

    @property
    def severity(self) -> tuple[int, float]:
        """Out of line comes before in doubt, and that before fair; then the further from par."""
        if not self.imbalance.known:
            return 1, -math.inf
        distance = abs(self.imbalance.value)
        if self.verdict == TOO_CLOSE:
            return 1, distance - self.imbalance.margin  # or the worst measured would come first
        return (0 if self.verdict == FAIR else 2), distance


@dataclass(frozen=True, eq=False)
class Judgement:
    card: Card
    sides: Mapping[str, Side]
    tolerance: float  # the smallest imbalance that matters

    @property
    def deciding_side(self) -> str:
        return max(self.sides, key=lambda name: self.sides[name].severity)

    @property
    def imbalance(self) -> Estimate:
        return self.sides[self.deciding_side].imbalance

    @property
    def verdict(self) -> str:
        return self.sides[self.deciding_side].verdict


@dataclass(frozen=True, eq=False)
class CardValue(Judgement):
    """A card at one table."""

    experiments: CardTrial
    pars: Mapping[str, Par]

    @property
    def players(self) -> int:
        return self.experiments.table.players

    @property
    def worth(self) -> Estimate:
        return self.experiments.worth(self.card)

    @property
    def win_share(self) -> Estimate:
        return self.experiments.worth(self.card, "win")

    @property
    def fair_price(self) -> Estimate:
        return self.experiments.fair_price(self.card)

    @property
    def par_price(self) -> Estimate:
        """The price at which it would be as good a buy as the other cards are."""
        if self.card.cost is None:
            return UNKNOWN
        return self.experiments.price_moved(self.card, self.sides[OWN].imbalance)


@dataclass(frozen=True, eq=False)
class RankedCard(Judgement):
    """A card averaged over the tables at which it was measured."""

    values: Sequence[CardValue]

    def averaged(self, figure: Callable[[CardValue], Estimate]) -> Estimate:
        return known_average(map(figure, self.values))


AnyJudgement = TypeVar("AnyJudgement", bound=Judgement)


def rank_cards(values: Sequence[CardValue]) -> list[RankedCard]:
    """Gravest first. The values are judged again beside the averages, as that makes more tests."""
    ids = dict.fromkeys(value.card.id for value in values)
    overall = [_overall([value for value in values if value.card.id == card_id]) for card_id in ids]
    together = judged([*overall, *values])
    again = [value for value in together if isinstance(value, CardValue)]
    ranked = [
        RankedCard(
            one.card, one.sides, one.tolerance, [value for value in again if value.card.id == one.card.id]
        )
        for one in together[: len(overall)]
    ]
    return sorted(ranked, key=lambda card: card.sides[card.deciding_side].severity, reverse=True)


def _overall(values: Sequence[CardValue]) -> Judgement:
    def side(name: str) -> Side:
        known = [value.sides[name] for value in values if value.sides[name].imbalance.known]
        return Side(average(side.edge for side in known), average(side.par for side in known))

    sides = {name: side(name) for name in values[0].sides}
    return Judgement(values[0].card, sides, fmean(value.tolerance for value in values))


def judged(values: Sequence[AnyJudgement]) -> list[AnyJudgement]:
    tests = {(value, name): side.imbalance for value in values for name, side in value.sides.items()}
    verdicts = judge(tests, {key: key[0].tolerance for key in tests})
    for (value, name), imbalance in tests.items():
        # A card needs no action, so to use it can only be too strong.
        if name == USE and imbalance.high <= value.tolerance and imbalance.deals not in TOO_FEW_DEALS:
            verdicts[value, name] = FAIR
    return [
        replace(
            value,
            sides={name: replace(side, verdict=verdicts[value, name]) for name, side in value.sides.items()},
        )
        for value in values
    ]
