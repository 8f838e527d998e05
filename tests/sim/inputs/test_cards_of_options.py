"""Whoever names a card that only an option brings in is told of that option."""

import pytest

from analysis.cli import main
from analysis.cli.file_checks import check_file
from sim.errors import InputError
from sim.inputs.rule_numbers import find_number
from sim.inputs.rulebooks import load_rulebook

EDITS = [
    ("edit.toml", "[buildings.ranch]\nvalue = 7"),
    ("removal.toml", "[buildings.ranch]\nremoved = true"),
    ("named.toml", '[buildings.zoo]\nabilities = [{ when = "you buy", card = "ranch", get = { fish = 1 } }]'),
    ("edit.csv", "id,value\nranch,7"),
    ("no_table.csv", "table,id,value\n,ranch,7"),
]


@pytest.mark.parametrize(("name", "text"), EDITS)
def test_a_variant_of_a_further_special_needs_its_option(name, text, tmp_path):
    (path := tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="more_specials=true"):
        load_rulebook("le-havre", path)
    options = {"more_specials": True}
    assert load_rulebook("le-havre", path, options) != load_rulebook("le-havre", options=options)


def test_a_misspelt_id_is_not_blamed_on_the_option():
    with pytest.raises(InputError, match="unknown id") as refusal:
        load_rulebook("le-havre", {"buildings": {"sawmil": {"value": 7}}})
    assert "more_specials" not in str(refusal.value)


@pytest.mark.parametrize("key", ["buildings.ranch.value", "ranch.value"])
def test_the_key_of_a_further_special_needs_its_option(key):
    with pytest.raises(InputError, match="more_specials=true"):
        find_number(load_rulebook("le-havre"), key)


@pytest.mark.parametrize(
    ("game", "card", "option"), [("le-havre", "ranch", "more_specials"), ("harbour", "brewery", "high_tide")]
)
def test_a_study_of_such_a_card_names_the_option(game, card, option, tmp_path, capsys):
    assert main(["study", "buildings", game, "--only", card, "--out", str(tmp_path / "study")]) == 2
    assert f"--option {option}=true" in capsys.readouterr().err


def test_limits_may_exempt_a_further_special_whatever_the_options(tmp_path):
    (path := tmp_path / "limits.toml").write_text(
        'format = 2\ngame = "le-havre"\n[cards]\nexempt = ["ranch"]'
    )
    assert "sound" in check_file(path, None, {})[0]


@pytest.mark.parametrize(
    ("table", "card"), [("buildings", "brewery"), ("boats", "boat_1"), ("characters", "fisherman")]
)
def test_harbours_cards_can_be_edited_without_their_options_which_check_names(table, card, tmp_path):
    (path := tmp_path / "edit.toml").write_text(f'[{table}.{card}]\nname = "Mine"')
    assert "Only with" in "\n".join(check_file(path, "harbour", {}))
