"""What a bot's ratings mean, and why it made the moves that have none. Replays call this, uncompiled."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from sim.bots.kinds import kind_name
from sim.bots.leanings import leaning_to
from sim.contract import AT_RANDOM, BUILD_MOVE, BUY_MOVE, BY_WEIGHTS, NO_CARD
from sim.games.le_havre.bot.buying_and_selling import purchase_gain
from sim.games.le_havre.bot.card_worth import card_worth
from sim.games.le_havre.bot.mind import (
    BUY_FIRST,
    ENTER,
    EVICT_FIRST,
    OFFER,
    POSSIBLE,
    SELL_FIRST,
    UNCOVER_FIRST,
    Mind,
)
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.trying_options import UNTRIED
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.goods import FRANC, ITEM_NAMES, goods_text
from sim.games.le_havre.rules.rounds import interest_due, interest_on
from sim.games.le_havre.rules.state import (
    BEFORE_ACTION,
    BUILD_AGAIN,
    BUY,
    FEEDING,
    INTEREST,
    ORDER_SPECIALS,
    REPAY,
    SELL,
    TAKE,
    TOWN,
    USE,
    Game,
    Move,
)

ALTERNATIVES = 5
_OPTION_WORDS = {
    ENTER: "Use the {}",
    BUY_FIRST: "Buy the {} and use it",
    SELL_FIRST: "Sell the {} and use it",
    EVICT_FIRST: "Evict the visitor of the {}",
    UNCOVER_FIRST: "Buy the {} and build the card below",
}
_WAYS = {TAKE: (OFFER,), BUY: (BUY_FIRST, UNCOVER_FIRST, ENTER), SELL: (SELL_FIRST,)}


def _francs(count: float) -> str:
    return goods_text({"franc": round(float(count), 1)}) if round(float(count), 1) else "0 francs"


@lru_cache(maxsize=1024)
def _taking(item: int, count: int) -> str:
    return f"Take {goods_text({ITEM_NAMES[item]: count})}"


@dataclass(frozen=True)
class Decision:
    """The position before a move, and the mind as the choice of that move left it."""

    game: Game
    rules: BotRules
    mind: Mind
    policy: Weights
    move: Move
    names: list[str]

    def alternatives(self) -> list[tuple[str, float]]:
        return [
            (self._label(way, card), round(float(score), 1))
            for score, way, card in self._ranking[:ALTERNATIVES]
        ]

    def chosen(self) -> int | None:
        """The move's place in the ranking. A purchase or a sale counts as the action that it prepares."""
        move, ranking = self.move, self._ranking
        if move.kind == USE:
            ways: tuple[int, ...] = (ENTER if move.via == NO_CARD else EVICT_FIRST,)
        else:
            ways = _WAYS.get(move.kind, ())
        for place, (_, way, card) in enumerate(ranking):
            if way in ways and card == move.card:
                return place
        for place, (_, way, card) in enumerate(ranking if move.kind == BUY else []):
            symbol = self.rules.helped_by[card] if way == ENTER else -1
            if symbol >= 0 and self.rules.symbols[move.card, symbol]:
                return place
        return None

    def ratings(self) -> str:
        game, policy, kind = self.game, self.policy, kind_name(self.policy)
        aim = "final lead over the average rival" if self.rules.players > 1 else "final wealth"
        if policy.valuing == AT_RANDOM:
            return "Random numbers: this bot takes the highest draw."
        if kind == "expert" and not game.is_final:
            return (
                f"In francs: the {aim} that the bot expects after each move. "
                "Its first sight of them tips a close choice, and keeps it from trying some."
            )
        if kind == "rollout":
            return (
                f"In francs: the {aim} in the games that the bot played out, "
                f"plus {policy.playout_trust:.2g} times what the move adds at its own prices."
            )
        turns_left = self.rules.turns[game.seat] - game.turns[game.seat] - 1
        scores = self.mind.option_score[: self.mind.options]
        if 0 < turns_left <= policy.planned_turns and ((scores > POSSIBLE) & (scores < UNTRIED / 2)).any():
            return (
                "In francs: the bot's final wealth if nobody else moved again, "
                f"plus {policy.planning_trust:.2g} times what the move adds at its own prices."
            )
        prices = "the bot's own prices" if policy.valuing == BY_WEIGHTS else "face value"
        return f"In francs: what each move adds at {prices}. A runner-up may be worth less than is shown."

    def reason(self, next_move: Move) -> str:
        """`next_move` is the first later one of another kind, or this one if there is none."""
        kind = self.move.kind
        if kind not in (BUY, SELL, REPAY, BUILD_AGAIN, ORDER_SPECIALS):
            return ""
        if self.policy.valuing == AT_RANDOM:
            return "This bot chooses at random."
        if kind == REPAY:
            return self._repayment()
        if kind == ORDER_SPECIALS:
            return "It wants the one whose action yields more to come first."
        card = self.move.target if kind == BUILD_AGAIN else self.move.card
        if kind == SELL:
            sentences = [self._sale(next_move), self._change_of_plan(next_move)]
        elif kind == BUY:
            sentences = [self._purchase(), self._change_of_plan(next_move), self._leaning(BUY_MOVE, card)]
        else:
            sentences = [self._further_build(), self._leaning(BUILD_MOVE, card)]
        if kind_name(self.policy) != "expert" or self.game.phase in (FEEDING, INTEREST):
            # `tuned`'s prices decided.
            worth = card_worth(self.game, self.rules, self.mind, self.policy, card)
            sentences.append(f"At its own prices the card is worth {_francs(worth)}.")
        return " ".join(filter(None, sentences))

    def _change_of_plan(self, next_move: Move) -> str:
        """The bot decides afresh after a purchase or a sale that was to prepare its action."""
        if (place := self.chosen()) is None or next_move.kind not in (TAKE, USE):
            return ""
        _, way, card = self._ranking[place]
        is_kept = next_move.kind == USE and (way == UNCOVER_FIRST or next_move.card == card)
        return "" if is_kept else "It then finds a better action."

    def _leaning(self, kind: int, card: int) -> str:
        leaning = leaning_to(self.policy, self.game.round_number, kind, card) if self.policy.rule_count else 0
        return f"That counts {_francs(leaning)} that it is told to add for this move." if leaning > 0 else ""

    def _further_build(self) -> str:
        allowed = f"The {self.names[self.game.firm]} allows another building in the same visit."
        if kind_name(self.policy) == "expert":
            return f"{allowed} Judging the whole table, it prefers this one to the materials."
        return f"{allowed} It rates this one above the materials."

    def _purchase(self) -> str:
        place, card = self.chosen(), self.move.card
        if place is not None:
            _, way, used = self._ranking[place]
            if way == UNCOVER_FIRST:
                return "It wants to build the card below."
            if way == BUY_FIRST:
                is_taken = self.game.place[card] == TOWN
                return f"It wants to use it{', and the purchase sends its visitor home' if is_taken else ''}."
            if used == card:
                return "It is about to use it, and an owner pays no fee."
            return f"It is about to use the {self.names[used]}, which this card's symbols help."
        if kind_name(self.policy) == "expert":
            return "Judging the whole table, it prefers the card to the money."
        gain = purchase_gain(self.game, self.rules, self.mind, self.policy, card)
        return (
            f"It rates the purchase {_francs(gain)} above keeping the money, "
            "counting its need for cash and its taste for buying."
        )

    def _sale(self, next_move: Move) -> str:
        game, seat = self.game, self.move.seat
        if game.phase == BEFORE_ACTION:
            return "It wants to use it, and the sale sends its visitor home."
        if game.phase == FEEDING:
            return (
                f"It is {game.food_due[seat] - self.mind.food} food short, and would rather sell than borrow."
            )
        if game.phase == INTEREST:
            missing = interest_due(game, self.rules, seat) - game.goods[seat, FRANC]
            return f"It is {_francs(missing)} short of the interest, and would rather sell than borrow."
        if next_move.kind == BUY and next_move.seat == seat:
            return f"It needs the money for the {self.names[next_move.card]}."
        if kind_name(self.policy) == "expert":
            return "Judging the whole table, it prefers the money to the card."
        return "It is raising money for a ship."

    def _repayment(self) -> str:
        rules, loans, repaid = self.rules, self.game.loans[self.move.seat], self.move.times[0]
        was, now = interest_on(rules, loans), interest_on(rules, loans - repaid)
        gain = (
            f"Its interest falls from {_francs(was)} to {now}."
            if now < was
            else f"A loan left at the end would cost {_francs(rules.loan_penalty)}."
        )
        return f"It can spare {_francs(repaid * rules.loan_repay)} and still pay the next feeding. {gain}"

    @cached_property
    def _ranking(self) -> list[Any]:
        mind = self.mind
        if not mind.options:
            return []
        columns = (
            part[: mind.options].tolist() for part in (mind.option_score, mind.option_way, mind.option_card)
        )
        return sorted(
            (option for option in zip(*columns, strict=True) if option[0] > UNTRIED / 2), reverse=True
        )

    def _label(self, way: int, card: int) -> str:
        if way == OFFER:
            return _taking(card, int(self.game.offers[card]))
        return _OPTION_WORDS[way].format(self.names[card])
