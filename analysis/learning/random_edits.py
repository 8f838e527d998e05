"""Rules edited at random, so that a network learns to read the cards' numbers instead of knowing one deck."""

from typing import Any

import numpy as np
from pydantic import ValidationError

from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.shapes import Shape, shape_of
from sim.inputs.variants import apply_variant

FACTORS = (0, 0.5, 0.5, 0.7, 1.5, 1.5, 2)
SHARES_EDITED = (0.02, 0.05, 0.1, 0.2)  # of the numbers
OPTION_CHANCE, REMOVAL_CHANCE = 0.2, 0.02
LIMITS = (2, 3, 4, 6, 8)  # for a whole number that a card leaves unset
ATTEMPTS = 50


def edited_at_random(table: Table, dice: np.random.Generator) -> Table:
    """Switches some options, removes some cards and scales some numbers, until the result is valid."""
    shape = shape_of(type(table.rulebook))
    for _ in range(ATTEMPTS):
        try:
            options = _other_options(shape.fields["options"], table.rulebook.model_dump()["options"], dice)
            data = apply_variant(table.rulebook, {"options": options}, "edit").model_dump(mode="json")
            for card in table.cards:
                if card.cost_key and dice.random() < REMOVAL_CHANCE:
                    data[card.table].pop(card.id, None)  # it may have gone with an option
            _scale_numbers(shape, data, dice.choice(SHARES_EDITED), dice)
            edited = Table(type(table.rulebook).model_validate(data), table.players)
            _ = edited.bot_rules
        except (InputError, ValidationError):
            continue
        return edited
    return table


def _other_options(shape: Shape, options: dict[str, Any], dice: np.random.Generator) -> dict[str, Any]:
    changed = {}
    for name, option in shape.fields.items():
        others = [
            value
            for value in option.choices or [False, True] * (option.form == "flag")
            if value != options[name]
        ]
        if others and dice.random() < OPTION_CHANCE:
            changed[name] = others[dice.integers(len(others))]
    return changed


def _scale_numbers(shape: Shape, data: Any, share: float, dice: np.random.Generator) -> None:
    """A list of plain numbers is left alone: it holds player counts or an order as often as amounts."""
    shape = shape.record_of(data)
    for key, value in list(data.items() if isinstance(data, dict) else enumerate(data)):
        inner = shape.item if shape.form in ("list", "map") else shape.fields.get(str(key))
        if inner is None:
            continue
        if isinstance(value, dict | list):
            _scale_numbers(inner, value, share, dice)
        elif isinstance(data, dict) and inner.form in ("whole", "number") and dice.random() < share:
            data[key] = _scaled(inner, value, dice)


def _scaled(shape: Shape, value: float | None, dice: np.random.Generator) -> float | None:
    if value is None:
        return int(dice.choice(LIMITS)) if shape.low else None
    scaled = value * float(dice.choice(FACTORS))
    scaled = int(scaled + dice.random()) if shape.form == "whole" else scaled
    if shape.low is not None and scaled < shape.low:
        return value
    return value if shape.high is not None and scaled > shape.high else scaled
