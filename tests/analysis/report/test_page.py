from dataclasses import replace

import pytest
from playwright.sync_api import expect

from analysis.report.exhibits import Grid
from analysis.report.folder import write_report
from analysis.report.index import write_index
from analysis.report.page import replay_page
from sim.contract import Glossary
from tests.analysis.report.browser import (
    LAPTOP,
    SPOILT_LABELS,
    browser,
    check_fit,
    check_links,
    sheets,
    visit,
)
from tests.analysis.report.sample import NAMES, RANGES, replay, sample_report

# The least ratio of light between a cell's text and its colour, as WCAG defines it.
LEAST_CONTRAST = """(cells) => {
    const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const light = (colour) => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const pixel = [...canvas.getImageData(0, 0, 1, 1).data];
        const [r, g, b] = pixel.map((level) => ((level / 255 + .055) / 1.055) ** 2.4);
        return .2126 * r + .7152 * g + .0722 * b + .05;
    };
    const styles = cells.map((cell) => getComputedStyle(cell));
    const ratios = styles.map((style) => light(style.color) / light(style.backgroundColor));
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture(scope="module")
def chromium():
    with browser() as launched:
        yield launched


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_report(sample_report(), folder := tmp_path_factory.mktemp("reports") / "my study")
    write_index(folder.parent)
    return folder


@pytest.fixture
def page(chromium, folder):
    with visit(chromium, folder / "report.html") as page:
        yield page


def column(page, index):
    return page.locator(f".tabs tbody tr:visible > :nth-child({index})").all_text_contents()


def test_the_page_shows_names_as_text_and_its_links_lead_somewhere(page, folder):
    check_links(page, folder)
    assert page.locator("main b").count() == 0 and page.title().endswith(NAMES[0])
    assert list(dict.fromkeys(page.locator("#names li").all_text_contents())) == NAMES
    assert column(page, 1)[: len(NAMES)] == NAMES


def test_columns_of_signed_figures_and_ranges_sort_by_number_with_blanks_last(page):
    falling = [RANGES[index] for index in (2, 0, 5, 4, 1)]
    for order in (falling, falling[::-1]):
        page.get_by_role("button", name="Range").click()
        assert list(dict.fromkeys(column(page, 9))) == [*order, RANGES[3]]
    page.get_by_role("button", name="Adds").press("Enter")
    signed = [int(text.rstrip("✓✗").replace("\N{MINUS SIGN}", "-")) for text in column(page, 7)]
    assert signed == sorted(signed, reverse=True) and signed[-1] < 0


def test_on_a_phone_charts_are_whole_and_legible_and_a_rows_name_stays_in_sight(page):
    check_fit(page)
    assert page.locator("svg:visible text").first.bounding_box()["height"] >= 12
    row = page.locator("tbody tr:visible").first
    expect(row.locator("td").last).not_to_be_in_viewport()
    row.locator("td").last.scroll_into_view_if_needed()
    expect(row.locator("th")).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(LAPTOP)
    check_fit(page)


def test_the_labels_of_figure_files_are_whole(page, folder):
    page.set_viewport_size(LAPTOP)
    page.set_content("".join(path.read_text("utf-8") for path in folder.glob("figures/*.svg")))
    assert page.locator("svg").count() == 4 and page.eval_on_selector_all("svg", SPOILT_LABELS) == []


def test_tabs_ranges_cards_and_moves_need_no_script(chromium, folder):
    with visit(chromium, folder / "report.html", java_script_enabled=False) as page:
        page.get_by_role("radio", checked=True).press("ArrowLeft")
        assert page.locator(".tabs tbody tr:visible").count() == len(NAMES)
        cell = page.locator(".shaded:visible").first
        assert cell.get_attribute("title").endswith("18 to 22")
        page.get_by_label("Show ranges").check()
        assert cell.evaluate("(cell) => getComputedStyle(cell, '::after').content") == '"18 to 22"'
        page.locator(".claim a").click()
        page.get_by_role("link", name="See it in a game").click()
        expect(page.locator(".moves:visible li").first).to_be_visible()
        page.get_by_role("link", name="Back").click()
        expect(page.locator("main")).to_be_visible()


def test_a_card_leads_to_a_move_and_back_returns_to_where_the_link_stood(page):
    link = page.locator("#names a").last
    link.click()
    expect(page.locator("h1:visible")).to_have_text(NAMES[-1])
    expect(page.locator("h1:visible")).to_be_in_viewport()
    assert page.locator(".now").count() == 0
    page.get_by_role("link", name="See it in a game").click()
    expect(page.locator(".now .move")).to_contain_text("Move 7:")
    page.keyboard.press("ArrowRight")
    page.get_by_role("searchbox").press("ArrowRight")
    expect(page.locator(".now .move")).to_contain_text("Move 8:")
    for title in (NAMES[-1], sample_report().title):
        page.locator(".back a:visible").click()
        expect(page.locator("h1:visible")).to_have_text(title)
    expect(link).to_be_in_viewport()


def test_a_replay_steps_through_the_game_and_shows_what_changed_and_the_ratings(chromium, tmp_path):
    rated = {"alternatives": [("Take wood", 2.25), (NAMES[0], -1.0)], "ratings": NAMES[0], "chosen": 1}
    game = replace(replay(), steps=[replace(step, **rated) for step in replay().steps], key_step=2)
    (tmp_path / "replay.html").write_text(replay_page(game), encoding="ascii")
    with visit(chromium, tmp_path / "replay.html") as page:
        assert page.locator(".now .move").text_content() == f"First player: Move 3: uses {NAMES[0]}."
        expect(page.locator(".alternatives")).to_be_in_viewport(ratio=1)
        page.keyboard.press("ArrowRight")
        page.get_by_role("button", name="Next move").click()
        seat = page.locator(".seat").first
        assert seat.locator(".score").text_content() == "Score 4 (+1)"
        assert seat.locator(".chip").all_text_contents() == ["4 wood (+1)", NAMES[0]]
        assert seat.locator(".changed").all_text_contents() == ["4 wood (+1)"]
        assert page.locator(".alternative span").all_text_contents() == ["Take wood", NAMES[0]]
        assert page.locator(".chosen span, .ratings").all_text_contents() == [NAMES[0]] * 2
        assert page.locator(".board .chip").all_text_contents() == NAMES[1:]


def test_a_replay_marks_stand_ins_counts_in_plurals_and_tells_reason_and_ending(chromium, tmp_path):
    last = replace(
        replay().steps[0],
        text="Buys Inn.",
        reason=f"Inn beats {NAMES[0]}.",
        ending="Café wins.",
        goods=[{"franc": 69}, {"franc": 1}],
        holdings=[["Inn"], ["Inn Yard", "Innkeeper"]],
        glossary=Glossary({"franc": ("franc", "francs")}, {"Inn": True, "Inn Yard": False, "(": True}),
    )
    (tmp_path / "replay.html").write_text(replay_page(replace(replay(), steps=[last])), encoding="ascii")
    with visit(chromium, tmp_path / "replay.html") as page:
        move = page.locator(".now .move").text_content()
        assert move == f"First player: Buys Inn†. Why: Inn† beats {NAMES[0]}. Café wins."
        chips = page.locator(".seat .chip").all_text_contents()
        assert chips == ["69 francs", "Inn†", "1 franc", "Inn Yard", "Innkeeper"]
        assert page.get_by_text("† marks a stand-in").is_visible()


@pytest.mark.parametrize("start", ["report.html", "summary.html", "../index.html", "../harbour.html"])
def test_the_search_leads_to_a_cards_page_and_back_leads_on_to_its_report(chromium, folder, start):
    with visit(chromium, folder / start) as page:
        check_links(page, (folder / start).parent)
        check_fit(page)
        page.get_by_role("searchbox").fill("CAFE")
        assert page.locator(".found > :visible").count() == 1
        page.keyboard.press("Enter")
        expect(page.locator("h1:visible")).to_have_text(NAMES[2])
        page.locator(".back a:visible").click()
        expect(page.locator("main.report")).to_be_visible()


def test_coloured_cells_are_readable_in_both_themes_and_paper_is_white(page):
    papers = []
    for media, scheme in (("screen", "light"), ("screen", "dark"), ("print", "dark")):
        page.emulate_media(media=media, color_scheme=scheme)
        assert page.eval_on_selector_all(".shaded, .strong, .weak, .good, .plain", LEAST_CONTRAST) >= 4.5
        papers.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert papers[0] == papers[2] != papers[1]


def test_a_summary_prints_the_first_rows_of_its_open_tab_on_one_sheet_and_the_report_prints_all(page, folder):
    page.emulate_media(media="print")
    assert len(column(page, 1)) == 66 and page.locator(".more:visible").count() == 0
    page.goto((folder / "summary.html").as_uri())
    assert len(column(page, 1)) == 20 and "40" in page.locator(".more:visible").text_content()
    assert sheets(page) == 1


def test_the_checks_notice_a_long_summary_an_error_and_a_spoilt_label(chromium, tmp_path):
    write_report(sample_report(table=Grid("Long", ["Card"], [["Inn"]] * 99)), tmp_path)
    with visit(chromium, tmp_path / "summary.html") as page:
        assert sheets(page) > 1
    labels = (
        '<text y="20">a</text><text y="20">b</text><text y="50">whole</text><text x="299" y="90">cut</text>'
    )
    (tmp_path / "broken.html").write_text(f'<svg>{labels}</svg><img src="no.png"><script>missing()</script>')
    with pytest.raises(AssertionError) as failure, visit(chromium, tmp_path / "broken.html") as page:
        spoilt = page.eval_on_selector_all("svg", SPOILT_LABELS)
    assert failure.match("ERR_FILE_NOT_FOUND") and failure.match("missing is not defined")
    assert spoilt == ["a", "b", "cut"]
