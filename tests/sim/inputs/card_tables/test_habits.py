"""What a spreadsheet shows a person is read as meant, or named with its cell and cause."""

import io
import re
from pathlib import Path

import pytest
import xlsxwriter

from sim.errors import InputError
from sim.inputs.rulebooks import game_named_by, load_rulebook
from tests.sim.inputs.card_tables.test_reading import rewritten

SAVED = Path(__file__).parent / "saved"
GONE = {"removed": True}
TWENTY = {"colliery": {"value": 20}}
TWO_TABLES = TWENTY | {"sawmill": {"price": 3}}
COST = {"colliery": {"build": {"wood": 2, "clay": 3}}}
FEE = {"colliery": {"entry": {"food": 2, "franc": 1}}}
STRUCK = {"font_strikeout": True}
HEADER = ["id", "value", "price"]


def workbook(rows, *steps):
    """A step is a worksheet's method and its arguments, among which `Format` stands for a format."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        sheet = book.add_worksheet("buildings")
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
        for method, *arguments in steps:
            getattr(sheet, method)(*(book.add_format(a) if isinstance(a, Format) else a for a in arguments))
    return buffer.getvalue()


class Format(dict):
    pass


def colliery(*steps):
    return workbook([["id", "value"], ["colliery", 20]], *steps)


def shown_as(number_format):
    return colliery(("write", "B2", 20, Format(num_format=number_format)))


@pytest.fixture
def load(tmp_path):
    def load(content):
        if isinstance(content, str) and "\n" not in content:
            return load_rulebook("le-havre", SAVED / content)
        path = tmp_path / ("cards.toml" if content[:1] == "[" else "cards.csv")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_rulebook("le-havre", path)

    return load


def with_buildings(changes):
    return load_rulebook("le-havre", {"buildings": changes})


AS_MEANT = {
    "a second header": ("second_header.csv", TWO_TABLES),
    "a second header in another order": ("id,value\ncolliery,20\nprice,id\n3,sawmill", TWO_TABLES),
    "a second header with notes first": ("id,value\ncolliery,20\nnotes,id,price\n,sawmill,3", TWO_TABLES),
    "a no-break space in TOML": ('[buildings.zoo]\nname = "A\xa0B"', {"zoo": {"name": "A B"}}),
    "a wider second header": ("id,value\ncolliery,20\n\ntable,id,price\nbuildings,sawmill,3", TWO_TABLES),
    "a header that is commented out": ("#id,price\nid,value\n# id,price\ncolliery,20", TWENTY),
    "an only header after a #": ("# id,value\ncolliery,20", TWENTY),
    "two header rows": ("two_header_rows.xlsx", {"colliery": {"value": 20, "price": 12}}),
    "a translation under the header": ("id,value\nID,Wert\ncolliery,20", TWENTY),
    "a card called ID": ("id,name\ncolliery,ID", {"colliery": {"name": "ID"}}),
    "commented rows": ("commented_row.csv", {}),
    "a commented table cell": ("table,id,value\n#buildings,zoo,1,why\nbuildings,colliery,20", TWENTY),
    "a column of numbers": ("id,notes,value\ncolliery,#1,20", TWENTY),
    "merged rows": ("merged_cells.xlsx", dict.fromkeys(["sawmill", "fishery", "joinery"], GONE)),
    "a card two rows high": (
        workbook([["id", "value"]], ("merge_range", "A2:A3", "colliery"), ("merge_range", "B2:B3", 20)),
        TWENTY,
    ),
    "a merged header": (
        workbook(
            [[], [None, "value", "price"], ["colliery", 20, 10]],
            ("merge_range", "A1:A2", "id"),
            ("merge_range", "B1:C1", "Money"),
        ),
        TWENTY,
    ),
    "a struck number": ("struck_number.xlsx", {"colliery": {"value": 8}}),
    "a struck amount": (
        workbook(
            [["id", "build"], ["colliery"]],
            ("write_rich_string", "B2", Format(STRUCK), "1 iron", ", 2 wood, 3 clay"),
        ),
        COST,
    ),
    "a struck cell with a plain end": (
        colliery(("write_rich_string", "B2", "10", Format(bold=True), "20", Format(STRUCK))),
        TWENTY,
    ),
    "a carriage return": ("carriage_return.xlsx", {"colliery": {"name": "Coal Mine"}}),
    "other escapes": (workbook([["id", "name"], ["zoo", "A\x0bB\x01C"]]), {"zoo": {"name": "A B C"}}),
    "tick boxes": ("checkbox_column.xlsx", TWENTY),
    "tick boxes in CSV": ("id,value,removed\ncolliery,20,FALSE\nloan.repay,5,FALSE\n,,FALSE", TWENTY),
    "a new card that is removed": ("new_card_removed.csv", {}),
    "the same in TOML": ('[buildings.loft]\nname = "Loft"\nremoved = true\n', {}),
    "a range": ("players_range.csv", {"colliery": {"players": [2, 3, 4, 5]}}),
    "a range in a list": ('id,players\ncolliery,"1, 3 to 5"', {"colliery": {"players": [1, 3, 4, 5]}}),
    "amounts on lines": ("line_break_amounts.xlsx", COST),
    "a list on lines": ('id,players\ncolliery,"2\n3,\n4"', {"colliery": {"players": [2, 3, 4]}}),
    "a name of a good on two lines": (
        'id,build\nzoo,"2 smoked\nfish"',
        {"zoo": {"build": {"smoked_fish": 2}}},
    ),
    "a struck item of a list": (
        workbook(
            [["id", "players"], ["colliery"]], ("write_rich_string", "B2", "2, ", Format(STRUCK), "3", ", 4")
        ),
        {"colliery": {"players": [2, 4]}},
    ),
    "a struck last amount": (
        workbook(
            [["id", "build"], ["colliery"]],
            ("write_rich_string", "B2", "2 wood and 3 clay and ", Format(STRUCK), "1 iron"),
        ),
        COST,
    ),
    "a struck first key": (
        workbook(
            [["id", "action"], ["zoo"]],
            ("write_rich_string", "B2", "gain: ", Format(STRUCK), "needs = 1 fish", "; get = 1 coal"),
        ),
        {"zoo": {"action": {"kind": "gain", "get": {"coal": 1}}}},
    ),
    "an ability on lines": (
        'id,abilities\nzoo,"when = visit\nget = 2 fish\n1 wood\nwhen = you buy\ncard = bank\nget = 1 coal"',
        {
            "zoo": {
                "abilities": [
                    {"when": "visit", "get": {"fish": 2, "wood": 1}},
                    {"when": "you buy", "card": "bank", "get": {"coal": 1}},
                ]
            }
        },
    ),
    "an effect on lines": (
        'id,action\nzoo,"convert:\ngive = 1 fish\nget = 1 meat"',
        {"zoo": {"action": {"kind": "convert", "give": {"fish": 1}, "get": {"meat": 1}}}},
    ),
    "a fee of one or the other": ("id,entry\ncolliery,2 food or 1 franc", FEE),
    "a fee with a stroke": ("id,entry\ncolliery,2 food / 1 franc", FEE),
    "dashes and NA for nothing": (
        "id,value,abilities,capacity,removed,note\ncolliery,20,-,NA,\u2014,NaN",
        TWENTY,
    ),
    "a space after every comma": ("id, name, notes\nzoo, Park, new", {"zoo": {"name": "Park"}}),
    "whole amounts in TOML": ("[buildings.colliery]\nbuild = { wood = 2, clay = 3 }\nvalue = 1e+1\n", COST),
    "money": (shown_as('[$€-407] #,##0.00;[Red]-#,##0.00;"-"'), TWENTY),
}


@pytest.mark.parametrize("habit", AS_MEANT)
def test_a_habit_is_read_as_meant_and_needs_no_warning(habit, load, caplog):
    content, meant = AS_MEANT[habit]
    assert load(content) == with_buildings(meant)
    assert caplog.messages == []


IN_DOUBT = {
    "sheet 'ideas': the sheet is hidden": (
        "hidden_sheet.xlsx",
        TWENTY | {"lighthouse": {"name": "Lighthouse", "value": 30, "price": 30}},
    ),
    "row 2: hidden or filtered": (colliery(("set_row", 1, None, None, {"hidden": True})), TWENTY),
    "column B: hidden": (colliery(("set_column", "B:D", None, None, {"hidden": True})), TWENTY),
    "row 2, column B: its comment 'or 12' is not read": (colliery(("write_comment", "B2", "or 12")), TWENTY),
    "row 2, column B: it is struck out": (colliery(("write", "B2", 20, Format(STRUCK))), {}),
    "row 2, column A: the row is struck out": (colliery(("write", "A2", "colliery", Format(STRUCK))), {}),
    "row 1, column B: the column 'value' is struck": (colliery(("write", "B1", "value", Format(STRUCK))), {}),
    "row 2, column C: it is merged with column B": (
        workbook([HEADER, ["colliery"], ["zoo"]], ("merge_range", "B2:C3", 20)),
        {card: {"value": 20, "price": 20} for card in ("colliery", "zoo")},
    ),
    "row 3 has a single cell": (colliery(("merge_range", "A3:B3", "Special buildings")), TWENTY),
    "column B: it is read as 20, which its format '0%'": (shown_as("0%"), TWENTY),
    "its format '+0;-0' shows otherwise": (shown_as("+0;-0"), TWENTY),
    "its format '0,' shows otherwise": (shown_as("0,"), TWENTY),
    "its format ';;;' shows otherwise": (shown_as(";;;"), TWENTY),
    "row 2, column A: buildings.coliery: this is a new card, which is added. If you mean 'colliery'": (
        "misspelt_id.csv",
        {"coliery": {"name": "Colliery", "value": 20}},
    ),
    "line 1: buildings.sawmil: this is a new card, which is left out. If you mean 'sawmill'": (
        '[buildings.sawmil]\nname = "Mill"\nremoved = true\n',
        {},
    ),
    "row 2, column C: '3 clay' is not read as part of 'build'": (
        "unquoted_into_notes.csv",
        {"colliery": {"build": {"wood": 2}}},
    ),
    "'3' is not read as part of 'players'": ("id,players,notes\nzoo,2,3", {"zoo": {"players": [2]}}),
    "it is read as Windows-1252": ("cp1251.csv", {"colliery": {"name": "Øàõòà"}}),
    "row 2, column B: '+2': a number with a sign": ("plus_two.csv", {"colliery": {"value": 2}}),
    "'+1 wood': a number with a sign": ("id,build\nzoo,+1 wood", {"zoo": {"build": {"wood": 1}}}),
    "line 2: a number with a sign": ("[buildings.colliery] # = +1\nvalue = +20\n", TWENTY),
    "row 2, column A: '(colliery)' is read as 'colliery'": ("id,value\n(colliery),20", TWENTY),
    "row 2: it starts with '# old'": ("notes,id,value\n# old,colliery,20", TWENTY),
    "the column 'value +' is read as 'value'": ("id,value +\ncolliery,20", TWENTY),
    "its text boxes say is not read": (colliery(("insert_textbox", "D4", "All cost 1 more")), TWENTY),
    "row 2, column B: its raised or lowered text is read as part of '20'": (
        colliery(("write_rich_string", "B2", "2", Format(font_script=1), "0")),
        TWENTY,
    ),
    "'2 food, 1 franc' is read as '2 food or 1 franc'": ('id,entry\ncolliery,"2 food, 1 franc"', FEE),
    "row 2, column B: 'NA' counts as an empty cell": ('"id","name","value"\n"colliery",NA,20', TWENTY),
    "'?' is read as a name": ("id,name\nzoo,?", {"zoo": {"name": "?"}}),
    "column C: 'Coke and Co' is not read as part of 'name'": (
        "id,name,notes\nzoo,Coal, Coke and Co",
        {"zoo": {"name": "Coal"}},
    ),
    "row 4: this header is left out": (
        "id,value\ncolliery,20\n\n# id,price\nsawmill,3",
        TWENTY | {"sawmill": {"value": 3}},
    ),
    "row 3: this header is left out": (
        "id,value\ncolliery,20\n// price\nsawmill,3",
        TWENTY | {"sawmill": {"value": 3}},
    ),
    "line 3: a number with a sign": ("[buildings.zoo]\nplayers = [\n+2]\n", {"zoo": {"players": [2]}}),
    "line 2: buildings.bakehouse.action.get: amounts are replaced whole, so this takes away the bread": (
        "[buildings.bakehouse]\naction.get.franc = 1\n",
        {"bakehouse": {"action": {"get": {"franc": 1}}}},
    ),
    "takes away the franc": (
        "[buildings.bakehouse]\naction = { get.bread = 2 }\n",
        {"bakehouse": {"action": {"get": {"bread": 2}}}},
    ),
    "takes away the clay": ("[buildings.colliery.build]\nwood = 2\n", {"colliery": {"build": {"wood": 2}}}),
    "no spreadsheet has calculated its formula": (
        colliery(("write_formula", "B2", "=4*5", None, 20)),
        TWENTY,
    ),
    "row 1: it is above the header": ("zoo,3\nid,value\ncolliery,20", TWENTY),
    "row 1, column C: the columns on both sides": ("id,value,,price\ncolliery,20,,10", TWENTY),
}


@pytest.mark.parametrize("warning", IN_DOUBT)
def test_what_may_be_meant_otherwise_gets_a_warning(warning, load, caplog):
    content, read_as = IN_DOUBT[warning]
    assert load(content) == with_buildings(read_as)
    assert warning in caplog.text


def test_the_next_card_of_a_series_is_no_misspelling(load, caplog):
    assert "wharf_18" in load("id,name,value,price\nwharf_18,Great Wharf,9,9").buildings
    assert caplog.messages == []


REFUSED = {
    "Strict Open XML, which is not read. Save it as an ordinary workbook": "strict_open_xml.xlsx",
    "only the letters a to z": "accented_id.csv",
    "row 2, column B: buildings.colliery.players: '3/4/2005': the spreadsheet turned": "list_became_date.csv",
    "'02-May': the spreadsheet turned this into a date": "id,players\ncolliery,02-May",
    "'5-2' is not a number": "id,players\ncolliery,5-2",
    "value: a formula with no saved result": colliery(("write_formula", "B2", "=10+4")),
    "name: a formula with no saved result": workbook([["id", "name"], ["zoo", '="A"&"B"']]),
    "'2 food and 1 franc': a player pays one or the other": "id,entry\ncolliery,2 food and 1 franc",
    "'2 food + 1 franc': a player pays one or the other": "id,entry\ncolliery,2 food + 1 franc",
    "all of these amounts count": "id,build\ncolliery,2 wood or 1 clay",
    "price: '-' counts as an empty cell, but the game has '10' here": "id,value,price\ncolliery,20,-",
    "build: 'n/a' counts as an empty cell": "id,value,build\ncolliery,20,n/a",
    "harvest, round begins, round ends, scoring": "id,abilities\nbank,when = game ends; get = 1 franc",
    "Choose one of franc, fish": "id,abilities\nbank,when = visit; get = 1 franc; per = worker",
    "a Markdown fence": "fenced.toml",
    "row 2, column B: buildings.zoo.name: the cell holds the error #REF!": "id,name\nzoo,#REF!",
    "row 2, column A: the cell holds the error #N/A": "id,value\n#N/A,3",
    "row 3, column B: this looks like a second header": "id,value\ncolliery,20\n,price\nsawmill,3",
    "row 1, column D: the column 'id' is there twice. Put a second table below": "id,value,,id,price\n",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_the_cause(message, load):
    with pytest.raises(InputError, match=re.escape(message)):
        load(REFUSED[message])


def test_a_workbook_that_cannot_be_read_is_not_said_to_name_no_game(tmp_path):
    (path := tmp_path / "cards.xlsx").write_bytes(workbook([["card", "value"]]))
    with pytest.raises(InputError, match="no header found"):
        game_named_by([path])


def test_no_name_is_guessed_when_none_is_near():
    with pytest.raises(InputError, match=r"'at_harvest' is not a kind of effect\. Choose from: "):
        with_buildings({"colliery": {"action": {"kind": "at_harvest"}}})


def test_a_result_of_0_is_read_once_a_spreadsheet_has_saved_it(load, caplog):
    written = colliery(("write_formula", "B2", "=4-4"))
    saved = rewritten(written, "xl/workbook.xml", lambda xml: xml.replace(b' fullCalcOnLoad="1"', b""))
    assert load(saved).buildings["colliery"].value == 0
    assert caplog.messages == []


@pytest.mark.parametrize("card", ["boat_01", "boat1", "boat__001"])
def test_an_id_that_is_padded_otherwise_gets_a_warning(card, tmp_path, caplog):
    (path := tmp_path / "boat.csv").write_text(f"table,id,name,value\nboats,{card},Sea Otter,7")
    load_rulebook("harbour", path)
    assert "If you mean 'boat_1'" in caplog.text


def test_harbours_steps_and_abilities_may_stand_on_lines(tmp_path):
    (lines := tmp_path / "lines.csv").write_text(
        'id,action,abilities\npub,"pay: 1 wood\n1 fish\ngain_any: count = 3\nmode = same\ntax",'
        '"rule = keep_excess\nwhen = round ends\nget = 1 fish"'
    )
    (plain := tmp_path / "plain.csv").write_text(
        'id,action,abilities\npub,"pay: 1 wood, 1 fish | gain_any: count = 3; mode = same | tax",'
        "rule = keep_excess | when = round ends; get = 1 fish"
    )
    assert load_rulebook("harbour", lines) == load_rulebook("harbour", plain) != load_rulebook("harbour")
