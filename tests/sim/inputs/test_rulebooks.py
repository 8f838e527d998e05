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
