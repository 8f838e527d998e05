"""The numbers of a card that `balance` may change."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from analysis.studies.shared.rule_numbers import RuleNumber, dotted, find_number, number_keys
from sim.contract import Card, Rulebook
from sim.errors import InputError
from sim.games.table import Table

Change = Literal["cost", "value", "action", "limit", "fee", "build"]
CHANGES: tuple[Change, ...] = ("value", "cost", "build", "action", "limit", "fee")
# By the card's key that holds the number.
_SORTS: dict[str, Change] = {
    "build": "build",
    "entry": "fee",
    **dict.fromkeys(("action", "or_action", "second_space", "while_here", "abilities"), "action"),
}
# The way that makes the card stronger. A number in an action may be what it gives or what it takes.
_STRONGER: dict[Change, int] = {"value": 1, "limit": 1, "cost": -1, "build": -1, "fee": -1}
_UNSET = {"action.limit": 13, "entry.franc": 0}  # where a search starts if the card has no such number


@dataclass(frozen=True, eq=False)
class Lever:
    change: Change
    number: RuleNumber
    start: float
    direction: int  # +1 or -1
    bounds: tuple[float, float]
    twins: tuple[str, ...] = ()  # the keys of that number on the other cards with this action

    @property
    def step(self) -> float:
        return 1 if self.start % 1 == 0 else 0.5

    @property
    def most_steps(self) -> int:
        """Beyond a few times its number it would be another card."""
        room = self.bounds[1] - self.start if self.direction > 0 else self.start - self.bounds[0]
        reach = 3 * self.start + (60 if self.change in ("value", "cost") else 3)
        return max(int(min(room, reach) / self.step), 0)


@dataclass(frozen=True)
class Edit:
    lever: Lever
    steps: int

    @property
    def value(self) -> float:
        value = self.lever.start + self.lever.direction * self.steps * self.lever.step
        return int(value) if value % 1 == 0 else value

    @property
    def size(self) -> float:
        """In proportion to the number."""
        return abs(math.log((self.value + 1) / (self.lever.start + 1)))

    @property
    def keys(self) -> tuple[str, ...]:
        return self.lever.number.key, *self.lever.twins

    @property
    def rulebook(self) -> Rulebook:
        return self.made_to(self.lever.number.rulebook)

    def made_to(self, rulebook: Rulebook) -> Rulebook:
        for key in self.keys:
            rulebook = find_number(rulebook, key).set_to(self.value)
        return rulebook


def levers_of(table: Table, card: Card, changes: Collection[Change], weaken: bool) -> list[Lever]:
    levers = [
        Lever(change, number, start, direction, _bounds(change, number, card), _twins(table, card, number))
        for change, number, start in _numbers(table.rulebook, card)
        if change in changes
        for direction in ([_STRONGER[change] * (-1 if weaken else 1)] if change in _STRONGER else [1, -1])
        if number.value is not None or weaken
    ]
    return sorted(levers, key=lambda lever: CHANGES.index(lever.change))


def _bounds(change: Change, number: RuleNumber, card: Card) -> tuple[float, float]:
    low, high = number.bounds
    if change == "value" and card.can_be_built and card.cost is not None:
        high = min(high, max(card.cost, card.value))  # or a buyer would get points for nothing
    # With a choice of fees, one of 0 would only take that choice away.
    has_choice = change == "fee" and len(number_keys(number.rulebook, number.path[:-1])) > 1
    # Without one of its ingredients it would be another card.
    is_ingredient = number.path[-2] in ("give", "second_give", "needs")
    return max(low, has_choice or is_ingredient), high


def _twins(table: Table, card: Card, number: RuleNumber) -> tuple[str, ...]:
    """Changed alone, a card would only leave its part to its twin."""
    if _SORTS.get(str(number.path[2])) != "action" or number.path[2] == "abilities":
        return ()
    others = (twin for twin in table.twins(card) if twin.id != card.id)
    return tuple(dotted((twin.table, twin.id, *number.path[2:])) for twin in others)


def _numbers(rulebook: Rulebook, card: Card) -> Iterator[tuple[Change, RuleNumber, float]]:
    place = f"{card.table}.{card.id}."
    yield "value", find_number(rulebook, place + card.value_key), card.value
    if card.cost_key and card.cost is not None:
        yield "cost", find_number(rulebook, place + card.cost_key), card.cost
    keys = [key.removeprefix(place) for key in number_keys(rulebook, (card.table, card.id))]
    has_fee = any(key.startswith("entry.") for key in keys)
    for key in dict.fromkeys([*keys, *(key for key in _UNSET if not (has_fee and key.startswith("entry.")))]):
        if change := _SORTS.get(key.partition(".")[0]):
            with suppress(InputError):  # its sort of card or action has no such number
                number = find_number(rulebook, place + key)
                yield "limit" if key.endswith("limit") else change, number, number.value or _UNSET[key]


def first_passing(passes: Callable[[int], bool], guess: int, most: int) -> int | None:
    """The least number from 1 to `most` that passes, if all above it do. Few tries if `guess` is near."""
    failing, passing = 0, most + 1
    number, stride = min(max(guess, 1), most), 1
    while passing - failing > 1:
        if passes(number):
            passing, number = number, number - stride
        else:
            failing, number = number, min(number + stride, most)
        stride *= 2
        if not failing < number < passing or (failing and passing <= most):
            number = (failing + passing) // 2
    return passing if passing <= most else None
