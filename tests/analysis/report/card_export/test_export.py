import io

import openpyxl
import pytest

from analysis.report.card_export.export import exported
from analysis.report.card_export.toml_export import variant_toml
from sim.games import GAMES
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import shape_of
from tests.sim.games.random_variants import random_rulebook

FORMATS = (".toml", ".csv", ".xlsx")
BOTH_GAMES = pytest.mark.parametrize("game", list(GAMES))


def read_back(rulebook, suffix, folder):
    path = folder / f"cards{suffix}"
    path.write_bytes(exported(rulebook, suffix))
    return load_rulebook(rulebook.game, path)


@BOTH_GAMES
@pytest.mark.parametrize("suffix", FORMATS)
def test_the_shipped_cards_read_back_the_same_and_in_order(game, suffix, tmp_path, caplog):
    shipped = load_rulebook(game)
    assert read_back(shipped, suffix, tmp_path).model_dump_json() == shipped.model_dump_json()
    assert caplog.messages == []


@BOTH_GAMES
@pytest.mark.parametrize("seed", range(2))
def test_any_variant_survives_each_format(game, seed, tmp_path):
    rulebook = random_rulebook(game, seed, edits=60)
    assert rulebook != load_rulebook(game)
    for suffix in FORMATS:
        assert read_back(rulebook, suffix, tmp_path) == rulebook, suffix
    (tmp_path / "short.toml").write_text(variant_toml(load_rulebook(game), rulebook), encoding="utf-8")
    assert load_rulebook(game, tmp_path / "short.toml") == rulebook


def test_a_written_variant_holds_only_the_differences():
    changed = load_rulebook("le-havre", {"buildings": {"colliery": {"value": 20}}, "loan": {"repay": 6}})
    assert variant_toml(load_rulebook("le-havre"), changed) == (
        'format = 1\ngame = "le-havre"\n\n[buildings.colliery]\nvalue = 20\n\n[loan]\nrepay = 6\n'
    )


def test_a_name_like_a_formula_stays_text():
    rulebook = load_rulebook("le-havre", {"buildings": {"colliery": {"name": "=1+1"}}})
    assert b"buildings,colliery,'=1+1," in exported(rulebook, ".csv")
    sheet = openpyxl.load_workbook(io.BytesIO(exported(rulebook, ".xlsx")))["buildings"]
    assert [cell.data_type for cell in sheet["B"] if cell.value == "=1+1"] == ["s"]


@BOTH_GAMES
def test_the_guide_explains_every_column_and_kind(game):
    rulebook = load_rulebook(game)
    guide = openpyxl.load_workbook(io.BytesIO(exported(rulebook, ".xlsx")))["guide"]
    explained = {row[0] for row in guide.values if row[1]}
    for table in shape_of(type(rulebook)).tables.values():
        for column, field in table.item.fields.items():
            assert {column, *field.kinds, *field.item.kinds} <= explained
