"""The experiments on the cards of one table, and what each measures."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.lab.metrics import Metric, described, effect, joined, reading
from analysis.lab.trial import LEAD, Trial
from analysis.stats.estimates import UNKNOWN, Estimate, mean, share
from sim.bots.policy import Policy
from sim.contract import NOBODY, Card
from sim.games.table import Arm, Table
from sim.play.batch import Batch, Results

CASH_STEP = 8  # the larger sum lies this far above a card's price or value
# A card is gained in time if so many rounds are still to come. It comes up in time if twice as many are.
ROUNDS_TO_COME = 2

_SHARES = ("appeared", "gained", "built", "bought", "owner_wins", "came_in_time", "gained_in_time")
_SEAT_FIELDS = ("seat_value", "seat_bonus", "seat_fees", "seat_uses")


class CardTrials:
    """The arms have a trial of their own, so that no card's figures hang on which others are studied."""

    def __init__(self, table: Table, lineup: tuple[Policy, ...], seed: int) -> None:
        self.table = table
        self.ordinary = Trial(table, lineup, seed, describe=card_columns, with_cards=True)
        self.arms = Trial(table, lineup, seed, measure=_own_card, with_cards=True)

    def in_play(self, card: Card, figure: str, per: str | None = "appeared") -> Metric:
        """Of ordinary games; `card_columns` has the names."""
        return described(self.ordinary, figure, card.index, per, is_share=figure in _SHARES)

    def visits_per_round(self, card: Card) -> Metric:
        """By all players, to the most visited card with this action, while it is open."""

        def rate(per_round: Estimate, per_game: Estimate) -> Estimate:
            # What was not seen in n rounds may yet happen in 3 of n.
            unseen = 3 / max(per_round.deals, 3)
            return replace(per_round, least_margin=unseen, deals=per_game.deals, bounds=(0, np.inf))

        def highest(*rates: Estimate) -> Estimate:
            return max((one for one in rates if one.known), key=lambda one: one.value, default=UNKNOWN)

        twins = self.table.twins(card)
        uses = ((self.in_play(twin, "uses", "open_rounds"), self.in_play(twin, "uses")) for twin in twins)
        return joined(highest, *(joined(rate, *both) for both in uses))

    def gift(self, card: Card, name: str = LEAD) -> Metric:
        """Against the untouched game, in which the seat may have gained the card anyway."""
        return effect(self.arms, Arm("gift", card.id), name)

    def cash_value(self, card: Card) -> Metric:
        """Read off the line through what a smaller and a larger sum add to the lead, in place of the card.

        With a sum the town gets the card and the seat may not buy it, so that both sides uncover the pile.
        A ship, or a card of Harbour, leaves the game instead.
        """
        low, high = cash_sums(card)
        at_low, at_high = (self._cash(card, amount) for amount in (low, high))
        return (self.gift(card) - at_low) / (at_high - at_low) * (high - low) + low

    def bargain(self, card: Card, price: int) -> Metric:
        """How much further ahead the card puts the seat than that price does in cash."""
        low, high = cash_sums(card)
        along = (price - low) / (high - low)
        return self.gift(card) - self._cash(card, low) * (1 - along) - self._cash(card, high) * along

    def _cash(self, card: Card, amount: int) -> Metric:
        return effect(self.arms, Arm("cash_instead", card.id, amount=amount))

    def gain_when_taken(self, card: Card, name: str = LEAD) -> Metric:
        """What the player who is about to gain the card loses if they may never do so."""
        return -effect(self.arms, Arm("ban_own", card.id, about_to="gain"), name)

    def ban(self, card: Card, is_seldom_used: bool) -> Arm:
        """Twins share it. `expert` plans round a ban, which would drown what a seldom used card is worth."""
        return Arm("ban_use", self.table.twins(card)[0].id, about_to="use" if is_seldom_used else "")

    def loss_under(self, ban: Arm, name: str = LEAD) -> Metric:
        return -effect(self.arms, ban, name, per="in_play" if ban.about_to else "due")

    def wins_under(self, ban: Arm) -> Metric:
        """A deal counts by the rounds that were left, as a card that comes up last decides little."""
        if ban.about_to:
            return -self.loss_under(ban, "win") + 1 / self.table.players

        def wins(trial: Trial) -> Estimate:
            found = mean(trial.sums(ban, "level.lasting_win"), trial.sums(ban, "level.lasting"))
            deals = trial.level("score", ban).deals
            return replace(found, deals=deals, least_margin=3 / max(deals, 3), bounds=(0, 1))

        return reading(self.arms, wins, ban)

    def forced_visit(self, card: Card, per: str) -> Metric:
        """The visit is paid for in a plain way, and not as the bot would choose."""
        return effect(self.arms, Arm("force", self.table.twins(card)[0].id), per=per)

    def nudge_gain(self, card: Card, amount: int) -> Metric:
        return effect(self.arms, Arm("nudge", card.id, amount=amount))

    def gained_when_nudged(self, card: Card, amount: int) -> Metric:
        """In time, of the games in which the card came up in time."""
        arm = Arm("nudge", card.id, amount=amount)
        return reading(
            self.arms,
            lambda trial: share(
                trial.sums(arm, "level.gained_in_time"), trial.sums(arm, "level.came_in_time")
            ),
            arm,
        )


def cash_sums(card: Card) -> tuple[int, int]:
    """If the card can be sold, the smaller is what it sells for, which makes the pairing closest."""
    printed = max(card.value, card.cost or 0, 0)
    return card.resale or printed // 2, printed + CASH_STEP


def _own_card(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    """The seat's fields are against a baseline of 0, so that an arm's effect is that on its own card."""
    subjects, rounds = results.subjects, results.games["rounds"]
    before = results.cards[:, [batch.table.card(arm.card).index if arm.card else 0 for arm in batch.arms]].T
    figures = {name: np.zeros(subjects.shape) for name in _SEAT_FIELDS}
    for name, changes in figures.items():
        changes[1:] = subjects[name][1:] - before[name]
    lasting = rounds[0] + 1 - results.games["applied_round"]
    timing = _timing(subjects["appeared_round"], subjects["seat_gained_round"], rounds)
    return figures | timing | {
        "rounds": rounds, "lasting": lasting, "lasting_win": lasting * results.of_studied_seat()["win"],
    }  # fmt: skip


def card_columns(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    """What became of every card in ordinary games."""
    cards = results.cards.T
    owned = cards["owner"] != NOBODY
    games, rounds = np.arange(len(results.numbers)), results.games["rounds"][0]
    return _timing(cards["appeared_round"], cards["gained_round"], rounds) | {
        "open_rounds": (cards["opened_round"] > 0) * (rounds + 1 - cards["opened_round"]),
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


def _timing(appeared: NDArray[Any], gained: NDArray[Any], rounds: NDArray[Any]) -> dict[str, NDArray[Any]]:
    came_in_time = (appeared > 0) & (rounds - appeared >= 2 * ROUNDS_TO_COME)
    gained_in_time = came_in_time & (gained > 0) & (rounds - gained >= ROUNDS_TO_COME)
    return {"came_in_time": came_in_time, "gained_in_time": gained_in_time}
