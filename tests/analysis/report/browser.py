"""Opens a page in Chromium and uses it as a reader would."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import sync_playwright

PHONE, LAPTOP = {"width": 390, "height": 700}, {"width": 1366, "height": 768}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

# Those of a drawing's labels that leave it or lie over another.
SPOILT_LABELS = """(drawings) => drawings.flatMap((svg) => {
    const frame = svg.getBoundingClientRect(), labels = frame.width ? [...svg.querySelectorAll("text")] : [];
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const isCut = (a) => a.left < frame.left - 1 || a.right > frame.right + 1
        || a.top < frame.top - 1 || a.bottom > frame.bottom + 1;
    const meet = (a, b) => a !== b && a.left < b.right - 1 && b.left < a.right - 1
        && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    const isSpoilt = (_, at) => isCut(boxes[at]) || boxes.some((other) => meet(boxes[at], other));
    return labels.filter(isSpoilt).map((label) => label.textContent);
})"""


@contextmanager
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("Chromium is not installed.")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--no-sandbox"] * is_root)


@contextmanager
def visit(chromium, path, place="", **settings):
    """The page on a phone's screen. Fails on any script error, and on a request for anything but a file."""
    page, problems = chromium.new_page(**{"viewport": PHONE, "offline": True, **settings}), []
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on(
        "request", lambda sent: sent.url.startswith("file:") or problems.append(f"request for {sent.url}")
    )
    page.goto(path.resolve().as_uri() + place)
    yield page
    page.close()
    assert problems == [], problems


@contextmanager
def opened(path):
    with browser() as chromium, visit(chromium, path) as page:
        yield page


def check_page(path):
    """Its links lead somewhere, it fits a phone, its labels are whole, and its cards and replays open."""
    with opened(path) as page:
        check_links(page, path.parent)
        check_fit(page)
        for kind in (".page:not(.replay)", ".replay"):
            for part in page.locator(kind).all()[:1]:
                page.evaluate("(id) => { location.hash = id }", part.get_attribute("id"))
                part.locator(".now" if kind == ".replay" else "h1").first.wait_for()
                check_fit(page)


def check_summary(folder):
    """Its first table or chart starts well within a laptop's screen, and it prints on one sheet."""
    with browser() as chromium, visit(chromium, folder / "summary.html", viewport=LAPTOP) as page:
        assert page.locator("table:visible, svg:visible").first.bounding_box()["y"] < LAPTOP["height"] / 2
        assert sheets(page) == 1


def sheets(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))


def check_links(page, folder):
    ids = page.eval_on_selector_all("[id]", "(parts) => parts.map((part) => part.id)")
    assert len(ids) == len(set(ids))
    for target in set(page.eval_on_selector_all("a", "(links) => links.map((a) => a.getAttribute('href'))")):
        file, _, place = map(unquote, target.partition("#"))
        assert Path(folder, file).is_file() if file else place in ids, target


def check_fit(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.eval_on_selector_all("svg", SPOILT_LABELS) == []
