"""One number of a card or rule, named by a dotted key such as `buildings.colliery.value`."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from sim.contract import Rulebook
from sim.errors import InputError, suggestion
from sim.inputs.departures import SEATS
from sim.inputs.problems import KeyPath, dotted, quoted
from sim.inputs.seat_goods import gift_keys, good_name, seat_at, seat_keys
from sim.inputs.shapes import Shape, part_of, shape_of
from sim.inputs.shipped import option_advice
from sim.inputs.variants import apply_variant

NUMERIC = ("whole", "number")
LISTED_KEYS = 8
GOODS_WORDS = {"get": "output", "give": "input", "build": "cost", "pay": "cost", "entry": "fee"}


@dataclass(frozen=True, eq=False)
class RuleNumber:
    rulebook: Rulebook
    path: KeyPath
    shape: Shape

    @property
    def key(self) -> str:
        return dotted(self.path)

    @property
    def card(self) -> str | None:
        """The id of the table entry that holds it."""
        return str(self.path[1]) if self.path[0] in shape_of(type(self.rulebook)).tables else None

    @property
    def seat(self) -> int | None:
        """The seat that starts with this many of a good."""
        return seat_at(self.rulebook, self.path)

    @property
    def label(self) -> str:
        """Such as "the value of Colliery" or "loan interest"."""
        if self.seat is not None:
            return f"the {self.path[1]} player's gift of {good_name(self.rulebook, str(self.path[-1]))}"
        entry = getattr(self.rulebook, str(self.path[0]))[self.card] if self.card else None
        name = getattr(entry, "name", "")
        return f"the {_within_card(self.path[2:])} of {name}" if name else key_in_words(self.key)

    @property
    def value(self) -> float | None:
        """None where the rules leave it out."""
        value: float | None = _part_at(self.rulebook.model_dump(mode="json"), self.path)
        return 0 if value is None and self.seat is not None else value

    @property
    def is_whole(self) -> bool:
        return self.shape.form == "whole"

    @property
    def bounds(self) -> tuple[float, float]:
        low, high = self.shape.low, self.shape.high
        return -math.inf if low is None else low, math.inf if high is None else high

    def set_to(self, value: float) -> Rulebook:
        data = self.rulebook.model_dump(mode="json")
        _part_at(data, self.path[:-1])[self.path[-1]] = int(value) if self.is_whole else value
        top = str(self.path[0])
        change = {self.card: data[top][self.card]} if self.card else data[top]
        return apply_variant(self.rulebook, {top: change}, f"{self.key} = {value:g}")


def _part_at(data: Any, path: KeyPath) -> Any:
    return reduce(part_of, path, data)


def _within_card(path: KeyPath) -> str:
    """Such as "coal output" for `action.get.coal`."""
    if len(path) > 1 and path[-2] in GOODS_WORDS:
        return f"{key_in_words(str(path[-1]))} {GOODS_WORDS[str(path[-2])]}"
    return key_in_words(dotted(path))


def key_in_words(key: str) -> str:
    return key.replace(".", " ").replace("_", " ")


def find_number(rulebook: Rulebook, key: str) -> RuleNumber:
    shape, data = shape_of(type(rulebook)), rulebook.model_dump(mode="json")
    path: KeyPath = ()
    for word in key.strip().split("."):
        steps = _steps_from(shape, data)
        if word.lower() not in steps:
            raise InputError(f"{quoted(key)}: {_no_such_step(rulebook, path, word, list(steps))}")
        step, shape = steps[word.lower()]
        path, data = (*path, step), part_of(data, step)
    if shape.form not in NUMERIC:
        inside = number_keys(rulebook, path) or _seat_number_keys(rulebook, path)
        more = " and more" if len(inside) > LISTED_KEYS else ""
        advice = f" Its numbers are {', '.join(inside[:LISTED_KEYS])}{more}." if inside else ""
        raise InputError(f"{quoted(key)} is not a number.{advice}")
    return RuleNumber(rulebook, path, shape)


def number_keys(rulebook: Rulebook, path: KeyPath) -> list[str]:
    """The numbers within a card or rule that are set. Lists of plain numbers are left out."""
    data = rulebook.model_dump(mode="json")
    shape = shape_of(type(rulebook)).at(path, data)
    found = _number_paths(shape, _part_at(data, path), path) if shape else ()
    return [dotted(inner) for inner in found if len(inner) == len(path) + 1 or isinstance(inner[-1], str)]


def _seat_number_keys(rulebook: Rulebook, path: KeyPath) -> list[str]:
    """Those of the seats' gifts that are within `path`, set or not."""
    if path[0] != SEATS:
        return []
    paths = [(SEATS, seat, *keys) for seat in seat_keys(rulebook) for keys in gift_keys(rulebook).values()]
    return [dotted(inner) for inner in paths if inner[: len(path)] == path]


def _no_such_step(rulebook: Rulebook, path: KeyPath, word: str, names: Sequence[str]) -> str:
    if not names:
        return f"{dotted(path)} has no parts."
    if not path:
        for table in shape_of(type(rulebook)).tables:
            if word in getattr(rulebook, table):
                return f"a card's key starts with its table: '{table}.{word}'."
    if len(path) <= 1 and (advice := option_advice(rulebook, word)):
        return advice
    return f"{dotted(path) or 'the rulebook'} has no {quoted(word)}. {suggestion(word, names)}"


def _steps_from(shape: Shape, data: Any) -> dict[str, tuple[str | int, Shape]]:
    """What may come next in a key, by how it is typed."""
    if data is None:
        return {}
    if shape.form == "list":
        return {str(index + 1): (index, shape.item) for index in range(len(data))}
    if shape.form == "map":
        # A set of goods may gain a good that it lacks.
        names = [*data, *(shape.keys if shape.item.form in NUMERIC else ())]
        return {name: (name, shape.item) for name in names}
    return {name: (name, field) for name, field in shape.record_of(data).fields.items()}


def _number_paths(shape: Shape, data: Any, path: KeyPath) -> Iterator[KeyPath]:
    if shape.form in NUMERIC and data:
        yield path
    for step, inner in _steps_from(shape, data).values():
        yield from _number_paths(inner, part_of(data, step), (*path, step))
