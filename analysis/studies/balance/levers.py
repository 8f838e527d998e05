"""The numbers of a card that `balance` may change."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from analysis.studies.shared.rule_numbers import RuleNumber, find_number, number_keys
from sim.contract import Card, Rulebook
from sim.errors import InputError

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

    @property
    def step(self) -> float:
        return 1 if self.start % 1 == 0 else 0.5

    @property
    def most_steps(self) -> int:
        """Beyond a few times its number it would be another card."""
        low, high = self.number.bounds
        room = high - self.start if self.direction > 0 else self.start - max(low, 0)
        reach = 3 * self.start + (60 if self.change in ("value", "cost") else 3)
        return int(min(room, reach) / self.step)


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
    def rulebook(self) -> Rulebook:
        return self.lever.number.set_to(self.value)


def levers_of(rulebook: Rulebook, card: Card, changes: Collection[Change], weaken: bool) -> list[Lever]:
    levers = [
        Lever(change, number, start, direction)
        for change, number, start in _numbers(rulebook, card)
        if change in changes
        for direction in ([_STRONGER[change] * (-1 if weaken else 1)] if change in _STRONGER else [1, -1])
        if number.value is not None or weaken
    ]
    return sorted(levers, key=lambda lever: CHANGES.index(lever.change))


def _numbers(rulebook: Rulebook, card: Card) -> Iterator[tuple[Change, RuleNumber, float]]:
    place = f"{card.table}.{card.id}."
    yield "value", find_number(rulebook, place + card.value_key), card.value
    if card.cost_key and card.cost is not None:
        yield "cost", find_number(rulebook, place + card.cost_key), card.cost
    keys = [key.removeprefix(place) for key in number_keys(rulebook, (card.table, card.id))]
    for key in dict.fromkeys([*keys, *_UNSET]):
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
