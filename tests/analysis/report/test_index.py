import re
import shutil
from dataclasses import replace

import pytest

from analysis.report.document import Link
from analysis.report.folder import write_report
from analysis.report.index import write_index
from tests.analysis.report.sample import NAMES, sample_report
from tests.released.test_stored_files import FIRST

LINK = '<a href="../index.html">All reports</a>'


def write(folder, **changes):
    return write_report(replace(sample_report(), sections=[], **changes), folder)


def text(path):
    return path.read_text(encoding="utf-8")


def test_the_index_shows_titles_and_findings_as_text(tmp_path):
    write(tmp_path / "my study")
    page = text(write_index(tmp_path))
    assert '<a href="my%20study/summary.html">Cards such as &lt;b&gt;x&lt;/b&gt;</a>' in page
    assert "<p>&lt;b&gt;x&lt;/b&gt; is too strong.</p>" in page
    assert NAMES[0] not in text(tmp_path / "index.md")


def test_seven_wordy_reports_make_a_short_index_with_le_havre_first(tmp_path):
    notices = [f"Stand-ins: {'Abbey, ' * 50}and Inn.", "Changed by the variant: " + "a card, " * 50]
    for number, game in enumerate(["Harbour (high tide)"] * 4 + ["Le Havre"] * 3):
        title = f"{game}: what each building is worth"
        write(tmp_path / str(number), title=title, notices=notices, headlines=["word " * 99] * 5)
    page = re.sub(r"<[^>]*>", " ", text(write_index(tmp_path)).split("</head>")[1])
    for index in (page, text(tmp_path / "index.md")):
        assert len(index.split()) <= 400
        assert re.findall("Le Havre|Harbour|What each", index) == [
            "Le Havre", *["What each"] * 3, "Harbour", *["What each"] * 4
        ]  # fmt: skip
        assert index.count("building is worth (high tide)") == 4
        assert "Abbey" not in index
        assert index.count("Uses stand-in cards") == index.count("Changed by the variant") == 7


@pytest.mark.parametrize(
    ("headline", "shown"),
    [
        (["Inn is fair. ", Link("Replay a typical game.", "typical")], "Inn is fair."),
        ("St. Anne is worth 4.5 francs. Replay an extreme game.", "St. Anne is worth 4.5 francs."),
        (["Inn is dead. ", Link("See why", "x"), ". ", Link("Kiln", "x"), " too."], "Inn is dead. Kiln too."),
        ("St. Anne is worth 4.5 francs. It holds " + "and holds " * 20, "St. Anne is worth 4.5 francs."),
    ],
)
def test_the_index_shows_whole_sentences_and_no_dead_link(tmp_path, headline, shown):
    write(tmp_path / "study", headlines=[headline])
    assert f"<p>{shown}</p>" in text(write_index(tmp_path))


def test_a_report_links_to_an_index_only_once_one_lists_it(tmp_path):
    page, deeper = write(tmp_path / "study"), write(tmp_path / "more" / "my study")
    assert "All reports" not in text(page)
    write_index(tmp_path)
    assert LINK in text(page.with_name("summary.html"))
    assert LINK in text(page) and LINK.replace("../", "../../") in text(deeper)
    assert LINK in text(write(tmp_path / "study", title="Again"))
    assert "All reports" not in text(write(tmp_path / "unlisted"))
    assert not list(tmp_path.rglob("kept"))


def test_the_index_leaves_an_edited_page_and_an_older_one_as_they_are(tmp_path):
    edited, older = write(tmp_path / "study"), shutil.copytree(FIRST / "study", tmp_path / "old")
    edited.write_bytes(edited.read_bytes() + b"mine")
    before = {path: path.read_bytes() for path in (edited, older / "report.html")}
    assert "old/report.html" in text(write_index(tmp_path))
    for name in ("index.html", "index.md", "harbour.html", "harbour.md"):
        assert "old/report." in text(tmp_path / name) and "old/summary" not in text(tmp_path / name)
    assert {path: path.read_bytes() for path in before} == before
