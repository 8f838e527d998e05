import pytest

from sim.inputs.changes import changes_between
from sim.inputs.rule_numbers import find_number
from sim.inputs.rulebooks import load_rulebook


@pytest.mark.parametrize(
    ("game", "key", "sentence"),
    [
        (
            "le-havre",
            "buildings.colliery.action.get.coal",
            'Colliery: action.get changes from "3 coal" to "5 coal".',
        ),
        ("le-havre", "buildings.bakehouse.build.iron", 'build changes from "2 clay" to "2 clay, 5 iron".'),
        ("le-havre", "loan.heavy_interest", "loan.heavy_interest changes from none to 5."),
        ("le-havre", "ships.wooden.food.2", '"5, 4, 3, 2, 1" to "5, 5, 3, 2, 1".'),
        ("le-havre", "seats.second.goods.franc", 'seats.second.goods changes from none to "5 franc".'),
        ("harbour", "Rules.Buildings_to_end", "rules.buildings_to_end changes from 4 to 5."),
        ("harbour", "buildings.alchemist_shop.action.2.count", "Alchemist Shop: action changes"),
    ],
)
def test_any_number_can_be_set_and_nothing_else_changes(game, key, sentence):
    rulebook = load_rulebook(game)
    changed = find_number(rulebook, key).set_to(5)
    (change,) = changes_between(rulebook, changed)
    assert sentence in change.sentence and find_number(changed, key).value == 5


def test_a_number_is_named_in_words():
    rulebook = load_rulebook("le-havre")
    keys = ["buildings.colliery.action.get.coal", "buildings.colliery.value", "loan.end_penalty"]
    names = ["the coal output of Colliery", "the value of Colliery", "loan end penalty"]
    assert [find_number(rulebook, key).label for key in keys] == names
