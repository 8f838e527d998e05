"""Decks in which every card is drawn from the whole language of steps and abilities."""

import random

import pytest
from pydantic import TypeAdapter, ValidationError

from sim.contract import PLAYING
from sim.games.harbour.cards.abilities import Ability
from sim.games.harbour.cards.actions import Action
from sim.games.harbour.cards.codes import TRIGGERS
from sim.games.harbour.cards.rulebook import Boat, Building, PointsPer
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import NOTHING, shape_of
from sim.play.position import Position
from sim.play.replays import replay_game
from tests.sim.games.harbour.bot.test_policies import batch_of
from tests.sim.games.harbour.invariants import check_position, recount
from tests.sim.games.harbour.test_generated_variants import check_variant
from tests.sim.games.random_variants import random_value

STEP, ABILITY = shape_of(Building).fields["action"].item, shape_of(Ability)
MODELS = {model: TypeAdapter(model) for model in (Ability, Boat, PointsPer)} | {"action": TypeAdapter(Action)}


def valid(model, draw):
    while True:
        try:
            MODELS[model].validate_python(value := draw())
            return value
        except ValidationError:
            continue


def some_ability(dice, on_building):
    if dice.random() < 0.3:
        rule = random_value(dice, ABILITY.fields["rule"])
        return {} if on_building and rule["kind"] == "free_building" else {"rule": rule}
    drawn = {
        key: value for key, value in random_value(dice, ABILITY).items() if key != "rule" and value != NOTHING
    }
    return drawn | {"when": dice.choice(TRIGGERS)}


def generated_table(seed):
    dice = random.Random(seed)
    options = {"high_tide": True, "characters": seed % 3 == 0, "dummy": seed % 8 == 0}
    shipped = load_rulebook("harbour", options=options)

    def action():
        return valid(
            "action", lambda: [random_value(dice, STEP) for _ in range(dice.choice([1, 1, 2, 2, 4]))]
        )

    def abilities(on_building):
        return [
            valid(Ability, lambda: some_ability(dice, on_building)) for _ in range(dice.choice([0, 1, 4]))
        ]

    def record(model):
        return valid(model, lambda: random_value(dice, shape_of(model)))

    variant = {
        "buildings": {
            card: {"action": action(), "abilities": abilities(True), "points_per": record(PointsPer)}
            for card in shipped.buildings
        },
        "characters": {card: {"abilities": abilities(False)} for card in shipped.characters},
        "boats": {card: {"pay": {}} | record(Boat) for card in shipped.boats},
        "rules": {"turn_cap": 25},
    }
    return Table(load_rulebook("harbour", variant, options), players=1 + seed % 4)


def check_deck(seed, games):
    table, dice = generated_table(seed), random.Random(seed)
    check_variant(table, seed, games)
    assert replay_game(batch_of(table, "tuned", "random", 1, engine="checked")).steps
    assert all(card.text for card in table.cards)
    position = Position(table, seed, engine="checked")
    while position.state.status == PLAYING:
        position.play(dice.choice(position.legal_moves()))  # which raises if no move is left
    check_position(table, position.state)
    assert position.scores == recount(table, position.state)


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_deck_is_played_soundly_and_always_leaves_a_legal_move(seed):
    check_deck(seed, games=10)
