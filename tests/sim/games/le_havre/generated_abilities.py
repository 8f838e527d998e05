"""Seeded cards over the whole language of abilities."""

import random

from pydantic import ValidationError

from sim.games.le_havre.cards.abilities import ABILITIES_PER_CARD, Ability
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import shape_of

ABILITY = shape_of(Ability)
ACTIONS = [{"kind": "none"}] * 4 + [{"kind": "build", "count": 2}, {"kind": "gain", "get": {"iron": 1}}]
USUAL_KEYS = [
    *ABILITY.fields,
    "get",
    "get",
    "give",
    "per",
    "per",
    "every",
    "in_sets",
    "most",
    "save",
    "give_any",
    "get_any",
]


def _value(dice, shape, is_wild):
    match shape.form:
        case "whole" | "number":
            extremes = [shape.low, shape.high] * is_wild + [0.5] * (shape.form == "number")
            return min(shape.high, max(shape.low, dice.choice([1, 1, 2, 3, -1, *extremes])))
        case "flag":
            return not shape.default
        case "text":
            return dice.choice(["this", "fishery", "card_4", "made_0"])
        case "choice":
            return dice.choice(shape.choices[: dice.choice([3, None])])
        case "list":
            return [_value(dice, shape.item, is_wild) for _ in range(dice.choice([1, 1, 3]))]
        case "map":
            keys = dice.choice([shape.keys, shape.keys, shape.keys[:4], shape.keys[-3:]])
            return {
                key: _value(dice, shape.item, is_wild) for key in dice.sample(keys, dice.choice([1, 1, 2]))
            }
    keys = dice.sample(list(shape.fields), dice.randint(1, 3))
    return {key: _value(dice, shape.fields[key], is_wild) for key in keys}


def generated_ability(dice, is_wild):
    """Grows by the keys that keep it valid."""
    when = dice.choice(
        ["visit", dice.choice(ABILITY.fields["when"].choices), dice.choice(ABILITY.fields["when"].choices)]
    )
    ability = {"when": when, "who": "every player"} if when == "turned up" else {"when": when}
    if dice.random() < 0.05 and when == "visit":
        ability |= {"give_any": {"fewest": 1, "count": 3}, "get_any": {}, "same_value": True}
    elif dice.random() < 0.05 and when == "visit":
        ability |= {"give_any": {"count": 2}, "get_any": {"count": 2}, "other_kinds": True}
    size, is_valid = len(ability) + dice.randint(1, 4), False
    for attempt in range(10_000):
        if is_valid and (len(ability) >= size or attempt > 40):
            break
        key = dice.choice(USUAL_KEYS)
        grown = {key: _value(dice, ABILITY.fields[key], is_wild)} | ability
        try:
            Ability.model_validate(grown)
        except ValidationError:
            continue
        ability, is_valid = grown, True
    return ability


def generated_variant(seed):
    dice = random.Random(seed)
    is_wild = seed % 3 == 0
    cards = {
        f"made_{number}": {
            "name": f"Made {number}",
            "group": dice.choice(["start", "start", "standard", "special"]),
            "value": dice.choice([0, 4]),
            "price": dice.choice([0, 0, 2]),
            "entry": dice.choice([{}, {"food": 2}, {"franc": 1}, {"food": 1, "franc": 1}]),
            "sellable": dice.random() < 0.5,
            "action": dice.choice(ACTIONS),
            "abilities": [
                generated_ability(dice, is_wild) for _ in range(dice.randint(1, ABILITIES_PER_CARD))
            ],
        }
        for number in range(14)
    }
    return {
        "buildings": cards,
        "options": {"more_specials": True, "first_specials": ["harbour_watch"]},
        "loan": {"interest_per_loan": dice.choice([0, 0, 1, 99 * is_wild])},
    }


def generated_table(seed):
    return Table(load_rulebook("le-havre", generated_variant(seed)), 1 + seed % 5)
