"""Brings up, on every deal, a card that a game draws only now and then.

Always first, it would have more of the game to be used in than it usually has, and so look too strong. So its
deals are shared among set draws, in which it takes each place equally often, beside changing companions.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.experiments.seeds import fresh_seed
from analysis.experiments.trial import Columns, Sums, Trial
from analysis.stats.estimates import BUCKETS, Floats
from sim.contract import Card, Draw
from sim.games.table import Arm, Table
from sim.play.batch import Batch, Results

DRAWS_PER_PLACE = 2
# Between the first deals of a card's draws, so that even a few deals spread over the buckets and the seats.
STAGGER = 17


@dataclass(eq=False)
class SetDraw(Trial):
    """A table at which the cards of `order` are turned up, in that order. It describes only those."""

    order: tuple[str, ...] = ()
    first_deal: int = 0

    def batch(self, arms: tuple[Arm, ...], first_deal: int, deals: int) -> Batch:
        return super().batch(arms, self.first_deal + first_deal, deals)

    def add(self, batch: Batch, sums: Sums) -> None:
        super().add(replace(batch, first_game=batch.first_game - self.first_deal), sums)


@dataclass(eq=False)
class PooledDraws(Trial):
    """One card's draws, read as one trial. It is they that are played, and its descriptions take no index."""

    card_id: str = ""
    draws: Sequence[SetDraw] = field(default=(), repr=False)

    def shares(self, deals: int) -> Iterator[tuple[SetDraw, int]]:
        each, more = divmod(deals, len(self.draws))
        return ((draw, each + (turn < more)) for turn, draw in enumerate(self.draws))

    def sums(self, arm: Arm | None, column: str) -> Floats:
        total = np.zeros(BUCKETS)
        for draw in (draw for draw in self.draws if arm in draw.deals):
            sums = draw.sums(arm, column)
            total += sums[draw.order.index(self.card_id)] if column.startswith("all.") else sums
        return total


class DrawnCards:
    """The set draws of one table. The cards of a draw share its games with no intervention."""

    def __init__(self, ordinary: Trial, draw: Draw) -> None:
        self._ordinary, self._draw = ordinary, draw
        turns = range(DRAWS_PER_PLACE * draw.places)
        self._orders = [orders_in_turn(draw, ordinary.seed, turn) for turn in turns]
        self._trials: dict[tuple[int, tuple[str, ...]], SetDraw] = {}
        self._tables: dict[tuple[str, ...], Table] = {}

    def beside(self, ordinary: Trial) -> "DrawnCards":
        other = DrawnCards(ordinary, self._draw)
        other._orders, other._tables = self._orders, self._tables
        return other

    def pooled(self, card: Card) -> PooledDraws:
        draws = [self._trial(turn, orders[card.id]) for turn, orders in enumerate(self._orders)]
        usual = self._ordinary
        return PooledDraws(usual.table, usual.lineup, usual.seed, card_id=card.id, draws=draws)

    def _trial(self, turn: int, order: tuple[str, ...]) -> SetDraw:
        if (turn, order) not in self._trials:
            usual = self._ordinary
            indexes = [usual.table.card(card_id).index for card_id in order]
            if order not in self._tables:
                self._tables[order] = Table(self._draw.with_order(order), usual.table.players)
            self._trials[turn, order] = SetDraw(
                self._tables[order],
                usual.lineup,
                fresh_seed(usual.seed, "set draws", turn),
                measure=usual.measure,
                describe=usual.describe and partial(_of_cards, usual.describe, indexes),
                with_cards=True,
                order=order,
                first_deal=STAGGER * turn,
            )
        return self._trials[turn, order]


def orders_in_turn(draw: Draw, seed: int, turn: int) -> dict[str, tuple[str, ...]]:
    """Each card's draw. With each turn, a card moves on by one place and meets other companions."""
    key = fresh_seed(seed, "companions", turn)
    by_place = [
        sorted(draw.cards[(place - turn) % draw.places :: draw.places], key=partial(fresh_seed, key))
        for place in range(draw.places)
    ]
    rows = range(max(map(len, by_place)))
    orders = [tuple(cards[row % len(cards)] for cards in by_place) for row in rows]
    return {card_id: orders[row] for cards in by_place for row, card_id in enumerate(cards)}


def _of_cards(
    describe: Columns, indexes: list[int], batch: Batch, results: Results
) -> Mapping[str, NDArray[Any]]:
    return describe(batch, replace(results, cards=results.cards[:, indexes]))
