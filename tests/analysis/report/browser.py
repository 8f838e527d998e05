"""Opens a page in Chromium and uses it as a reader would."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"width": 375, "height": 700}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

# The column's numbers from top to bottom, after each of two clicks on its heading.
SORT_TWICE = """(header) => [0, 1].map(() => {
    header.querySelector("button").click();
    const rows = [...header.closest("table").tBodies[0].rows];
    return rows.map((row) => row.cells[header.cellIndex].dataset.order);
})"""


@contextmanager
def opened(path):
    """The page on a phone's screen. Fails on any script error, and on a request for anything but the file."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("Chromium is not installed.")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    address, problems = path.resolve().as_uri(), []

    def allow_only_the_page(route):
        if route.request.url == address:
            route.continue_()
        else:
            problems.append(f"request for {route.request.url}")
            route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--no-sandbox"] * is_root)
        page = browser.new_page(viewport=PHONE, offline=True)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.route("**/*", allow_only_the_page)
        page.goto(address)
        yield page
        browser.close()
    assert problems == [], problems


def check_page(path):
    with opened(path) as page:
        check_links_have_targets(page)
        check_tables_sort(page)
        check_replay_links_open(page)
        page.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def check_links_have_targets(page):
    ids = page.eval_on_selector_all("[id]", "(parts) => parts.map((part) => part.id)")
    targets = page.eval_on_selector_all("a", "(links) => links.map((link) => link.getAttribute('href'))")
    assert set(targets) <= {f"#{name}" for name in ids}


def check_tables_sort(page):
    headers = page.locator("table th.number").evaluate_all(f"(headers) => headers.map({SORT_TWICE})")
    assert headers, "The page has no table of numbers."
    for first, second in headers:
        blanks = [""] * first.count("")
        numbers = sorted(filter(None, first), key=float)
        assert list(map(_number, first)) == list(map(_number, numbers[::-1] + blanks))
        assert list(map(_number, second)) == list(map(_number, numbers + blanks))


def _number(text):
    return float(text) if text else None


def check_replay_links_open(page):
    for name in page.eval_on_selector_all(".replay", "(parts) => parts.map((part) => part.id)"):
        replay, links = page.locator(f'[id="{name}"]'), page.locator(f'a[href="#{name}"]')
        assert not replay.locator(".now").is_visible()
        (links.first if links.count() else replay.locator("summary")).dispatch_event("click")
        assert replay.locator(".now").is_visible()
        replay.locator('[data-go="last"]').click()
        assert replay.locator(".now .move").text_content() == replay.locator(".moves li").last.text_content()
