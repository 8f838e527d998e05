import pytest

from analysis.report.folder import write_report
from analysis.report.page import replay_page
from tests.analysis.report import browser
from tests.analysis.report.sample import NAMES, REPLAY, sample_report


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

        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert page.locator("#card_1 p").is_visible()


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


def test_the_page_check_notices_an_error_and_a_request(tmp_path):
    path = tmp_path / "broken.html"
    path.write_text('<img src="elsewhere.png"><script>missing()</script>')
    with pytest.raises(AssertionError) as failure, browser.opened(path):
        pass
    assert failure.match("request for .*elsewhere.png")
    assert failure.match("missing is not defined")
