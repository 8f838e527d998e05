"""The numbers of a card that `balance` may change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from analysis.studies.shared.rule_numbers import RuleNumber, find_number
from sim.contract import Card, Rulebook

Change = Literal["cost", "value"]


@dataclass(frozen=True, eq=False)
class Lever:
    change: Change
    number: RuleNumber
    start: int
    direction: int  # +1 or -1: the way that takes the card towards par

    @property
    def most_steps(self) -> int:
        room = abs(self.number.bounds[self.direction > 0] - self.start)
        return int(room) if math.isfinite(room) else 2**16


@dataclass(frozen=True)
class Edit:
    lever: Lever
    steps: int

    @property
    def value(self) -> int:
        return self.lever.start + self.lever.direction * self.steps


def levers_of(rulebook: Rulebook, card: Card, changes: Sequence[Change], weaken: bool) -> list[Lever]:
    """The value comes first, as it counts however the card is gained."""
    offered: list[tuple[Change, str | None, int | None, int]] = [
        ("value", card.value_key, card.value, -1),
        ("cost", card.cost_key, card.cost, 1),
    ]
    return [
        Lever(change, find_number(rulebook, f"{card.table}.{card.id}.{key}"), start, way if weaken else -way)
        for change, key, start, way in offered
        if change in changes and key and start is not None
    ]
