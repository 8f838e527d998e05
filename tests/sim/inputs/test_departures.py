import pytest

from sim.games.table import Table
from sim.inputs.departures import departure_of
from sim.inputs.rulebooks import load_rulebook

RULE, CARD = {"loan": {"interest": 3}}, {"buildings": {"colliery": {"value": 3}}}
NEW_SPECIAL = {"name": "Hut", "group": "special", "value": 4, "price": 4}


@pytest.mark.parametrize(
    ("game", "variant", "options", "expected"),
    [
        ("le-havre", None, None, (False, False)),
        ("le-havre", None, {"length": "short", "more_specials": True}, (False, False)),
        ("le-havre", {"buildings": {"colliery": {"name": "Pit"}}}, None, (False, False)),
        ("le-havre", {"seats": {"second": {"goods": {"franc": 2}}}}, None, (False, False)),
        ("le-havre", RULE, None, (True, False)),
        ("le-havre", CARD, None, (False, True)),
        ("le-havre", RULE | CARD, {"length": "short"}, (True, True)),
        ("le-havre", {"buildings": {"hut": NEW_SPECIAL}}, {"first_specials": ["hut"]}, (False, True)),
        ("harbour", None, {"high_tide": True, "characters": True}, (False, False)),
        ("harbour", {"boats": {"boat_1": {"value": 9}}}, None, (False, False)),
        ("harbour", {"boats": {"boat_1": {"value": 9}}}, {"high_tide": True}, (False, True)),
        ("harbour", {"rules": {"buildings_to_end": 5}}, {"high_tide": True}, (True, False)),
    ],
)
def test_rules_and_cards_are_told_apart(game, variant, options, expected):
    assert tuple(map(bool, departure_of(Table(load_rulebook(game, variant, options), 3)))) == expected


def test_the_rules_are_those_of_the_variant_without_its_cards():
    both = departure_of(Table(load_rulebook("le-havre", RULE | CARD), 2))
    assert both.rules.rulebook == load_rulebook("le-havre", RULE)
    assert both.cards.rulebook == load_rulebook("le-havre", RULE | CARD)
