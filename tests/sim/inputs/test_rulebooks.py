"""Several variants, one over another, and the game that files name."""

import pytest

from analysis.report.card_export.export import exported
from sim.errors import InputError
from sim.inputs.rulebooks import game_named_by, load_rulebook

FORMATS = pytest.mark.parametrize("suffix", [".toml", ".csv", ".xlsx"])
FIRST = {
    "buildings": {
        "colliery": {"value": 20, "price": 21},
        "sawmill": {"removed": True},
        "loft": {"name": "Loft", "value": 5},
    },
    "loan": {"repay": 6},
}


def test_a_later_variant_lies_over_an_earlier_one(tmp_path):
    (tmp_path / "b.csv").write_text("id,value,removed\ncolliery,10,\nloft,7,\nsawmill,,yes\n")
    rulebook = load_rulebook("le-havre", [FIRST, tmp_path / "b.csv"])
    colliery = rulebook.buildings["colliery"]
    assert (colliery.value, colliery.price, colliery.provenance) == (10, 21, "variant")
    assert (rulebook.buildings["loft"].value, rulebook.loan.repay) == (7, 6)
    assert "sawmill" not in rulebook.buildings


@FORMATS
def test_a_whole_export_given_second_counts_only_where_it_was_edited(suffix, tmp_path):
    second = {
        "buildings": {"colliery": {"price": 30}, "zoo": {"removed": True}, "hut": {"name": "H", "value": 1}},
        "loan": {"interest": 2},
    }
    path = tmp_path / f"b{suffix}"
    path.write_bytes(exported(load_rulebook("le-havre", second), suffix))
    rulebook = load_rulebook("le-havre", [FIRST, path])
    assert (rulebook.buildings["colliery"].value, rulebook.buildings["colliery"].price) == (20, 30)
    assert (rulebook.loan.repay, rulebook.loan.interest) == (6, 2)
    assert {"sawmill", "zoo", "loft", "hut"} & set(rulebook.buildings) == {"loft", "hut"}


def test_a_card_typed_in_as_printed_is_not_printed_once_a_later_variant_changes_it():
    printed = {"boats": {"boat_1": {"value": 5, "provenance": "printed"}}}
    assert load_rulebook("harbour", [printed, {}]).boats["boat_1"].provenance == "printed"
    changed = load_rulebook("harbour", [printed, {"boats": {"boat_1": {"value": 9}}}])
    assert changed.boats["boat_1"].provenance == "variant"


def test_no_variants_are_the_shipped_game_and_other_things_are_refused():
    assert load_rulebook("harbour", []) == load_rulebook("harbour")
    with pytest.raises(InputError, match=r"variant: must be a file's path, .* not 3"):
        load_rulebook("harbour", [3])


@FORMATS
def test_the_game_is_that_of_the_first_file_to_name_one(suffix, tmp_path):
    nameless, named = tmp_path / "a.csv", tmp_path / f"b{suffix}"
    nameless.write_text("id,value\nboat_1,9\n")
    mark = b"" if suffix == ".xlsx" else b"\xef\xbb\xbf"
    named.write_bytes(mark + exported(load_rulebook("harbour"), suffix))
    assert game_named_by([nameless]) is None
    assert game_named_by([nameless, named]) == "harbour"


NO_SAWMILL = {"buildings": {"sawmill": {"removed": True}}}


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        ("back.toml", "[buildings.sawmill]\nremoved = false", {}),
        ("back.csv", "id,name,value,removed\nsawmill,Sawmill,12,no", {"value": 12}),
    ],
)
def test_a_later_variant_brings_a_removed_card_back(name, text, meant, tmp_path, caplog):
    (path := tmp_path / name).write_text(text)
    back = load_rulebook("le-havre", [NO_SAWMILL, path])
    assert (
        back.model_dump_json()
        == load_rulebook("le-havre", {"buildings": {"sawmill": meant}}).model_dump_json()
    )
    assert caplog.messages == []


def test_a_card_comes_back_as_it_last_was_and_with_a_warning_if_nobody_asked(caplog):
    layers = [{"buildings": {"pub": change}} for change in ({"points": 9}, {"removed": True}, {"cost": 5})]
    assert load_rulebook("harbour", layers) == load_rulebook("harbour", [layers[0], layers[2]])
    assert "buildings.pub: an earlier variant removed this card" in caplog.text


@pytest.mark.parametrize("suffix", [".toml", ".csv", ".xlsx"])
def test_a_whole_export_says_what_it_does_not_undo(suffix, tmp_path, caplog):
    (path := tmp_path / f"all{suffix}").write_bytes(exported(load_rulebook("le-havre"), suffix))
    load_rulebook("le-havre", [{"buildings": {"colliery": {"value": 20}}}, NO_SAWMILL, path])
    (warning,) = caplog.messages
    assert "Colliery: value changes from 10 to 20." in warning and "Sawmill is removed" in warning
