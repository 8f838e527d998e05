"""The experiments on the cards of one table, and what each measures."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.experiments.drawn_cards import DrawnCards, PooledDraws
from analysis.experiments.trial import BASELINE, Trial
from analysis.stats.estimates import UNKNOWN, Estimate, mean
from sim.bots.policy import Policy
from sim.contract import NOBODY, Card
from sim.games.table import Arm, Table
from sim.play.batch import Batch, Results

# The two ways in which a card can be out of line.
OWN, USE = "own", "use"
SIDES = (OWN, USE)

# The studied seat's score less the others' average. A card can win a game by ending it, or by what it takes
# from the others, and so do nothing for its owner's score.
LEAD = "lead"
# The same, but changed only on the deals where the seat would have used the card. `expert` knows of a ban,
# and plays a little differently on every deal, which would drown what a seldom used card is worth.
LEAD_IF_USED = "lead_if_used"

# Of a card's row: what it brought the studied seat.
_SEAT_FIELDS = ("seat_value", "seat_bonus", "seat_fees", "seat_uses")
_SHARES = ("appeared", "gained", "built", "bought", "owned", "owner_wins")
_LEAST_CASH_STEP = 4

_HIRING_ROUNDS = 10  # the seat is made to hire a card in one of these first rounds


class CardTrial:
    """Every figure is per game in which the card came up. `trial` has the ordinary deals."""

    def __init__(self, table: Table, lineup: tuple[Policy, ...], seed: int) -> None:
        self.table = table
        self.trial = Trial(table, lineup, seed, measure=_own_card, describe=_all_cards, with_cards=True)
        self.draw = table.definition.draw(table.rulebook, table.players)
        self.brought_up: dict[str | None, PooledDraws] = {}  # by card
        self._drawn = DrawnCards(self.trial, self.draw) if self.draw else None

    def bring_up(self, cards: Iterable[Card]) -> None:
        """From now on, those of them that the game draws at random are in every deal of their arms."""
        if self.draw and self._drawn:
            drawn = (card for card in cards if card.id in self.draw.cards)
            self.brought_up |= {card.id: self._drawn.pooled(card) for card in drawn}

    def plan(self, deals: Mapping[Arm | None, int]) -> dict[Trial, dict[Arm | None, int]]:
        """What to play for each arm to have so many deals."""
        plan: dict[Trial, dict[Arm | None, int]] = {}
        for arm, count in deals.items():
            pooled = self.brought_up.get(arm.card) if arm else None
            for trial, share in pooled.shares(count) if pooled else [(self.trial, count)]:
                plan.setdefault(trial, {})[arm] = share
        return plan

    def ordinary_plan(self, cards: Iterable[Card], deals: int) -> dict[Trial, dict[Arm | None, int]]:
        """What to play for each card to have so many deals with no intervention."""
        plan: dict[Trial, dict[Arm | None, int]] = {}
        for pooled in (self.brought_up.get(card.id) for card in cards):
            for trial, share in pooled.shares(deals) if pooled else [(self.trial, deals)]:
                plan[trial] = {BASELINE: share}
        return plan

    def beside(self, lineup: tuple[Policy, ...], seed: int) -> "CardTrial":
        """The same experiments with other bots or deals. It shares the set draws, which are slow to pack."""
        other = CardTrial(self.table, lineup, seed)
        other._drawn = self._drawn and self._drawn.beside(other.trial)
        return other

    def trial_of(self, arm: Arm) -> Trial:
        """Where its figures are read."""
        return self.brought_up.get(arm.card, self.trial)

    def played(self, arm: Arm) -> int:
        """In deals, whether or not it fell due."""
        return round(self.trial_of(arm).sums(arm, "games").sum())

    def effect(self, arm: Arm, field: str = "score") -> Estimate:
        return self.trial_of(arm).effect(arm, field)

    def wins_while_open(self, arm: Arm) -> Estimate:
        """The seat's share. A deal counts by the rounds left, as a card that comes up last decides little."""
        trial = self.trial_of(arm)
        wins = mean(trial.sums(arm, "level.lasting_win"), trial.sums(arm, "level.lasting"))
        deals = trial.level("score", arm).deals
        return replace(wins, deals=deals, least_margin=3 / max(deals, 3), bounds=(0, 1))

    def worth(self, card: Card, field: str = "score") -> Estimate:
        """What the studied seat gains when it is given the card."""
        return self.effect(Arm("gift", card.id), field)

    def loss(self, card: Card, ban: str, field: str = "score") -> Estimate:
        """What the studied seat loses under "ban_own", "ban_use" or "remove"."""
        return -self.effect(Arm(ban, card.id), field)

    def bargain(self, card: Card) -> Estimate:
        """How much further ahead the card puts the seat than its price does in cash."""
        return self.worth(card, LEAD) - self.effect(self.cash_arms(card)[0], LEAD)

    def fair_price(self, card: Card) -> Estimate:
        """The cash that does as much good as the card."""
        return self.price_moved(card, self.bargain(card))

    def cash_lead(self, card: Card) -> Estimate:
        """What its price in cash adds to the lead, at the moment when it comes up."""
        return self.effect(self.cash_arms(card)[0], LEAD)

    def price_moved(self, card: Card, gap: Estimate) -> Estimate:
        """The card's price, changed by the cash that makes this difference to the lead.

        Each further coin does less good, so the rate is taken on the side of the price that matters.
        """
        price, more = self.cash_arms(card)
        at_price, at_more = self.cash_lead(card), self.effect(more, LEAD)
        if 2 * price.amount <= self._usual_price:
            below = above = at_more / more.amount  # so small a price does too little to measure a rate by
        else:
            below, above = at_price / price.amount, (at_more - at_price) / (more.amount - price.amount)
        return price.amount + cash_for(gap, below, above)

    def edge(self, card: Card, side: str) -> Estimate:
        """The figure that a side of the card is judged by, as a change in the lead."""
        arm, *cash = self.edge_arms(card, side)
        if cash:
            return self.bargain(card)
        effect = self.effect(arm, LEAD)
        return effect if arm.kind == card.hired_by else -effect

    def edge_arms(self, card: Card, side: str) -> list[Arm]:
        """A card with no price is judged at what it really costs: by a forced hire, or else by a ban."""
        if side == USE:
            return [Arm("ban_use", card.id)]
        if card.cost is not None:
            return [Arm("gift", card.id), self.cash_arms(card)[0]]
        if card.hired_by:
            return [Arm(card.hired_by, card.id, amount=_HIRING_ROUNDS, at_round=1)]
        return [Arm("ban_own", card.id)]

    def cash_arms(self, card: Card) -> tuple[Arm, Arm]:
        """Its price, and a larger sum that shows what money is worth at that moment."""
        price = _nearby_price(card)
        more = price + max(price, self._usual_price, _LEAST_CASH_STEP)
        return Arm("cash", card.id, amount=price), Arm("cash", card.id, amount=more)

    def in_play(self, card: Card, figure: str, per: str | None = "appeared") -> Estimate:
        """A description of the games with no intervention; `_all_cards` has the names."""
        if per and card.id in self.brought_up:  # but only ordinary deals say how often it comes up
            return self.brought_up[card.id].described(figure, (), per, is_share=figure in _SHARES)
        return self.trial.described(figure, card.index, per, is_share=figure in _SHARES)

    def appearing_share(self, card: Card) -> Estimate:
        return self.in_play(card, "appeared", per=None)

    @cached_property
    def _usual_price(self) -> int:
        return round(median(_nearby_price(card) for card in self.table.cards))


def cash_for(gap: Estimate, below: Estimate, above: Estimate) -> Estimate:
    """A gap in the lead as cash, given what a coin adds below the price and above it.

    If the gap may have either sign, the interval must also reach its far end at the other side's rate.
    """
    rate, other_rate, far_gap = (below, above, gap.high) if gap.value < 0 else (above, below, gap.low)
    if not rate.low > 0:
        return UNKNOWN
    cash = gap / rate
    if not gap.low < 0 < gap.high:
        return cash
    if not other_rate.value > 0:
        return UNKNOWN
    widening = max(1.0, abs(far_gap / other_rate.value - cash.value) / cash.margin)
    return replace(cash, swings=cash.swings * widening)


def _nearby_price(card: Card) -> int:
    """For a card that cannot be bought, its value is where the search for a fair price starts."""
    return max(card.value, 0) if card.cost is None else card.cost


def lead(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    """With nobody else at the table, it is the score."""
    own, total = results.of_position()["score"], results.seats["score"].sum(axis=2)
    return {LEAD: own - (total - own) / max(batch.table.players - 1, 1)}


def _own_card(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    """Against a baseline of 0, so that an arm's effect is the change in its own card's figure."""
    indexes = {card.id: card.index for card in batch.table.cards}
    before = results.cards[:, [indexes[arm.card] if arm.card else 0 for arm in batch.arms]].T
    figures = {name: np.zeros(results.subjects.shape) for name in _SEAT_FIELDS}
    for name, changes in figures.items():
        changes[1:] = results.subjects[name][1:] - before[name]
    table_score = results.seats["score"].mean(axis=2)
    figures |= lead(batch, results)
    figures[LEAD_IF_USED] = np.where(_would_use(batch, results), figures[LEAD], figures[LEAD][0])
    figures["lasting"] = results.games["rounds"][0] + 1 - results.games["applied_round"]
    figures["lasting_win"] = figures["lasting"] * results.of_position()["win"]
    return figures | {"table_score": table_score, "rounds": results.games["rounds"]}


def _would_use(batch: Batch, results: Results) -> NDArray[np.bool_]:
    """[arm, game]: whether the seat uses the action of the arm's card when nothing is done to it."""
    used, table = np.zeros(results.subjects.shape, dtype=bool), batch.table
    for row, arm in enumerate(batch.arms, start=1):
        if arm.card and arm.kind == "ban_use":
            twins = [card.index for card in table.twins(table.card(arm.card))]
            used[row] = results.cards["seat_uses"][:, twins].any(axis=1)
    return used


def _all_cards(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    cards = results.cards.T
    owned = cards["owner"] != NOBODY
    games, rounds = np.arange(len(results.numbers)), results.games["rounds"][0]
    open_rounds = (cards["opened_round"] > 0) * (rounds + 1 - cards["opened_round"])
    return {
        "open_rounds": open_rounds,
        "rounds_left": (cards["appeared_round"] > 0) * (rounds - cards["appeared_round"]),
        "seat_uses": cards["seat_uses"],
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
