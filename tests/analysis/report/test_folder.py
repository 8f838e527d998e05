import csv
from dataclasses import replace
from xml.etree import ElementTree

import openpyxl
import polars as pl
import pytest
from markdown_it import MarkdownIt

from analysis.report.document import DataTable, Section
from analysis.report.folder import write_report
from analysis.report.index import write_index
from analysis.report.sheets import findings_csv
from sim.errors import InputError
from tests.analysis.report.sample import CARDS, NAMES, SEED, sample_report


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_report(sample_report(), tmp_path_factory.mktemp("reports") / "my study").parent


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rendered(path):
    html = MarkdownIt("commonmark").enable("table").render(path.read_text(encoding="utf-8"))
    return ElementTree.fromstring(f"<body>{html}</body>")


def texts(tree, query):
    return ["".join(element.itertext()) for element in tree.findall(query)]


def test_names_stay_text_in_markdown(folder):
    report = rendered(folder / "report.md")
    assert texts(report, ".//tbody/tr/td[1]") == NAMES
    assert texts(report, ".//tbody/tr/td[2]")[3:] == ["\N{EN DASH}", "0.0 (-1.0 to +1.0)"]
    assert {*NAMES, "1. first"} <= set(texts(report, "ul/li"))
    assert texts(report, "pre/code") == [sample_report().command + "\n"]
    assert report.findall(".//b") == []


def test_markdown_links_lead_to_files_and_places(folder):
    report = rendered(folder / "report.md")
    places = {f"#{anchor.get('id')}" for anchor in report.findall(".//a[@id]")}
    targets = {link.get("href") or link.get("src") for link in report.iter()} - {None} - places
    assert targets == {"figures/lead-of-b-x-b.svg", "figures/worth-of-b-x-b.svg", "replays/typical.md"}
    assert all((folder / target).is_file() for target in targets)
    assert texts(rendered(folder / "replays/typical.md"), ".//td[3]")[0] == "Move 0: uses <b>x</b>."


def test_the_csv_holds_no_formula_and_keeps_negative_numbers(folder):
    rows = list(csv.DictReader((folder / "findings.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == [NAMES[0], "'=1+1", *NAMES[2:]]
    assert rows[1]["estimate"] == "-2.5"


def test_the_workbook_has_numbers_as_numbers_and_names_and_seeds_as_text(folder):
    book = openpyxl.load_workbook(folder / "report.xlsx")
    assert book.sheetnames == ["Summary", "Findings", "Cards worth cost"]
    assert {cell.data_type for sheet in book for row in sheet.rows for cell in row} == {"s", "n"}
    rows = list(book["Cards worth cost"].values)
    assert rows[0] == ("Card", "Worth", "Worth, low", "Worth, high", "Verdict", "Deals", "Seed")
    assert rows[1] == ("<b>x</b>", 9, 8, 10, "too strong", 12_000, str(SEED))
    assert rows[2] == ("=1+1", -2.5, -3.5, -1.5, "too weak", 12_000, "1")


def test_tables_of_one_title_get_a_sheet_each(tmp_path):
    table = next(block for block in sample_report().blocks() if isinstance(block, DataTable))
    long = replace(table, title="A title that is too long for the name of a sheet")
    write_report(replace(sample_report(), sections=[Section("Twins", [long, long])]), tmp_path)
    assert len(openpyxl.load_workbook(tmp_path / "report.xlsx").sheetnames) == 4


def test_the_same_report_gives_the_same_files(folder, tmp_path):
    write_report(sample_report.__wrapped__(), tmp_path)
    assert contents(tmp_path) == contents(folder)


def test_a_new_report_clears_the_old_figures_and_nothing_else(tmp_path):
    write_report(sample_report(), tmp_path)
    (tmp_path / "figures" / "mine.svg").write_text("")
    write_report(replace(sample_report(), figure=None, sections=[], replays=[]), tmp_path)
    assert [path.name for path in tmp_path.glob("*/*")] == ["mine.svg"]


def test_a_report_that_cannot_be_made_leaves_the_old_one(tmp_path):
    write_report(sample_report(), tmp_path)
    before = contents(tmp_path)
    with pytest.raises(ValueError, match="verdict"):
        write_report(replace(sample_report(), title="New", findings=CARDS.drop("verdict")), tmp_path)
    assert contents(tmp_path) == before


def test_the_index_refuses_an_empty_folder_and_a_newer_report(folder, tmp_path):
    with pytest.raises(InputError, match="no study folder"):
        write_index(tmp_path)
    (tmp_path / "new").mkdir()
    newer = (folder / "report.html").read_bytes().replace(b'"format":1', b'"format":2')
    (tmp_path / "new" / "report.html").write_bytes(newer)
    with pytest.raises(InputError, match="newer format 2"):
        write_index(tmp_path)


@pytest.mark.parametrize(("name", "start"), [("Café", b"\xef\xbb\xbfsubject"), ("Cafe", b"subject")])
def test_the_csv_has_a_byte_order_mark_only_where_excel_needs_one(name, start):
    content = findings_csv(pl.DataFrame({"subject": [name]}))
    assert content.startswith(start)
    assert pl.read_csv(content)["subject"].to_list() == [name]
