"""Card tables as people save them, and what is refused in them."""

import csv
import io
import re
import unicodedata
import zipfile
from datetime import date

import pytest
import xlsxwriter

from analysis.report.card_export.export import exported
from sim.errors import InputError
from sim.inputs.rulebooks import load_rulebook

EDITS = {
    "buildings": {
        "colliery": {"name": "Café – Mine", "value": 20, "build": {"wood": 2, "brick": 3}},  # noqa: RUF001
        "bakehouse": {"action": {"energy_each": 1.5}},
    },
    "loan": {"repay": 6},
}


@pytest.fixture(scope="module")
def edited():
    return load_rulebook("le-havre", EDITS)


@pytest.fixture(scope="module")
def rows(edited):
    return list(csv.reader(io.StringIO(exported(edited, ".csv").decode("utf-8-sig"))))


@pytest.fixture
def load(tmp_path):
    def load(content, name="cards.csv", game="le-havre"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load_rulebook(game, tmp_path / name)

    return load


def as_csv(rows, delimiter=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def as_workbook(sheets, top=0, left=0):
    """A cell given as (formula, result) is a formula."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "d-mmm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(
                tuple, lambda s, y, x, cell, *_: s.write_formula(y, x, cell[0], None, cell[1])
            )
            for index, row in enumerate(rows):
                sheet.write_row(top + index, left, row)
    return buffer.getvalue()


def rewritten(workbook, member, change):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return buffer.getvalue()


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def with_point_zero(rows):
    return each_cell(rows, lambda cell: f"{cell}.0" if cell.isdigit() else cell)


def with_decimal_commas(rows):
    return each_cell(with_point_zero(rows), lambda cell: re.sub(r"(\d)\.(\d)", r"\1,\2", cell))


SAVED_AS = {
    "semicolons": lambda rows: as_csv(rows, ";"),
    "tabs": lambda rows: as_csv(rows, "\t"),
    "a separator line": lambda rows: "sep=;\n" + as_csv(rows, ";"),
    "decimal commas": lambda rows: as_csv(with_decimal_commas(rows), ";"),
    "3.0 for 3": lambda rows: as_csv(with_point_zero(rows)),
    "a byte-order mark and CRLF": lambda rows: as_csv(rows, ending="\r\n").encode("utf-8-sig"),
    "accents as macOS stores them": lambda rows: unicodedata.normalize("NFD", as_csv(rows)),
    "CR": lambda rows: as_csv(rows, ending="\r"),
    "Windows-1252": lambda rows: as_csv(rows).encode("cp1252"),
    "UTF-16": lambda rows: as_csv(rows, "\t", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda rows: as_csv(rows).encode("utf-16-le"),
    "headers in another case": lambda rows: as_csv(
        [[h.replace("_", " ").title() for h in rows[0]], *rows[1:]]
    ),
    "columns in another order": lambda rows: as_csv([row[::-1] for row in rows]),
    "rows in another order": lambda rows: as_csv([rows[0], *rows[:0:-1]]),
    "stray spaces": lambda rows: as_csv(each_cell(rows, lambda cell: f" {cell}\N{NO-BREAK SPACE}")),
    "empty rows": lambda rows: as_csv([part for row in rows for part in (row, [], [""] * len(row))]),
    "a title": lambda rows: as_csv([["My cards; v2", "by me"], [], *rows]),
    "a column of notes": lambda rows: as_csv([["Why", *rows[0]], *(["a, b", *row] for row in rows[1:])]),
    "a workbook of one sheet": lambda rows: as_workbook({"Sheet1": [["Title"], *rows]}, top=2, left=1),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(how, rows, edited, load):
    assert load(SAVED_AS[how](rows)) == edited


def test_a_few_cells_are_enough(load):
    rulebook = load("ID;Value\nColliery;20\nloan.repay;6\n")
    assert rulebook == load_rulebook(
        "le-havre", {"buildings": {"colliery": {"value": 20}}, "loan": {"repay": 6}}
    )


def test_cells_may_be_typed_loosely(load):
    table = 'id,build,entry,price\ncolliery,"2 Bricks and 1x smoked fish, wood",none,none\n'
    colliery = load(table).buildings["colliery"]
    assert (colliery.build, colliery.entry) == ({"brick": 2, "smoked_fish": 1, "wood": 1}, {})
    assert colliery.price is None


def test_an_effect_in_a_cell_replaces_the_whole_effect(load):
    action = load("id,action\nsmokehouse,convert: give = 1 fish; get = 2 meat").buildings["smokehouse"].action
    assert (action.get, action.limit, action.energy_once) == ({"meat": 2}, None, 0)


def test_rows_add_and_remove_cards(load):
    table = (
        "table,id,name,cost,points,action,removed\n"
        "buildings,fish_stall,Fish Stall,7,6,pay: 1 wood | gain: 3 fish,\n"
        "boats,boat_1,,,,,yes\n"
    )
    rulebook = load(table, game="harbour")
    assert [dict(step) for step in rulebook.buildings["fish_stall"].action] == [
        {"kind": "pay", "goods": {"wood": 1}},
        {"kind": "gain", "goods": {"fish": 3}},
    ]
    assert "boat_1" not in rulebook.boats


def test_a_deleted_row_keeps_its_card_and_says_so(rows, load, caplog):
    assert "sawmill" in load(as_csv([row for row in rows if row[1] != "sawmill"])).buildings
    assert "no row for sawmill" in caplog.text


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,value\ncolliery,1.000", "row 2, column B: buildings.colliery.value: '1.000' could be a decimal"),
        ("id,value\ncolliery,2.5", "row 2, column B: .*must be a whole number"),
        ("id,value\ncolliery,-2", "row 2, column B: .*must be from 0 to 999, not -2"),
        ("id,value\ncolliery,=1+1", "row 2, column B: .*A formula needs its result saved"),
        ("id,value,entry\ncolliery,9,", "row 2, column C: .*empty, but the game has '2 food' here"),
        ("id,build\ncolliery,2 wod", "row 2, column B: .*nearest valid name is 'wood'"),
        ("id,build\ncolliery,2 wood 1 clay", "row 2, column B: .*Write amounts as"),
        ('id,build\ncolliery,"2 wood, 1 wood"', "row 2, column B: .*'wood' is given twice"),
        ("id,build\ncolliery,2 wood, 1 clay", "row 2: more cells than the header"),
        ("id,action\ncolliery,gian: get = 1 coal", "row 2, column B: .*nearest valid name is 'gain'"),
        (
            "id,action\ncolliery,convert: give = 1 coal",
            "column B: buildings.colliery.action.get: this key is missing",
        ),
        (
            "id,vaule\ncolliery,9",
            "row 1, column B: unknown column 'vaule'. The nearest valid name is 'value'",
        ),
        ("id,value,Value\ncolliery,9,8", "row 1, column C: the column 'value' is there twice"),
        ("id,value\ncolliery,9\ncolliery,8", "row 3, column A: .*also in row 2"),
        ("id,value\ncoliery,9", "row 2, column A: .*nearest valid name is 'colliery'"),
        ("id,value\ncolliery;9", "row 2, column A: the whole row is in one cell"),
        ("id,value,price\n,9,9", "row 2, column A: the row has no id"),
        ("table,id,value\nrules,loan.intrest,9", "row 2, column B: .*nearest valid name is 'loan.interest'"),
        ("table,id,value\nbuilding,colliery,9", "row 2, column A: .*nearest valid name is 'buildings'"),
        ("id,capacity\ncolliery,9", "row 2, column B: the table 'buildings' has no 'capacity'"),
        ('id,notes\ncolliery,"open\nsawmill,', "row 2: a quote is not closed"),
        ("id,value\ngame,harbour", "row 2, column B: game: it is for 'harbour'"),
        ("id,value,colour\nformat,2,red", "row 2, column B: format: .*Upgrade portsim"),
        ("card,value\ncolliery,9", "no header found"),
        ("", "no header found"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_cell(table, message, load):
    with pytest.raises(InputError, match=message):
        load(table)


def test_a_formula_gives_its_saved_result(load):
    workbook = as_workbook({"buildings": [["id", "value"], ["colliery", ("=0.1*3*10", 0.1 * 3 * 10)]]})
    assert load(workbook, "cards.xlsx").buildings["colliery"].value == 3


def test_every_faulty_cell_of_a_workbook_is_named_at_once(load):
    cards = [
        ["id", "value", "players"],
        ["colliery", ("=1/0", "#DIV/0!"), date(2026, 2, 1)],
        ["sawmill", ("=7*6", 42), "2, 9"],
    ]
    workbook = as_workbook({"Buildings": cards, "rules": [["id", "value"], ["loan.repay", "lots"]]}, 1, 1)
    unsaved = rewritten(workbook, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"<v>42</v>", b"<v/>"))
    with pytest.raises(InputError) as refusal:
        load(unsaved, "cards.xlsx")
    assert [line.split(": ", 1)[1] for line in str(refusal.value).splitlines()] == [
        "sheet 'Buildings', row 3, column C: buildings.colliery.value: the cell holds the error #DIV/0!.",
        "sheet 'Buildings', row 3, column D: buildings.colliery.players: the spreadsheet turned this into a "
        "date. Format the cell as text and type it again.",
        "sheet 'Buildings', row 4, column C: buildings.sawmill.value: a formula with no saved result. "
        "Save the file from a spreadsheet program.",
        "sheet 'Buildings', row 4, column D: buildings.sawmill.players, item 2: must be from 1 to 5, not 9.",
        "sheet 'rules', row 3, column C: loan.repay: 'lots' is not a number.",
    ]


SMALL = {"buildings": [["id", "value"], ["colliery", 9]]}
PAST_A_LIMIT = {
    "limit of 500,000 bytes": lambda: "id,value\n" + " " * 500_000,
    "limit is 2,000 rows": lambda: "id,value\n" + "a,1\n" * 2_000,
    "limit is 100 columns": lambda: "id,value" + ",a" * 99,
    "limit is 8,000 filled cells": lambda: "id,value\n" + ("a," * 20 + "\n") * 1_000,
    "limit is 2,000 characters": lambda: "id,build\ncolliery," + "1 wood " * 300,
    "limit is 128 cards": lambda: (
        "table,id,name,value\n" + "".join(f"buildings,b{i},B,1\n" for i in range(129))
    ),
    "limit of 5,000,000 bytes": lambda: rewritten(
        as_workbook(SMALL), "xl/styles.xml", lambda x: x + b" " * 5_000_000
    ),
    "2,000 rows, and the file has 1,000,002": lambda: as_workbook(SMALL, top=1_000_000),
    "100 columns, and the file has 16,002": lambda: as_workbook(SMALL, left=16_000),
    "200,000 merged or linked cells": lambda: rewritten(
        as_workbook(SMALL),
        "xl/worksheets/sheet1.xml",
        lambda x: x.replace(
            b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="C1:Z99999"/></mergeCells>'
        ),
    ),
    "limit is 30 sheets": lambda: as_workbook({f"s{i}": [] for i in range(31)}),
    "not a workbook": lambda: as_workbook(SMALL)[:900],
    "old or locked workbook": lambda: b"\xd0\xcf\x11\xe0" + bytes(500),
    "not a text file": lambda: b"\x89PNG\r\n\x1a\n" + bytes(500),
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_a_file_past_a_limit_or_of_another_kind_is_refused(message, load):
    with pytest.raises(InputError, match=message):
        load(PAST_A_LIMIT[message]())
