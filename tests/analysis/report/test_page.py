import io
import re
from dataclasses import replace

import polars as pl
import pytest
from PIL import Image
from playwright.sync_api import expect

from analysis.report import figures
from analysis.report.document import Column, DataTable, Link, Paragraph, Section
from analysis.report.folder import write_report
from analysis.report.page import replay_page
from sim.contract import Glossary
from tests.analysis.report import browser
from tests.analysis.report.sample import CARDS, NAMES, REPLAY, sample_report


def test_the_page_works_offline_and_shows_names_as_text(tmp_path):
    with browser.opened(write_report(sample_report(), tmp_path)) as page:
        names = page.locator("tbody td:first-child")
        assert names.all_text_contents() == NAMES
        assert set(NAMES) <= set(page.locator("svg text").all_text_contents())
        assert page.locator("img").count() == 0

        browser.check_tables_sort(page)
        page.get_by_role("button", name="Worth").click()
        assert names.all_text_contents() == [NAMES[index] for index in (2, 0, 4, 1, 3)]

        page.locator(".headlines").get_by_text(NAMES[0]).click()
        assert page.locator("#card_0 p").is_visible()
        assert not page.locator("#card_1 p").is_visible()

        browser.check_links_have_targets(page)
        browser.check_replay_links_open(page)


def test_a_replay_steps_through_the_game(tmp_path):
    path = tmp_path / "replay.html"
    path.write_text(replay_page(REPLAY), encoding="ascii")
    with browser.opened(path) as page:
        assert page.locator(".now .move").text_content() == f"Seat 0: Move 2: uses {NAMES[2]}."
        page.keyboard.press("ArrowRight")
        page.get_by_role("button", name="Next move").click()
        seat = page.locator(".seat").first
        assert seat.locator(".score").text_content() == "Score 4 (+1)"
        assert seat.locator(".chip").all_text_contents() == ["8 wood (+2)", *NAMES[:2]]
        assert seat.locator(".changed").all_text_contents() == ["8 wood (+2)", NAMES[1]]
        assert page.locator(".alternative span").all_text_contents() == ["Take 4 wood", NAMES[0]]
        assert page.locator(".board .chip").all_text_contents() == NAMES[2:]


@pytest.fixture(scope="module")
def long_report(tmp_path_factory):
    """With 90 cards, a wide table, a tall heat map, and a link far down to a fold above it."""
    names = [f"Card {number}" for number in range(89)] + ["Café"]
    frame = pl.DataFrame({"name": names, "players": 2}).with_row_index("rank").with_columns(estimate=1.5)
    columns = [Column("rank", "Rank"), Column("name", "Card"), *[Column("estimate", "Worth")] * 10]
    ranking = [
        figures.heat_map(frame, "Heat", row="name", column="players", axis="Points"),
        figures.ranked(CARDS, "Dots", label="name", axis="Points"),
        DataTable("Verdicts", frame, columns),
    ]
    cards = [Section(name, [Paragraph("Words. " * 400)], name, folded=True) for name in [*names, NAMES[3]]]
    links = [Paragraph([Link("Up", "Card 3"), " ", Link("Down", "limits")]), Paragraph("Words. " * 400)]
    sections = [Section("Ranking", ranking), Section("Card by card", cards), Section("Links", links)]
    return write_report(replace(sample_report(), sections=sections), tmp_path_factory.mktemp("long"))


def test_back_returns_to_where_the_link_stood(long_report):
    with browser.opened(long_report) as page:
        for name, target in [("Down", "#limits"), ("Up", "#card-3 p")]:
            link = page.get_by_role("link", name=name, exact=True)
            link.evaluate("(link) => scrollBy(0, link.getBoundingClientRect().top - 200)")
            link.click()
            expect(page.locator(target)).to_be_in_viewport()
            page.go_back()
            page.wait_for_function(
                "(link) => Math.abs(link.getBoundingClientRect().top - 200) < 2", arg=link.element_handle()
            )


def test_the_search_finds_a_card_a_row_and_a_section(long_report):
    with browser.opened(long_report) as page:
        box, found = page.get_by_role("searchbox"), page.locator(".found > *")
        for typed, texts in [
            ("CAFE", ["Café", "Café, in Verdicts"]),
            ("rank", ["Ranking"]),
            ("<img", [NAMES[3]]),
            ("(", ["Nothing has that name."]),
            ("", []),
        ]:
            box.fill(typed)
            assert found.all_text_contents() == texts
        box.fill("card 8")
        box.press("Enter")
        expect(page.locator("#card-8 p")).to_be_in_viewport()


def test_a_scrolled_table_keeps_the_name_in_sight_and_not_the_rank(long_report):
    with browser.opened(long_report) as page:
        page.locator(".scroll").evaluate("(table) => table.scrollLeft = 9999")
        rank, name = (page.locator("td").nth(index).bounding_box()["x"] for index in range(2))
        assert rank < 0 < name < 30


SMALLEST_TEXT = """(texts) => Math.min(...texts.filter((text) => text.getClientRects().length).map(
    (text) => parseFloat(text.style.fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)))"""
A4 = {"width": 680, "height": 1009}  # within the margins


def test_chart_text_is_legible_on_a_phone_and_on_paper(long_report):
    with browser.opened(long_report) as page:
        assert 10 <= page.eval_on_selector_all("svg text", SMALLEST_TEXT) < 20
        page.set_viewport_size(A4)
        page.emulate_media(media="print")
        assert 7.5 <= page.eval_on_selector_all("svg text", SMALLEST_TEXT) * 72 / 96 < 20
        drawings = page.locator("svg:visible").all()
        assert all(drawing.bounding_box()["height"] < A4["height"] for drawing in drawings)
        assert len(page.locator("#heat svg:visible text").get_by_text("+1.5").all()) == 90


def test_folded_parts_are_printed_only_once_they_are_unfolded(long_report):
    with browser.opened(long_report) as page:
        folded = len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))
        page.get_by_role("button", name="Unfold all").click()
        assert folded <= 10 < 30 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))


def test_the_dark_theme_follows_the_system_in_figures_too_but_not_on_paper(long_report):
    def shades(part):
        """The commonest and the lightest, from 0 to 255."""
        counts = Image.open(io.BytesIO(part.screenshot())).convert("L").histogram()
        return counts.index(max(counts)), max(shade for shade, count in enumerate(counts) if count)

    with browser.opened(long_report) as page:
        parts = [page.locator("#findings"), page.locator("#dots svg:visible")]
        assert all(shades(part)[0] == 255 for part in parts)
        page.emulate_media(color_scheme="dark")
        assert all(paper < 40 and ink > 200 for paper, ink in map(shades, parts))
        page.emulate_media(media="print")
        assert all(shades(part)[0] == 255 for part in parts)


def test_a_linked_replay_shows_its_ratings_at_once_and_takes_the_arrow_keys(long_report):
    with browser.opened(long_report) as page:
        page.get_by_role("link", name="Replay a game").click()
        expect(page.locator(".alternatives")).to_be_in_viewport(ratio=1)
        assert page.locator(".ratings").text_content() == f"In {NAMES[0]}."
        assert page.locator(".chosen span").all_text_contents() == [NAMES[0]]
        page.keyboard.press("ArrowRight")
        assert "Move 3" in page.locator(".now .move").text_content()
        page.get_by_role("searchbox").press("ArrowRight")
        assert "Move 3" in page.locator(".now .move").text_content()


def test_a_replay_marks_stand_ins_counts_in_plurals_and_tells_reason_and_ending(tmp_path):
    glossary = Glossary({"franc": ("franc", "francs")}, {"Inn": True, "Inn Yard": False, "(": True})
    last = replace(
        REPLAY.steps[0],
        text="Buys Inn.",
        reason=f"Inn beats {NAMES[0]}.",
        ending=f"{NAMES[3]} wins.",
        goods=[{"franc": 69}, {"franc": 1}],
        holdings=[["Inn"], ["Inn Yard", "Innkeeper"]],
        glossary=glossary,
    )
    path = tmp_path / "replay.html"
    path.write_text(replay_page(replace(REPLAY, steps=[last])), encoding="ascii")
    with browser.opened(path) as page:
        assert page.locator(".now .move").text_content() == (
            f"Seat 0: Buys Inn†. Why: Inn† beats {NAMES[0]}. {NAMES[3]} wins."
        )
        chips = page.locator(".seat .chip").all_text_contents()
        assert chips == ["69 francs", "Inn†", "1 franc", "Inn Yard", "Innkeeper"]
        assert page.get_by_text("† marks a stand-in").is_visible()


def test_the_page_check_notices_an_error_and_a_request(tmp_path):
    path = tmp_path / "broken.html"
    path.write_text('<img src="elsewhere.png"><script>missing()</script>')
    with pytest.raises(AssertionError) as failure, browser.opened(path):
        pass
    assert failure.match("request for .*elsewhere.png")
    assert failure.match("missing is not defined")
