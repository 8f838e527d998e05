import tomllib

import pytest

from analysis.studies.mend.files import Fix, fix_toml

KEYS = {("seats", "first", "goods"): {}, ("seats", "second", "goods"): {"fish": 2}}
FIX = Fix("A gift.", KEYS, 'format = 1\ngame = "harbour"\n')


@pytest.mark.parametrize(
    "seats",
    [
        "",
        "[seats.first]\ngoods = { wood = 1 }",
        "[seats.first.goods]\nwood = 1",
        "[seats.first]\ngoods.wood = 1\ngoods.stone = 1",
        "[seats]\nfirst = { goods = { wood = 1 } }",
        "[seats]\nfirst.goods.wood = 1",
        "seats = { first = { goods = { wood = 1 } } }",
        "[seats.first]\ngoods = { wood = 1 }\n[options]\n[seats.second]\ngoods = { wood = 1 }",
    ],
)
def test_goods_take_the_place_of_those_in_the_file_however_they_are_written(seats):
    own = f"{seats}\n[rules]\nturn_cap = 50  # mine\n"
    written = tomllib.loads(text := fix_toml(FIX, own, "portsim"))
    assert written["seats"] == {"first": {"goods": {}}, "second": {"goods": {"fish": 2}}}
    assert (written["game"], written["rules"]) == ("harbour", {"turn_cap": 50}) and "# mine" in text


def test_dotted_keys_are_not_swallowed_by_a_new_table():
    edits = 'format = 1\ngame = "harbour"\n[rules]\nturn_cap = 50\n[seats.first]\ngoods = { wood = 1 }\n'
    own = "seats.first.goods.wood = 1\nrules.turn_cap = 50\n"
    written = tomllib.loads(fix_toml(Fix("A gift.", KEYS, edits), own, "portsim"))
    assert (written["rules"], written["seats"]["second"]) == ({"turn_cap": 50}, {"goods": {"fish": 2}})


def test_a_file_with_no_last_line_break_gets_its_game():
    written = tomllib.loads(fix_toml(FIX, "rules.turn_cap = 50\nseats.first.goods.wood = 1", "portsim"))
    assert (written["game"], written["rules"]) == ("harbour", {"turn_cap": 50})


def test_a_new_file_has_a_table_for_each_seat():
    assert "[seats.second]\ngoods = {fish = 2}" in fix_toml(FIX, None, "portsim")
