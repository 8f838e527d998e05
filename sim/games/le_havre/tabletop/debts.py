"""The food, energy and fees that a move owes, and the payments that a player would make."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from math import ceil

from sim.contract import NO_CARD
from sim.errors import InputError
from sim.games.le_havre.cards import effects
from sim.games.le_havre.cards.abilities import ENERGY, FOOD
from sim.games.le_havre.cards.goods import ITEM_NAMES, goods_text
from sim.games.le_havre.rules.ability_payments import energy_due
from sim.games.le_havre.rules.ability_state import GIVE_COUNT, PICKED
from sim.games.le_havre.rules.changed_costs import change_energy, enters_free
from sim.games.le_havre.rules.counting import count_for
from sim.games.le_havre.rules.effects import exchange_energy
from sim.games.le_havre.rules.payments import lasting_total
from sim.games.le_havre.rules.state import Game, Rules
from sim.games.le_havre.tabletop.notation import LeHavreNote, Notation, counted
from sim.wording import listed

# Players eat their food before their francs, though not if much of it would be wasted.
FRANC_AS_FOOD = 1.6
SHIPPING_AS_FOOD = 0.01  # of two foods, the one that ships for less goes first
PER_FUEL_TOKEN = 1.1  # so that a coal burns before two wood
MOST_TRIED = 30  # counts of one good, which keeps the search short whatever a variant asks

Tokens = dict[str, int]


@dataclass(frozen=True)
class Debt:
    part: str  # of the note
    title: str
    due: int
    unit: str
    worth: Mapping[str, int]  # of each good that can pay it
    dearness: Mapping[str, float]
    francs: int = 0  # that pay a fee instead

    @property
    def text(self) -> str:
        francs = [goods_text({"franc": self.francs})] * bool(self.francs)
        return listed([f"{self.due} {self.unit}"] * bool(self.due) + francs, "or")

    def cheapest(self, purse: Mapping[str, int]) -> Tokens | None:
        ways = [{"franc": self.francs}] if 0 < self.francs <= purse.get("franc", 0) else []
        if self.due and (way := self._cheapest_in_kind(purse)):
            ways.append(way)
        return min(filter(self.is_paid_by, ways), key=self._cost, default=None)

    def is_paid_by(self, tokens: Tokens) -> bool:
        """With no token that could be left out."""
        if self.francs and tokens.get("franc", 0) >= self.francs:
            return tokens == {"franc": self.francs} and not 0 < self.due < self.francs
        excess = sum(self.worth[good] * count for good, count in tokens.items()) - self.due
        return self.due > 0 and 0 <= excess < min(self.worth[good] for good in tokens)

    def has_another_way(self, tokens: Tokens, purse: Mapping[str, int]) -> bool:
        return any(self.cheapest({**purse, good: count - 1}) for good, count in tokens.items())

    def _cost(self, tokens: Tokens) -> float:
        return sum(self.dearness[good] * count for good, count in tokens.items())

    def _cheapest_in_kind(self, purse: Mapping[str, int]) -> Tokens | None:
        goods = [good for good in self.worth if purse.get(good, 0) > 0]

        @cache
        def best(first: int, due: int) -> Tokens | None:
            if due <= 0 or first == len(goods):
                return {} if due <= 0 else None
            good, ways = goods[first], []
            most = min(purse[good], ceil(due / self.worth[good]))
            for count in range(max(0, most - MOST_TRIED), most + 1):
                if (rest := best(first + 1, due - count * self.worth[good])) is not None:
                    ways.append({good: count, **rest} if count else rest)
            return min(ways, key=self._cost, default=None)

        return best(0, self.due)


def debts_of(notation: Notation, game: Game, note: LeHavreNote) -> list[Debt]:
    return [debt for debt in _debts(notation, game, note) if debt.due > 0 or debt.francs]


def _debts(notation: Notation, game: Game, note: LeHavreNote) -> Iterator[Debt]:
    rules, seat, card = notation.rules, note.seat, notation.index(note.card)
    if note.kind == "feed":
        yield _food(rules, "food", "Food", min(game.food_due[seat], game.goods[seat] @ rules.food))
    elif note.kind == "ability" and note.times:
        units = note.times * count_for(game, rules, game.ability, GIVE_COUNT, seat)
        costs = rules.ability_give[game.ability].tolist()
        yield _fuel(game, rules, energy_due(game, rules, game.ability, seat, units * costs[ENERGY]))
        yield _food(rules, "food", "Food", units * costs[FOOD])
    elif note.kind == "use":
        if energy := _energy(notation, note):
            energy = change_energy(game, rules, seat, card, notation.index(note.target), energy)
            yield _fuel(game, rules, energy - lasting_total(game, rules, seat, effects.SAVE_ENERGY))
        if rules.kind[card] == effects.TRADE:
            yield _food(rules, "food", "Food", rules.food_each[card] @ (note.times, note.second_times))
        fees = ("via_fee", "First entry fee", notation.index(note.via)), ("fee", "Entry fee", card)
        for part, title, entered in fees:
            if entered != NO_CARD and not enters_free(game, rules, seat, entered):
                yield _food(rules, part, title, rules.fee_food[entered], rules.fee_francs[entered])


def _energy(notation: Notation, note: LeHavreNote) -> int:
    rules, card, action = notation.rules, notation.index(note.card), notation.action(note)
    if action in (effects.CONVERT, effects.TRADE, effects.SHIP_GOODS):
        return exchange_energy(rules, card, sum(note.ships.values()) or note.times)
    if action == effects.WHARF and not note.given_ship:
        return rules.ship_energy[rules.ship_type[notation.index(note.target)]]
    return note.times * rules.energy_once[card] if action == effects.GAIN else 0


def _food(rules: Rules, part: str, title: str, due: int, francs: int = 0) -> Debt:
    worth, shipping = counted(rules.food), counted(rules.shipping)
    dearness = {good: food + SHIPPING_AS_FOOD * shipping.get(good, 0) for good, food in worth.items()}
    return Debt(part, title, int(due), "food", worth, dearness | {"franc": FRANC_AS_FOOD}, int(francs))


def _fuel(game: Game, rules: Rules, due: int) -> Debt:
    """After the rules have worked out what each good burns for here."""
    dearness = dict(zip(ITEM_NAMES, (rules.shipping + PER_FUEL_TOKEN).tolist(), strict=True))
    return Debt("fuel", "Fuel", int(due), "energy", counted(game.fuel_worth), dearness)


def purse_of(notation: Notation, game: Game, note: LeHavreNote) -> Counter[str]:
    """What the player has left for the move's debts."""
    rules, purse = notation.rules, Counter(counted(game.goods[note.seat]))
    purse.subtract(Counter(note.give) + Counter(note.handed))
    if note.via:
        purse["franc"] -= int(rules.francs[notation.index(note.via)])
    if notation.action(note) == effects.TWO_OFFERS:
        purse["franc"] -= int(rules.francs[notation.index(note.card)])
    if notation.action(note) == effects.GAIN:  # goods that must be held
        purse.subtract(counted(rules.give[notation.index(note.card), 0]))
    if note.kind == "ability":
        prices = counted(rules.basket_price[game.ability, PICKED])
        purse["franc"] -= sum(prices.get(good, 0) * count for good, count in note.picked.items())
    return purse


def settled(notation: Notation, game: Game, note: LeHavreNote, kept: int = 0) -> LeHavreNote:
    """With its debts paid as a player would pay them, but for the first `kept`, which stay as they are."""
    purse = purse_of(notation, game, note)
    paid: dict[str, Tokens] = {"fuel": {}, "food": {}, "via_fee": {}, "fee": {}}
    for place, debt in enumerate(debts_of(notation, game, note)):
        tokens = getattr(note, debt.part) if place < kept else debt.cheapest(purse)
        if tokens is None:
            raise InputError(f"You could not then pay {debt.text} ({debt.title.lower()}).")
        paid[debt.part] = tokens
        purse.subtract(tokens)
    return note.changed(**paid)
