from dataclasses import replace

import polars as pl
import pytest

from analysis.report import figures
from analysis.report.document import Paragraph, Section
from analysis.report.folder import write_report
from tests.analysis.report import browser
from tests.analysis.report.sample import NAMES, sample_report
from tests.analysis.report.summaries import check_summary, printed
from tests.analysis.report.test_folder import rendered, texts

SENTENCE = "The Colliery is too strong with 2 players, and an entry fee mends it. "  # 14 words


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_report(sample_report(), tmp_path_factory.mktemp("study")).parent


def test_the_report_opens_with_the_summary(folder):
    summary, report = ((folder / name).read_text(encoding="utf-8") for name in ("summary.md", "report.md"))
    assert report.startswith(
        summary.removesuffix("[Read the evidence](report.md)\n").replace("report.md#", "#")
    )
    page = rendered(folder / "summary.md")
    assert texts(page, "ol/li") == [f"{NAMES[0]} is too strong. Replay a game", f"{NAMES[1]} is too weak."]
    assert [link.get("href") or link.get("src") for link in page.iter() if link.tag in ("a", "img")] == [
        "replays/typical.md",
        "figures/lead-of-b-x-b.svg",
        "report.md#ranking",
        "report.md",
    ]


def test_the_pages_links_lead_into_the_report(folder):
    with browser.opened(folder / "summary.html") as page:
        targets = page.eval_on_selector_all("a", "(links) => links.map((link) => link.getAttribute('href'))")
        assert targets == ["report.html#card_0", "report.html#typical", "report.html#ranking", "report.html"]
        assert page.evaluate("document.documentElement.scrollWidth") <= browser.PHONE["width"]
        findings = page.locator("#findings").text_content()
    assert all(text in findings for text in (f"Lead of {NAMES[0]}", NAMES[3], "Bots played."))
    with browser.opened(folder / "report.html") as page:
        assert page.locator("#findings").text_content() == findings


def test_markdown_leaves_out_folded_sections_and_says_so_once(tmp_path):
    report = sample_report()
    method = Section("Method", [replace(report.figure, title="Hidden"), Paragraph("Secret.")], folded=True)
    write_report(
        replace(report, sections=[*report.sections, Section("Open", [Paragraph("Seen."), method])]), tmp_path
    )
    markdown, page = ((tmp_path / name).read_text(encoding="utf-8") for name in ("report.md", "report.html"))
    for text in ("Card by card", "card_0", "Method", "Secret.", "Hidden"):
        assert text in page and text not in markdown
    assert "Seen." in markdown and markdown.count("`report.html`") == 1
    assert not (tmp_path / "figures/hidden.svg").exists()
    write_report(replace(report, sections=report.sections[:1]), tmp_path)
    assert "report.html" not in (tmp_path / "report.md").read_text(encoding="utf-8")


def test_a_full_summary_with_a_tall_figure_prints_on_one_sheet_and_a_longer_one_is_noticed(tmp_path):
    frame = pl.DataFrame({"name": ["Inn", "Kiln"], "estimate": [1.0, 2.0], "players": [2, 3]})
    report = replace(
        sample_report(),
        notices=[SENTENCE] * 2,
        headlines=[SENTENCE * 2, *[SENTENCE * 3] * 6],
        figure=figures.lines(frame, "Tall", x="players", x_axis="Players", axis="Points", caption=SENTENCE),
        caveat=SENTENCE * 4,
    )
    write_report(report, tmp_path)
    words, sheets = printed(tmp_path / "summary.html")
    assert 370 < len(words) <= 400 and "Points" in words and sheets == 1
    write_report(replace(report, caveat=SENTENCE * 5), tmp_path)
    with pytest.raises(AssertionError, match=r"summary\.html has 4\d\d words"):
        check_summary(tmp_path)
