"""`portsim cards --replace` gives up edited cards, and nothing else of the user's."""

import shutil
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from analysis.cli import main
from sim.inputs.rulebooks import load_rulebook


def cards(out, *more):
    return main(["cards", "harbour", "--out", str(out), *map(str, more)])


def in_workbook(change):
    def edit(path):
        book = openpyxl.load_workbook(path)
        change(book)
        book.save(path)

    return edit


def appended(text):
    return lambda path: path.write_bytes(path.read_bytes() + text.encode())


def written(text):
    return lambda path: path.write_text(text)


def add_to_help(book):
    comment = book["boats"]["B1"].comment
    comment.text = f"Mine. {comment.text}"


OWN_WORK = {
    "'notes to self' (sheet 'boats', row 2, column T)": (
        ".xlsx",
        in_workbook(lambda b: b["boats"].cell(2, 20, "notes to self")),
    ),
    "'boat_1' (sheet 'ideas'": (".xlsx", in_workbook(lambda b: b.create_sheet("ideas").append(["boat_1"]))),
    "a comment (sheet 'boats', cell B2)": (
        ".xlsx",
        in_workbook(lambda b: setattr(b["boats"]["B2"], "comment", Comment("Why?", ""))),
    ),
    "a comment (sheet 'boats', cell B1)": (".xlsx", in_workbook(add_to_help)),
    "the sheet 'more'": (".xlsx", in_workbook(lambda b: b.create_sheet("more").append(["id", "value"]))),
    "a coloured or": (
        ".xlsx",
        in_workbook(lambda b: setattr(b["boats"]["B2"], "fill", PatternFill("solid", "FFFF00"))),
    ),
    "'# try 9' (row": (".csv", appended("# try 9\n")),
    "a comment (line": (".toml", appended("# try 9\n")),
    "the card 'raft', which is left out": (
        ".toml",
        appended('[boats.raft]\nname = "Raft"\nremoved = true\n'),
    ),
    "'too dear' (row 2, column C)": (".csv", written("id,value,notes\nboat_1,9,too dear\n")),
}


@pytest.mark.parametrize("found", OWN_WORK)
def test_a_users_own_work_is_named_and_kept(found, tmp_path, capsys):
    suffix, edit = OWN_WORK[found]
    path = tmp_path / f"c{suffix}"
    assert cards(path) == 0
    edit(path)
    before = path.read_bytes()
    assert cards(path, "--variant", path, "--replace") == 2
    assert found in capsys.readouterr().err
    assert cards(path, "--replace") == 2
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "text"), [("a.xlsx", "mine"), ("a.csv", "id,value\n1,2\n"), ("a.toml", 'game = "harbour"\n')]
)
def test_a_file_that_portsim_did_not_write_is_kept(name, text, tmp_path):
    (path := tmp_path / name).write_text(text)
    assert cards(path, "--replace") == 2
    assert path.read_text() == text


@pytest.mark.parametrize("suffix", [".toml", ".csv", ".xlsx"])
def test_a_file_of_only_cards_takes_in_more_variants(suffix, tmp_path):
    (first := tmp_path / "a.csv").write_text("id,value,removed\nboat_1,9,\nboat_3,,yes\n")
    (second := tmp_path / "b.csv").write_text("id,value\nboat_2,11\n")
    path = tmp_path / f"c{suffix}"
    assert cards(path, "--variant", first) == 0
    if suffix == ".xlsx":
        in_workbook(lambda book: None)(path)
    assert cards(path, "--variant", path, "--variant", second, "--replace") == 0
    boats = load_rulebook("harbour", path).boats
    assert (boats["boat_1"].value, boats["boat_2"].value, "boat_3" in boats) == (9, 11, False)
    assert cards(path, "--replace") == 0
    assert load_rulebook("harbour", path) == load_rulebook("harbour")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_export_is_replaced_though_a_rule_has_no_value_or_other_words(suffix, tmp_path):
    command = ["cards", "le-havre", "--out", str(path := tmp_path / f"c{suffix}"), "--replace"]
    assert main([*command, "--option", "length=short"]) == 0
    if suffix == ".csv":
        assert b"House rule:" in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(b"House rule:", b"A house rule for"))
    assert main(command) == 0
    assert load_rulebook("le-havre", path) == load_rulebook("le-havre")


@pytest.mark.parametrize("name", ["harbour_whole.xlsx", "le_havre_whole.xlsx", "harbour_whole.csv"])
def test_the_help_of_the_last_release_is_no_work_of_the_users(name, tmp_path):
    path = shutil.copy(Path(__file__).parents[3] / "released/8d416c0/variants" / name, tmp_path)
    game = name.partition("_whole")[0].replace("_", "-")
    assert main(["cards", game, "--out", path, "--replace"]) == 0
