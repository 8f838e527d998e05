import csv
import json
from dataclasses import replace
from xml.etree import ElementTree

import openpyxl
import polars as pl
import pytest
from markdown_it import MarkdownIt

import analysis
from analysis.report.exhibits import Answer, Cell, Grid, number
from analysis.report.folder import write_report
from analysis.report.sheets import findings_csv
from analysis.report.terminal import print_opening
from tests.analysis.report.sample import NAMES, SEED, bare_report, sample_report
from tests.released.test_stored_files import SECOND

WAYS_TO_PRINT = 7  # a name, in the sample's template


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_report(sample_report(), folder := tmp_path_factory.mktemp("reports") / "my study")
    return folder


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rendered(path):
    """As GitHub shows it, where HTML is allowed."""
    html = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(path.read_text(encoding="utf-8"))
    )
    return ElementTree.fromstring(f"<body>{html}</body>")


def texts(tree, query):
    return ["".join(element.itertext()) for element in tree.findall(query)]


def test_names_stay_text_in_markdown_however_a_template_prints_them(folder):
    report = rendered(folder / "report.md")
    names, limits = report.findall("ul")
    assert texts(names, "li") == [name for name in NAMES for _ in range(WAYS_TO_PRINT)]
    assert texts(names, "li/strong") == texts(names, "li/a") == NAMES
    assert {part.tag for part in names.iter()} == {"ul", "li", "strong", "a"}
    assert texts(report, ".//tbody/tr/td[1]")[: len(NAMES)] == NAMES
    assert texts(limits, ".//code") == ["--depth a_b*"]
    assert texts(report, "pre/code") == [sample_report().command + "\n"]


def test_markdown_has_no_needless_backslash_and_no_sentence_on_what_it_cannot_do(folder):
    markdown, page = ((folder / name).read_text(encoding="utf-8") for name in ("report.md", "report.html"))
    assert "It adds +15 (card 8)." in markdown
    assert "| 1 player | 2 players |" in markdown and "| Value, 2 players |" in markdown
    assert "| **+15** |" in markdown and "Bold cells" in markdown and "Hover" not in markdown
    assert "Shaded cells" in page and "Hover" in page


def test_the_summary_shows_a_coloured_table_as_a_figure_and_only_its_open_tab(folder):
    summary = rendered(folder / "summary.md")
    (image,) = summary.iter("img")
    labels = texts(ElementTree.parse(folder / image.get("src")), ".//{*}text")
    assert summary.findall(".//table") == [] and image.get("alt") == "Cards: worth/cost"
    assert {*NAMES[:2], "Building number 19", "and 40 more"} <= set(labels)
    assert "Building number 20" not in labels


def test_markdown_links_lead_to_files_and_twin_figures_have_one_each(folder):
    for page in folder.rglob("*.md"):
        targets = {part.get("href") or part.get("src") for part in rendered(page).iter()} - {None}
        assert targets and all((page.parent / target).is_file() for target in targets)
    assert len({image.get("src") for image in rendered(folder / "report.md").iter("img")}) == 2


def test_summary_json_is_plain_text_with_a_picture_and_the_cards(folder):
    summary = json.loads((folder / "summary.json").read_text())
    assert (folder / summary.pop("picture")).is_file()
    assert summary == {
        "format": 1,
        "study": "buildings",
        "game": "harbour",
        "title": f"Harbour: cards such as {NAMES[0]}",
        "claim": f"The {NAMES[0]} is too strong. It adds +15 (card 8).",
        "cards": [{"name": name, "link": f"report.html#card-{at}"} for at, name in enumerate(NAMES)],
    }


def test_the_csv_holds_no_formula_and_keeps_negative_numbers(folder):
    rows = list(csv.DictReader((folder / "findings.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["subject"] for row in rows] == [NAMES[0], "'=1+1"]
    assert rows[1]["estimate"] == "-2.5"


def test_the_workbook_opens_on_the_first_table_with_numbers_as_numbers_and_seeds_as_text(folder):
    book = openpyxl.load_workbook(folder / "report.xlsx")
    assert book.sheetnames == ["Cards worth cost", "Ships", "Verdicts", "Findings", "Summary"]
    assert {cell.data_type for sheet in book for row in sheet.rows for cell in row} == {"s", "n"}
    head, _, second, *_ = book.active.values
    row = dict(zip(head, second, strict=True))
    assert [row[name] for name in ("Card", "Value, 2 players", "Value, 2 players, low")] == ["=1+1", 19, 17]
    assert list(book["Verdicts"].values)[-1] == ("Lead", 15, -2.5, str(SEED), "8 \N{RIGHTWARDS ARROW} 4")
    assert list(book["Findings"].values)[1] == (NAMES[0], 9, str(SEED))


def test_read_study_gives_every_table_whatever_its_title_and_headings(tmp_path):
    titles = [*["A title that is too long for the name of a sheet"] * 2, "findings", "History"]
    grids = [Grid(title, ["", "Twin", "Twin"], [["a", number(1), Cell("b")]]) for title in titles]
    write_report(sample_report(cards=Answer(sheets=[*grids, Grid("Empty", ["Card"], [])])), tmp_path)
    (tmp_path / "study.json").write_bytes((SECOND / "studies/boats/study.json").read_bytes())
    tables = analysis.read_study(tmp_path)
    assert [table.rows() for table in list(tables.values())[3:-1]] == [*[[("a", 1, "b")]] * 4, []]
    assert tables["Findings"]["estimate"].to_list() == [9, -2.5]
    assert tables["Verdicts"]["1 player"].to_list() == ["weak", "probably weak", "15"]


def test_the_terminal_gets_the_claim_and_the_first_table_as_plain_text(capsys):
    table = Grid(
        "Cards", ["Card", "[bold]Worth"], [["[red]Inn\x1b[2J", number(index)] for index in range(20)]
    )
    print_opening(sample_report(table=table))
    printed = capsys.readouterr().out
    assert sample_report().claim in printed and "\x1b" not in printed
    assert printed.count("[red]Inn") == 12 and "[bold]Worth" in printed and "8 more" in printed


def test_the_same_report_gives_the_same_files(folder, tmp_path):
    write_report(sample_report(), tmp_path)
    assert contents(tmp_path) == contents(folder)


def test_a_new_report_clears_the_old_figures_and_nothing_else(tmp_path):
    write_report(sample_report(), tmp_path)
    (tmp_path / "figures" / "mine.svg").write_text("")
    write_report(bare_report(), tmp_path)
    assert [path.name for path in tmp_path.glob("*/*")] == ["mine.svg"]


def test_a_report_that_cannot_be_made_leaves_the_old_one(tmp_path):
    write_report(bare_report(), tmp_path)
    before = contents(tmp_path)
    with pytest.raises(pl.exceptions.ComputeError):
        write_report(replace(bare_report("New"), findings=pl.DataFrame({"nested": [[1]]})), tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("name", "start"), [("Café", b"\xef\xbb\xbfsubject"), ("Cafe", b"subject")])
def test_the_csv_has_a_byte_order_mark_only_where_excel_needs_one(name, start):
    content = findings_csv(pl.DataFrame({"subject": [name]}))
    assert content.startswith(start)
    assert pl.read_csv(content)["subject"].to_list() == [name]
