"""The table as one seat sees it, and the texts of its cards."""

from dataclasses import dataclass
from typing import Any

from sim.contract import PLAYING, View
from sim.games.harbour.cards import codes
from sim.games.harbour.cards.effects import goods_text
from sim.games.harbour.cards.goods import GOODS, STORAGE, unpacked
from sim.games.harbour.cards.market import ORDERS
from sim.games.harbour.cards.rulebook import Building, Character, symbols_text
from sim.games.harbour.narration import Teller, bits
from sim.games.harbour.rules.scoring import score, visible_score
from sim.games.harbour.rules.shipping import purchase_money, shippable
from sim.games.harbour.rules.state import Game
from sim.games.harbour.tabletop.move_words import market_text
from sim.native.kernel import has_bit
from sim.wording import listed

_QUESTIONS = {
    codes.VISIT: "Move your pawn.",
    codes.BUY: "You may buy a building.",
    codes.HIRE: "You may hire a boat.",
    codes.NEWS_STAND: "You may ship goods for a boat.",
    codes.TOLL: "Pay the toll.",
    codes.PAY_TAX: "Pay the tax.",
    codes.CHANGE_MARKET: "Change the market.",
    codes.TRANSMUTE: "You may exchange goods.",
    codes.CHOOSE_BOARD: "Choose your character.",
    codes.CHOOSE_FREE_BUILDING: "Choose a free building.",
    **dict.fromkeys((codes.COPY, codes.COPY_REVEALED), "Take another building's action."),
    **dict.fromkeys((codes.PAY, codes.PAY_ANY), "Choose what to pay."),
    **dict.fromkeys(
        (codes.GAIN_ANY, codes.GAIN_OTHERS, codes.STEAL, codes.DOUBLE),
        f"Choose your goods. You can hold {STORAGE} of each.",
    ),
}
_SHIPPING = "To ship a good for its price, you need at least that many of it, and you lose them all."


def _text(card: Any) -> str:
    if isinstance(card, Building):
        return card.text()
    abilities = card.all_abilities() if isinstance(card, Character) else []
    symbols = [f"{symbols_text(card.symbols)}."] if card.symbols else []
    return " ".join([card.actions_text(), *(ability.text() for ability in abilities), *symbols])


def _described(card: Any, *notes: str) -> str:
    if isinstance(card, Building):
        notes = (f"${card.cost}, {card.points} points", *notes) if card.buyable else notes
    return card.name + (f" ({'; '.join(notes)})" if notes else "") + f": {_text(card)}"


@dataclass(frozen=True)
class Board:
    teller: Teller

    def view(self, game: Game, seat: int) -> View:
        rules, top = self.teller.rules, game.tasks - 1
        market = market_text([GOODS[good] for good in ORDERS[game.market]])
        areas = {
            "Market": [market, _SHIPPING],
            "Centre": [self._site(game, site) for site in bits(game.centre)],
        }
        if rules.boats:
            boats = [self.teller.boats[boat] for boat in bits(game.free_boats)]
            areas["Boats"] = [", ".join(f"{one.name} (${one.value} for {one.price_text()})" for one in boats)]
        is_set_up = game.turn_number == 0
        return View(
            heading="Set-up" if is_set_up else f"Round {game.round_number}{self._ending(game)}",
            areas=areas,
            seats=[self._seat(game, other) for other in range(rules.seats)],
            own=f"You hold {goods_text(unpacked(game.stock[seat]))}. The market is {market}.",
            question=self._question(game, seat),
            is_main=is_set_up or game.task_kind[top] in (codes.VISIT, codes.TRANSMUTE),
            secrets=[self._bonus(game, seat)] if rules.bonus_cards else [],
        )

    def texts(self, game: Game | None) -> dict[str, str]:
        """Of the cards that lie face up, or without a game of all."""
        teller = self.teller
        cards, boats = list(teller.cards.values()), teller.boats
        if game is not None:
            cards = [teller.cards[game.card_at[site]] for site in bits(game.in_play)]
            boats = [boats[boat] for boat in bits(game.free_boats | sum(game.hired.tolist()))]
        texts = {card.name: _described(card) for card in cards}
        return texts | {boat.name: f"{boat.name}: {boat.text()}" for boat in boats} | self._symbols()

    def _symbols(self) -> dict[str, str]:
        meanings = [
            "a coin takes $1 off each building",
            "a top hat frees you from tolls",
            "a warehouse keeps one shipped good",
            "anchors count for some actions",
        ]
        if self.teller.boats:
            less = self.teller.rules.second_story_discount
            meanings += [
                f"a small business may go upstairs, for ${less} less",
                "a bonus action gives its buyer another move",
            ]
        return {"Symbols": f"Symbols: {'; '.join(meanings)}."}

    def _ending(self, game: Game) -> str:
        if solo_moves := self.teller.rules.solo_moves:
            return f" of {solo_moves}"
        return ", the last turns" if game.ending else ""

    def _question(self, game: Game, seat: int) -> str:
        top, cards = game.tasks - 1, self.teller.cards
        kind, count, detail = game.task_kind[top], game.task_count[top], game.task_detail[top]
        shown = {
            codes.CHOOSE_BOARD: [count, detail],
            codes.COPY_REVEALED: [detail],
            codes.USE_ABILITY: [game.card_at[game.ability_site]],
        }.get(kind, game.shown[: game.shown_count])
        question = _QUESTIONS.get(kind, "Choose the next step.")
        if kind == codes.VISIT and count:
            question = "You may take a Bonus Action."
        if game.turn_number and seat != game.turn_seat:
            question = f"It is {self.teller.whom(game.turn_seat)}'s turn, and you have a choice. {question}"
        return "\n".join([question, *(_described(cards[card]) for card in shown)])

    def _bonus(self, game: Game, seat: int) -> str:
        points = ", ".join(map(str, self.teller.rules.bonus_points[1:]))
        good = GOODS[game.bonus_good[seat]]
        return f"Your bonus card scores {points} points for 1 to {STORAGE} {good} that you hold at the end."

    def _site(self, game: Game, site: int) -> str:
        teller, card = self.teller, game.card_at[site]
        notes = ["upstairs"] * has_bit(game.upstairs, site) + ["scores nothing"] * has_bit(
            game.unscored, site
        )
        notes += [
            f"{teller.whom(seat)} here" for seat in range(teller.rules.seats) if game.pawn[seat] == site
        ]
        return _described(teller.cards[card], *notes)

    def _seat(self, game: Game, seat: int) -> list[str]:
        teller, rules = self.teller, self.teller.rules
        # The bonus cards are turned up at the end.
        points = (visible_score if game.status == PLAYING else score)(game, rules, seat)
        types = shippable(game, seat, game.stock[seat], game.market)
        money = purchase_money(game, seat, game.market, types) + game.boat_money[seat]
        boats = [
            f"{teller.boats[boat].name} (${teller.boats[boat].value})" for boat in bits(game.hired[seat])
        ]
        facts = [
            f"{points} points, and {game.built[seat]} of {rules.buildings_to_end} buildings.",
            f"Held for up to {game.set_aside[seat]} more turns." if game.set_aside[seat] else "",
        ]
        means = [
            f"Holds {goods_text(unpacked(game.stock[seat]))}.",
            f"Has hired {listed(boats)}." if boats else "",
            f"Could raise ${money} for a building." if game.turn_number and game.status == PLAYING else "",
        ]
        sites = sorted(bits(game.owned[seat]), key=lambda site: -game.column[site])  # from left to right
        return [
            *(" ".join(filter(None, line)) for line in (facts, means)),
            *(self._site(game, site) for site in sites),
        ]
