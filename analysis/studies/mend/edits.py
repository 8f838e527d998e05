"""Changes to a rulebook's numbers, and how far a modest one may go."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sim.contract import Rulebook
from sim.inputs.rule_numbers import find_number

USUAL_REACH = 2.0  # a number is at most multiplied or divided by this, or moves by one
SECOND_NUMBER = 0.3  # in an edit's size


@dataclass(frozen=True)
class Edit:
    values: tuple[tuple[str, float], ...]  # by dotted key, in the order in which they are set
    size: float = field(default=0, compare=False)  # 0.7 for a number that is doubled or halved

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(key for key, _ in self.values)

    def made_to(self, rulebook: Rulebook) -> Rulebook:
        for key, value in self.values:
            rulebook = find_number(rulebook, key).set_to(value)
        return rulebook

    def __add__(self, other: "Edit") -> "Edit":
        return Edit(self.values + other.values, self.size + other.size + SECOND_NUMBER)


Ladder = Sequence[Edit]  # ever larger changes of the same numbers


def steps_from(start: float, direction: int, reach: float, step: float = 1) -> list[float]:
    """The values within reach, the nearest first. None is below 0."""
    room = start * (reach - 1) if direction > 0 else start - start / reach
    values = (start + direction * step * count for count in range(1, max(int(room / step + 1e-9), 1) + 1))
    return [value for value in values if value >= 0]


def ladder(keys: Sequence[str], start: float, values: Iterable[float]) -> list[Edit]:
    """All the keys get the same value."""
    return [Edit(tuple((key, value) for key in keys), size_of(start, value)) for value in values]


def size_of(start: float, value: float) -> float:
    return abs(math.log((value + 0.5) / (start + 0.5)))


def abreast(one: Ladder, other: Ladder) -> list[Edit]:
    """Both at once, each going the same share of its way."""
    rungs = max(len(one), len(other))
    return [one[rung * len(one) // rungs] + other[rung * len(other) // rungs] for rung in range(rungs)]
