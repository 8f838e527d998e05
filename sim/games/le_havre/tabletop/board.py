"""The table as one seat sees it, and the texts of its cards."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.contract import NO_CARD, PLAYING, Card, View
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.narration import items_text, loans_text, offer_texts
from sim.games.le_havre.rules import state
from sim.games.le_havre.rules.ownership import top_proposal, top_ship
from sim.games.le_havre.rules.rounds import interest_on
from sim.games.le_havre.rules.scoring import wealth
from sim.games.le_havre.rules.state import PILES, SHIP_TYPES, SYMBOL_NAMES, TOWN, Game, Rules
from sim.games.le_havre.tabletop.notation import counted, values_text
from sim.native.kernel import has_bit
from sim.wording import listed

_TOWN_BUILDS = {
    state.TOWN_BUILDS_STANDARD: "The town builds the proposal with the lowest number.",
    state.TOWN_BUILDS_SPECIAL: "The town builds a special building.",
}


@dataclass(frozen=True)
class Board:
    rules: Rules
    cards: list[Card]

    def view(self, game: Game, seat: int) -> View:
        areas = {} if game.is_final else {"Round's end": self._round_end(game), "Supply": self._supply(game)}
        areas["Offers"] = [", ".join(offer_texts(game))]
        areas |= {f"Pile {pile + 1}": self._pile(game, pile) for pile in range(PILES)}
        areas["Ships"] = [self._described(ship) for ship in self._top_ships(game)]
        areas["Town"] = [self._standing(game, TOWN)]
        turn = f"Round {game.round_number} of {self.rules.rounds}, turn {game.turn % TILES + 1} of {TILES}"
        return View(
            heading="Final actions" if game.is_final else turn,
            areas=areas,
            seats=[self._seat(game, other) for other in range(self.rules.players)],
            own=f"You hold {self._goods(game, seat)}.{self._food(game, seat)}",
            question=self._question(game, seat),
            is_main=bool(game.phase == state.BEFORE_ACTION),
            secrets=self._secrets(game, seat),
        )

    def texts(self, game: Game | None) -> dict[str, str]:
        """Of the cards that lie face up, or without a game of all; and of the goods and loans."""
        shown = list(range(self.rules.cards))
        if game is not None:
            hidden, ships = (state.UNSEEN, state.GONE), self._top_ships(game)
            shown = [card for card in range(self.rules.buildings) if game.place[card] not in hidden] + ships
        rules = self.rules
        values = {"Food": rules.food, "Energy": rules.energy, "Shipping": rules.shipping}
        return {
            **{self.cards[card].name: self._described(card) for card in shown},
            **{title: f"{title}: {values_text(counted(worth))}." for title, worth in values.items()},
            "Loans": f"Loans: each brings {rules.loan_receive} francs, is repaid with {rules.loan_repay}, "
            f"and costs {rules.loan_penalty} at the end. The interest is {interest_on(rules, 1)} on one "
            f"and {interest_on(rules, 5)} on five.",
        }

    def _question(self, game: Game, seat: int) -> str:
        if game.phase == state.CHOOSING:
            return self._described(self.rules.ability_card[game.ability])
        if game.phase == state.FEEDING:
            return f"The round ends, and you owe {game.food_due[seat]} food."
        return {
            state.INTEREST: "Interest is due.",
            state.BEFORE_ACTION: "Take an offer or use a building. You may buy, sell and repay first.",
            state.BUILDING_AGAIN: "You may build again.",
            state.ORDERING_SPECIALS: "Order the next two special buildings.",
        }.get(game.phase, "You may buy, sell and repay before you end the turn.")

    def _secrets(self, game: Game, seat: int) -> list[str]:
        if game.phase != state.ORDERING_SPECIALS or game.seat != seat:
            return []
        top, below = (self._described(game.specials[game.specials_unseen - depth]) for depth in (1, 2))
        return [f"On top: {top}", f"Below it: {below}"]

    def _round_end(self, game: Game) -> list[str]:
        rules, now = self.rules, game.round_number
        ship = self.cards[rules.round_ship[now]]
        parts = [
            f"{'A' if rules.round_harvest[now] else 'No'} harvest, then {rules.round_food[now]} food is due.",
            _TOWN_BUILDS.get(rules.round_town[now], ""),
            f"The {ship.name} comes." if game.place[ship.index] == state.ROUND_STACK else "",
        ]
        later = ", ".join(map(str, rules.round_food[now + 1 : rules.rounds + 1]))
        return [" ".join(filter(None, parts)), f"Food in later rounds: {later}." if later else ""]

    def _supply(self, game: Game) -> list[str]:
        """What the turns to come will add to the offers, for a round's worth of them."""
        turns = []
        for turn in range(game.turn + 1, min(game.turn + TILES, self.rules.rounds * TILES)):
            tile = game.tiles[turn % TILES]
            if turn % TILES <= game.turn:  # it is face up
                goods = " + ".join(
                    good if count == 1 else f"{count} {good}"
                    for good, count in counted(self.rules.tile_goods[tile]).items()
                )
                interest = " + interest" if self.rules.tile_interest[tile] else ""
                turns.append((turn // TILES, f"{goods}{interest} (seat {turn % self.rules.players})"))
        now = game.turn // TILES
        lines = {
            title: ", ".join(text for at, text in turns if at == number)
            for title, number in (("This round", now), ("Next round", now + 1))
        }
        if game.turn < TILES - 1:
            lines["This round"] = "the tiles to come are face down"
        return [f"{title}: {text}." for title, text in lines.items() if text]

    def _pile(self, game: Game, pile: int) -> list[str]:
        if top_proposal(game, pile) == NO_CARD:
            return []
        top, *below = reversed(game.piles[pile, : game.pile_height[pile]].tolist())
        return [
            self._described(top),
            f"Below: {', '.join(self.cards[card].name for card in below)}." if below else "",
        ]

    def _top_ships(self, game: Game) -> list[int]:
        return [ship for kind in range(SHIP_TYPES) if (ship := top_ship(game, kind)) != NO_CARD]

    def _described(self, index: int) -> str:
        card, symbols = self.cards[index], counted(self.rules.symbols[index], SYMBOL_NAMES)
        facts = [f"value {card.value}", "not for sale" if card.cost is None else f"price {card.cost}"]
        if index < self.rules.buildings:
            facts += [f"{count} {symbol}" if count > 1 else symbol for symbol, count in symbols.items()]
            facts += [f"no. {self.rules.number[index]}"] * (card.group == "standard")
        return f"{card.name} ({', '.join(facts)}): {card.text}"

    def _standing(self, game: Game, place: int) -> str:
        labels = []
        for card in (game.place[: self.rules.cards] == place).nonzero()[0]:
            notes = list(self._notes(game, card)) if card < self.rules.buildings else []
            labels.append(self.cards[card].name + (f" ({'; '.join(notes)})" if notes else ""))
        return ", ".join(labels)

    def _notes(self, game: Game, card: int) -> Iterator[str]:
        if game.place[card] == TOWN and self.cards[card].cost is not None:
            yield f"price {self.cards[card].cost}"
        if has_bit(game.modernised, game.slot[card]):
            yield "modernised"
        if visitors := [f"seat {seat}" for seat in range(self.rules.players) if game.disc[seat] == card]:
            yield f"{listed(visitors)} here"

    def _goods(self, game: Game, seat: int) -> str:
        loans = game.loans[seat]
        return items_text(game.goods[seat]) + (f", with {loans_text(loans)}" if loans else "")

    def _food(self, game: Game, seat: int) -> str:
        if game.is_final or game.status != PLAYING:
            return ""
        fleet = game.fleet_food[seat]
        owed = max(0, self.rules.round_food[game.round_number] - fleet)
        owed = game.food_due[seat] if game.phase == state.FEEDING else owed
        ships = f" after {fleet} from ships" if fleet else ""
        held = game.goods[seat] @ self.rules.food
        return f" Food: {owed} due{ships}; {held} in hand, counting francs."

    def _seat(self, game: Game, seat: int) -> list[str]:
        symbols = counted(game.symbols[seat], SYMBOL_NAMES)
        return [
            f"Wealth {wealth(game, self.rules, seat)}.{self._food(game, seat)}",
            f"Holds {self._goods(game, seat)}.",
            f"Owns {owned}." if (owned := self._standing(game, seat)) else "",
            f"Symbols: {values_text(symbols)}." if symbols else "",
        ]
