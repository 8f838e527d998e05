"""The limits on a summary's length, and on a report's. A study's tests call `check_summary(folder)`."""

import re

from tests.analysis.report import browser

SUMMARY_WORDS, FIRST_FINDING_WORDS, REPORT_WORDS = 400, 35, 5000


def words_in(path):
    """As `wc -w` counts them."""
    return len(path.read_text(encoding="utf-8").split())


def printed(path):
    """The words of a page on paper, with those in its figure, and the number of A4 sheets."""
    with browser.opened(path) as page:
        page.emulate_media(media="print")
        sheets = len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))
        return page.locator("body").inner_text().split(), sheets


def check_one_page(path):
    """For a page and the Markdown of the same name."""
    words, sheets = printed(path)
    assert len(words) <= SUMMARY_WORDS, f"{path.name} has {len(words)} words"
    assert sheets == 1, f"{path.name} takes {sheets} sheets"
    assert words_in(path.with_suffix(".md")) <= SUMMARY_WORDS


def check_summary(folder):
    markdown = (folder / "summary.md").read_text(encoding="utf-8")
    first = re.search(r"^1\. (.*)", markdown, re.MULTILINE)[1]
    assert len(first.split()) <= FIRST_FINDING_WORDS, first
    assert markdown.count("](figures/") == 1, "A summary has one figure."
    assert words_in(folder / "report.md") <= REPORT_WORDS
    check_one_page(folder / "summary.html")
