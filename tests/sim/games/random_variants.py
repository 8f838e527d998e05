"""Seeded variants of any game, drawn from its rulebook's own bounds, with a liking for the extremes."""

import random

from sim.errors import InputError
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import NOTHING, shape_of
from sim.inputs.variants import apply_variant

TEXTS = ("<b>x</b>", "=1+1", "'=1", "-2", "Café; à, la | (mer)", 'The "Dock"', "none", "12", "港")


def random_rulebook(game, seed, edits=12):
    """The shipped rulebook after some edits. One that the rules refuse is dropped."""
    dice, rulebook = random.Random(seed), load_rulebook(game)
    for number in range(edits):
        try:
            rulebook = apply_variant(rulebook, _edit(dice, rulebook, number), "random")
        except InputError:
            continue
    return rulebook


def _edit(dice, rulebook, number):
    root = shape_of(type(rulebook))
    name = dice.choice([key for key in root.fields if key != "game"] + ["buildings"] * 4)
    shape = root.fields[name]
    if not shape.is_table:
        return {name: _some_fields(dice, shape)}
    card_id, roll = dice.choice(list(getattr(rulebook, name))), dice.random()
    if roll < 0.15:
        return {name: {card_id: {"removed": True}}}
    if roll < 0.4:
        return {name: {f"new_{number}": random_value(dice, shape.item)}}
    return {name: {card_id: _some_fields(dice, shape.item)}}


def _some_fields(dice, record):
    keys = dice.sample(list(record.fields), min(3, len(record.fields)))
    return {key: random_value(dice, record.fields[key]) for key in keys}


def random_value(dice, shape):
    if shape.optional and dice.random() < 0.3:
        return NOTHING
    match shape.form:
        case "whole" | "number":
            small = shape.low + dice.choice([1, 2, 3] + [0.5, 1 / 3] * (shape.form == "number"))
            return dice.choice([shape.low, shape.high, min(small, shape.high), min(small, shape.high)])
        case "flag":
            return dice.random() < 0.5
        case "text":
            return dice.choice(TEXTS)
        case "choice":
            return dice.choice(shape.choices)
        case "list":
            count = dice.choice([shape.shortest, max(shape.shortest, min(2, shape.longest)), shape.longest])
            return [random_value(dice, shape.item) for _ in range(count)]
        case "map":
            keys = dice.sample(shape.keys, dice.choice([0, 1, 1, 2, len(shape.keys)]))
            return {key: random_value(dice, shape.item) for key in keys}
        case "kinds":
            return random_value(dice, dice.choice(list(shape.kinds.values())))
    keys = [key for key in shape.fields if key in [*shape.required, "kind"] or dice.random() < 0.5]
    return {key: random_value(dice, shape.fields[key]) for key in keys}
