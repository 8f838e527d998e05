import pytest

from analysis.studies.balance.edit_phrases import _differing_words
from analysis.studies.balance.levers import Edit, first_passing, levers_of
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook


@pytest.mark.parametrize("most", [0, 1, 2, 9, 40])
def test_the_search_finds_the_least_number_from_any_guess(most):
    for least in range(1, most + 2):
        for guess in range(-1, most + 3):
            tried = []
            found = first_passing(
                lambda n, tried=tried, least=least: tried.append(n) or n >= least, guess, most
            )
            assert found == (least if least <= most else None)
            assert set(tried) <= set(range(1, most + 1)) and len(tried) <= (2 if guess == least else 12)


def levers(card_id, change, weaken):
    table = Table(load_rulebook("le-havre"), 4)
    return levers_of(table, table.card(card_id), [change], weaken)


def test_an_action_is_changed_on_its_twins_too():
    changed = Edit(levers("wharf_12", "action", True)[0], 1).rulebook.buildings
    assert changed["wharf_12"].action.bricks == changed["wharf_17"].action.bricks == 2


def test_a_card_that_is_built_gets_no_value_above_its_price():
    # The Steel Mill costs and scores 22. The Bank scores 16 and costs 40.
    assert [levers(card, "value", False)[0].most_steps for card in ("steel_mill", "bank")] == [0, 24]


def test_a_fee_gains_no_second_way_to_pay_and_loses_none():
    # The Colliery takes 2 food, and the Ironworks 3 food or 1 franc.
    assert [lever.number.path[-1] for lever in levers("colliery", "fee", True)] == ["food"]
    assert [lever.most_steps for lever in levers("ironworks", "fee", False)] == [2, 0]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "Turn 1 fish into 1 smoked fish and 1 franc.",
            "Turn 1 fish into 2 smoked fish and 1 franc.",
            "1 smoked fish",
        ),
        ("Holding 5 bread, gain 5 bread.", "Holding 5 bread, gain 9 bread.", "gain 5 bread"),
        ("Any number of times, turn 1 coal.", "Up to 4 times, turn 1 coal.", "Any number of times"),
    ],
)
def test_a_change_quotes_enough_of_the_card_to_be_found_on_it(old, new, words):
    before, after = _differing_words(old.split(), new.split())
    assert before == words and old.replace(before, after) == new
