"""The experiments on the cards of one table, and what each measures."""

from functools import cached_property
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.estimates import Estimate
from analysis.trial import Trial
from sim.batch import Batch, Results
from sim.contract import NOBODY, Card
from sim.policies import Policy
from sim.table import Arm, Table

# The two ways in which a card can be out of line.
OWN, USE = "own", "use"
SIDES = (OWN, USE)

# Of a card's row: what it brought the studied seat.
_SEAT_FIELDS = ("seat_value", "seat_bonus", "seat_fees", "seat_uses")
_SHARES = ("appeared", "gained", "built", "bought", "owned", "owner_wins")
_LEAST_CASH_STEP = 4


class CardTrial:
    """Every figure is per game in which the card came up."""

    def __init__(self, table: Table, lineup: tuple[Policy, ...], seed: int) -> None:
        self.table = table
        self.trial = Trial(table, lineup, seed, measure=_own_card, describe=_all_cards, with_cards=True)

    def worth(self, card: Card, field: str = "score") -> Estimate:
        """What the studied seat gains when it is given the card."""
        return self.trial.effect(Arm("gift", card.id), field)

    def loss(self, card: Card, ban: str, field: str = "score") -> Estimate:
        """What the studied seat loses under "ban_own", "ban_use" or "remove"."""
        return -self.trial.effect(Arm(ban, card.id), field)

    def bargain(self, card: Card) -> Estimate:
        """How much more good the card does than its price does in cash."""
        return self.worth(card) - self.trial.effect(self.cash_arms(card)[0])

    def fair_price(self, card: Card) -> Estimate:
        """The cash that does as much good as the card: its price, and the bargain turned into money."""
        return _nearby_price(card) + self.bargain(card) / self.cash_rate(card)

    def cash_rate(self, card: Card) -> Estimate:
        """The final score that a unit of money brings, when it is given as the card comes up."""
        more = self.cash_arms(card)[1]
        return self.trial.effect(more) / more.amount

    def edge(self, card: Card, side: str) -> Estimate:
        """The figure that a side of the card is judged by."""
        first, *cash = self.edge_arms(card, side)
        if cash:
            return self.bargain(card)
        return self.worth(card) if first.kind == "gift" else self.loss(card, first.kind)

    def edge_arms(self, card: Card, side: str) -> list[Arm]:
        if side == USE:
            return [Arm("ban_use", card.id)]
        if card.cost is not None:
            return [Arm("gift", card.id), self.cash_arms(card)[0]]
        return [Arm("ban_own" if self.is_built_only(card) else "gift", card.id)]

    def is_built_only(self, card: Card) -> bool:
        """It has no price, although others of its table have."""
        peers = (peer for peer in self.table.cards if peer.table == card.table)
        return card.cost is None and any(peer.cost is not None for peer in peers)

    def cash_arms(self, card: Card) -> tuple[Arm, Arm]:
        """Its price, and a larger sum that shows what money is worth at that moment."""
        price = _nearby_price(card)
        more = price + max(price, self._usual_price, _LEAST_CASH_STEP)
        return Arm("cash", card.id, amount=price), Arm("cash", card.id, amount=more)

    def in_play(self, card: Card, figure: str, per: str | None = "appeared") -> Estimate:
        """A description of the games with no intervention; `_all_cards` has the names."""
        return self.trial.described(figure, card.index, per, is_share=figure in _SHARES)

    def appearing_share(self, card: Card) -> Estimate:
        return self.in_play(card, "appeared", per=None)

    @cached_property
    def _usual_price(self) -> int:
        return round(median(_nearby_price(card) for card in self.table.cards))


def _nearby_price(card: Card) -> int:
    """For a card that cannot be bought, its value is where the search for a fair price starts."""
    return max(card.value, 0) if card.cost is None else card.cost


def _own_card(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    """Against a baseline of 0, so that an arm's effect is the change in its own card's figure."""
    indexes = {card.id: card.index for card in batch.table.cards}
    before = results.cards[:, [indexes[arm.card] if arm.card else 0 for arm in batch.arms]].T
    figures = {name: np.zeros(results.subjects.shape) for name in _SEAT_FIELDS}
    for name, changes in figures.items():
        changes[1:] = results.subjects[name][1:] - before[name]
    scores = results.seats["score"]
    return figures | {"table_score": scores.mean(axis=2), "rounds": results.games["rounds"]}


def _all_cards(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    cards = results.cards.T
    owned = cards["owner"] != NOBODY
    games = np.arange(len(results.numbers))
    return {
        "appeared": cards["appeared_round"] > 0,
        "appeared_round": cards["appeared_round"],
        "gained": cards["gained_round"] > 0,
        "gained_round": cards["gained_round"],
        "built": cards["built"] > 0,
        "bought": cards["bought"] > 0,
        "uses": cards["uses"],
        "payout": cards["payout"],
        "owned": owned,
        "owner_wins": owned * results.seats["win"][0, games, np.maximum(cards["owner"], 0)],
    }
