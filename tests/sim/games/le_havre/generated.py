"""Seeded variants of Le Havre that redraw a share of everything, up to the bounds of the models."""

import random

from pydantic import ValidationError

from sim.games.le_havre.cards.rulebook import (
    MAX_BUILDINGS,
    MAX_ROUND_CARDS,
    MAX_STANDING,
    Building,
    LeHavreRulebook,
    RoundCard,
)
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import NOTHING, shape_of
from tests.sim.games.random_variants import random_value

RULEBOOK = shape_of(LeHavreRulebook)
EVERY_COUNT = [1, 2, 3, 4, 5]


def generated_table(seed):
    dice = random.Random(seed)
    share = dice.choice([0.1, 0.4, 1])
    data = load_rulebook("le-havre").model_dump()
    for name in ("setup", "setup_short", "loan", "food", "energy", "shipping"):
        data[name] = _redrawn(dice, RULEBOOK.fields[name], data[name], share)
    for name in ("ships", "supply_tiles"):
        data[name] = {
            key: _redrawn(dice, RULEBOOK.fields[name].item, old, share) for key, old in data[name].items()
        }
    data["buildings"] = _buildings(dice, data, share)
    data["rounds"] = _rounds(dice, data, share)
    data["options"] = {"length": dice.choice(["standard", "standard", "short"]), "more_specials": True}
    return Table(LeHavreRulebook.model_validate(data), dice.choice(EVERY_COUNT))


def _redrawn(dice, shape, old, share):
    return old | {
        key: _drawn(dice, field)
        for key, field in shape.fields.items()
        if dice.random() < share and key not in ("name", "abilities")
    }


def _drawn(dice, shape):
    value = random_value(dice, shape)
    if shape.form == "kinds":
        return {key: part for key, part in value.items() if part != NOTHING or key == "kind"}
    return None if shape.optional and value == NOTHING else value


def _card(dice, table, model, old, share):
    while True:
        try:
            return model.model_validate(_redrawn(dice, RULEBOOK.fields[table].item, old, share)).model_dump()
        except ValidationError:
            continue


def _buildings(dice, data, share):
    shipped = list(data["buildings"].values())
    count = dice.choice([0, 4, len(shipped), len(shipped), MAX_BUILDINGS, MAX_BUILDINGS])
    cards = [_card(dice, "buildings", Building, old, share) for old in dice.sample(shipped * 2, count)]
    room = MAX_STANDING - max(data[setup]["special_buildings"] for setup in ("setup", "setup_short"))
    # Cards that start built and are cheap to enter get their actions played.
    open_share = dice.choice([0, 0.3, 1])
    for card in cards:
        if dice.random() < open_share:
            card |= {"group": "start", "entry": {}, "players": EVERY_COUNT, "players_short": EVERY_COUNT}
        room -= card["group"] != "special"
        if room < 0:
            card["group"] = "special"
    return {f"building_{number}": card for number, card in enumerate(cards)}


def _rounds(dice, data, share):
    shipped = list(data["rounds"].values())
    count = dice.choice([1, 3, len(shipped), MAX_ROUND_CARDS])
    cards = [_card(dice, "rounds", RoundCard, old, share) for old in dice.sample(shipped * 2, count)]
    for card in cards if dice.random() < 0.5 else cards[:1]:
        card["order"] = card["order_short"] = [dice.randint(1, 99)] * 5
    return {f"round_{number}": card for number, card in enumerate(cards)}
