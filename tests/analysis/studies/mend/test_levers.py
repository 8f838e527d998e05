import pytest

from analysis.studies.mend.edits import steps_from
from analysis.studies.mend.levers import OF_ITS_DEAL, OF_ITS_USE, is_sound, ladders_of
from sim.games import configs_folder
from sim.games.table import Table
from sim.inputs.changes import changed_cards
from sim.inputs.rule_numbers import find_number, number_keys
from sim.inputs.rulebooks import load_rulebook

TABLE = Table(load_rulebook("le-havre"), 4)


def tried(card_id, weaken, changes=OF_ITS_USE, reach=2, table=TABLE):
    """The values of each key, without the card's place."""
    values = {}
    for ladder in ladders_of(table, table.card(card_id), changes, weaken, reach):
        for key, value in (pair for edit in ladder for pair in edit.values):
            values.setdefault(key.split(".", 2)[2], []).append(value)
    return values


@pytest.mark.parametrize(
    ("start", "reach", "down", "up"),
    [
        (0, 2, [], [1]),
        (1, 2, [0], [2]),
        (3, 2, [2], [4, 5, 6]),
        (3, 3, [2, 1], [4, 5, 6, 7, 8, 9]),
        (9, 1, [8], [10]),
    ],
)
def test_a_number_is_at_most_multiplied_or_divided_by_the_reach_or_moves_by_one(start, reach, down, up):
    assert (steps_from(start, -1, reach), steps_from(start, 1, reach)) == (down, up)


def test_the_colliery_is_not_cut_to_one_coal_unless_the_reach_is_widened():
    assert tried("colliery", weaken=True) == {
        "action.get.coal": [2],
        "action.with_hammer.coal": [0],
        "entry.food": [3, 4],
    }
    assert tried("colliery", weaken=True, reach=3)["action.get.coal"] == [2, 1]


def test_the_cokery_may_get_a_limit_or_lose_its_franc_but_keeps_a_whole_coke():
    values = tried("cokery", weaken=True)
    assert (values["action.limit"], values["action.get.franc"]) == ([8, 6, 5, 4, 3], [0.5, 0])
    assert "action.get.coke" not in values


def test_the_fish_restaurant_pays_at_most_six_and_may_take_plain_fish():
    values = tried("fish_restaurant", weaken=False)
    assert values["action.get.franc"] == [4, 5, 6]
    assert (values["action.give.fish"], values["action.give.smoked_fish"]) == ([1], [0])


def test_an_ingredient_is_not_swapped_for_a_good_of_which_it_is_only_a_by_product():
    values = tried("clothing_industry", weaken=False)
    assert values["action.give.hides"] == [2] and "action.give.cattle" not in values


def test_only_the_gain_is_doubled_where_money_is_paid_in():
    assert max(tried("leather_industry", weaken=False)["action.get.franc"]) == 14 + 2 * (30 - 14)


def test_no_choice_of_fees_is_taken_away():
    assert tried("smokehouse", weaken=False, changes=["fee"]) == {"entry.food": [1]}


def test_an_action_changes_on_every_card_that_has_it():
    (ladder,) = ladders_of(TABLE, TABLE.card("wharf_12"), ["action"], weaken=True, reach=2)[:1]
    assert ladder[0].keys == {f"buildings.wharf_{number}.action.bricks" for number in (12, 17)}


def test_a_step_that_pays_is_made_dearer_and_one_that_gains_poorer():
    values = tried("golem_crafters", weaken=True, table=Table(load_rulebook("harbour"), 2))
    assert values == {"action.1.goods.livestock": [4, 5, 6], "action.2.goods.stone": [4, 3]}


@pytest.mark.parametrize(("card_id", "sound"), [("fishery", 0), ("bakery", 2)])
def test_no_price_is_cut_until_a_purchase_pays_for_itself(card_id, sound):
    card = TABLE.card(card_id)
    (ladder,) = ladders_of(TABLE, card, ["cost"], weaken=False, reach=2)
    assert (
        sum(is_sound(card, Table(edit.made_to(TABLE.rulebook), 4).card(card_id)) for edit in ladder) == sound
    )


def test_every_change_of_the_revived_variant_is_one_that_the_search_may_try():
    revived = load_rulebook("le-havre", configs_folder() / "variants" / "le_havre_revived.toml")
    changed = changed_cards(TABLE.rulebook, revived)
    assert len(changed) >= 3
    for place in changed:
        allowed = tried(place[1], weaken=False, changes=OF_ITS_USE + OF_ITS_DEAL)
        for key in {*number_keys(TABLE.rulebook, place), *number_keys(revived, place)}:
            old, new = (find_number(rules, key).value or 0 for rules in (TABLE.rulebook, revived))
            assert old == new or new in allowed[key.split(".", 2)[2]]
