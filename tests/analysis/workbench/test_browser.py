"""The real server, real games and one browser, used as a designer would."""

import base64
import json
import os
import re
import shutil
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmark.served import served
from sim.inputs.rulebooks import load_rulebook
from tests.analysis.report.browser import BROWSERS
from tests.toy_portsim import wait_until

JOB_MILLISECONDS = 400_000  # the game may have to be compiled
NAME = '<img src=x onerror=alert(1)> "$(touch x)" --out'
TABLET = {"width": 768, "height": 1024}
LEAN_BROWSER = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    # Or each window would spend a second on pages of the browser's own.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
]


@pytest.fixture(scope="module", autouse=True)
def brief_jobs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    shutil.copy(Path(__file__).with_name("job_site.py"), folder / "sitecustomize.py")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("Chromium is not installed.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, chromium_sandbox=False, args=LEAN_BROWSER)


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("workbench")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    for game in ("le-havre", "harbour"):
        (shared_server.folder / f"{game}.toml").unlink(missing_ok=True)
        shutil.rmtree(shared_server.folder / game, ignore_errors=True)
    return shared_server


@pytest.fixture
def open_tab(browser):
    """Fails on a script's error, a pop-up message, and a request to anywhere but 127.0.0.1."""
    context, problems = browser.new_context(reduced_motion="reduce"), []
    context.on("weberror", lambda error: problems.append(str(error.error)))
    context.on("console", lambda message: "htmx:oob" in message.text and problems.append(message.text))
    context.on("dialog", lambda dialog: (problems.append(dialog.type), dialog.accept()))
    context.on(
        "request", lambda one: one.url.startswith(("http://127.0.0.1:", "file:")) or problems.append(one.url)
    )

    def opened(server, path):
        name, _, value = server.cookie.partition("=")
        context.add_cookies([{"name": name, "value": value, "url": server.origin}])
        page = context.new_page()
        page.goto(server.origin + path)
        return page

    yield opened
    context.close()
    assert problems == []


def saved(server, game):
    return load_rulebook(game, server.folder / f"{game}.toml")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def choose(page, menu, choice):
    page.get_by_label(menu, exact=True).last.click()
    page.locator(".menu[open]").get_by_role("button", name=choice).first.click()


def result_of(page):
    page.wait_for_selector("#report, .results #side .message", timeout=JOB_MILLISECONDS)
    assert page.locator("#report").count(), page.inner_text("#side")
    return page.frame_locator("#report")


def jobs_in(folder):
    """The processes that work in it."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink().is_relative_to(folder):
                found.append(process.name)
    return found


@pytest.mark.parametrize(
    ("game", "table", "card", "value"),
    [("le-havre", "buildings", "marketplace", 24), ("harbour", "boats", "boat_1", 12)],
)
def test_the_loop_edit_run_read_take_a_fix_undo_and_cancel(server, open_tab, game, table, card, value):
    if game == "harbour":
        (server.folder / "harbour.toml").write_text("options.high_tide = true")
    page, shipped = (
        open_tab(server, f"/{game}/{table}?with=2&deals=20"),
        getattr(load_rulebook(game), table)[card],
    )
    page.click(f"#open-{card}")
    page.fill("#card-name", NAME)
    page.fill("#card-value", str(value))
    press(page, "See what it does")  # at once: the edit must be saved first

    report = result_of(page)
    expect(report.locator("main")).to_contain_text(NAME)
    expect(page.locator(".history li").first).to_contain_text(f"value: {shipped.value} {value}")
    result = server.folder / game / "results" / "1"
    expect(page.locator(".history p")).to_have_text(
        json.loads((result / "study/summary.json").read_text())["claim"]
    )
    assert "img" not in " ".join(json.loads((result / "job.json").read_text())["arguments"])
    check_download(page, game, saved(server, game))

    page.get_by_role("link", name="Edit").click()
    press(page, "Find a fix")
    expect(page).to_have_url(re.compile("results/2"))
    result_of(page)
    press(page, "Take fix 1")
    expect(page.locator("#notice")).to_contain_text(NAME)
    assert getattr(saved(server, game), table)[card].value < value
    press(page, "Undo")
    expect(page.locator("#notice")).to_contain_text("Undone")
    assert getattr(saved(server, game), table)[card].value == value

    press(page, "Make it the reference")
    expect(page.locator("#status summary")).to_contain_text("No changes since your reference")
    page.get_by_text("Studies").click()
    press(page, "Buildings")
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert not jobs_in(server.folder)


def check_download(page, game, design):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    path = download.value.path().with_suffix(".html")
    download.value.save_as(path)
    offline = page.context.new_page()
    offline.goto(path.as_uri())
    expect(offline.locator("main")).to_contain_text(NAME)
    address = offline.get_attribute("a[download='design.toml']", "href")
    assert load_rulebook(game, tomllib.loads(base64.b64decode(address.partition(",")[2]).decode())) == design
    offline.close()


def test_a_card_is_made_from_menus_and_survives_a_reload(server, open_tab):
    page = open_tab(server, "/le-havre/buildings")
    page.get_by_text("New card").click()
    page.get_by_label("Its name").fill("Net Loft")
    page.keyboard.press("Enter")
    page.fill("#card-value", "1000")
    expect(page.locator("#card-value--mistake")).to_contain_text("999")
    press(page, "See what it does")
    expect(page.locator("#notice")).to_contain_text("not saved")
    page.fill("#card-value", "8")
    choose(page, "None: change the kind of action", "Gain")
    choose(page, "Add: Get", "Fish")
    page.fill("#card-action-get-fish", "4")
    expect(page.locator(".printed")).to_contain_text("4 fish")
    page.reload()
    expect(page.locator("#card-action-get-fish")).to_have_value("4")
    press(page, "Copy")
    expect(page.locator("#card-name")).to_have_value("Net Loft copy")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator("#notice")).to_contain_text("removed")
    cards = saved(server, "le-havre").buildings
    assert (cards["net_loft"].value, cards["net_loft"].action.get) == (8, {"fish": 4})
    assert "net_loft_copy" not in cards


def test_two_tabs_and_an_editor_never_overwrite_each_other_in_silence(server, open_tab):
    first, second = (open_tab(server, "/harbour/buildings/abbey") for _ in range(2))
    second.route("**/*do=poll*", lambda route: route.fulfill(body=""))  # as a tab that sleeps
    first.fill("#card-points", "20")
    expect(first.locator(".printed")).to_contain_text("20")
    press(second, "Undo")
    expect(second.locator("#notice")).to_contain_text("nothing was done")

    path = server.folder / "harbour.toml"
    path.write_text(path.read_text().replace("20", "21"))
    expect(first.locator("#card-points")).to_have_value("21")
    second.fill("#card-cost", "5")
    expect(second.locator("#face .wrong")).to_be_visible()
    assert saved(server, "harbour").buildings["abbey"].points == 21
    press(second, "Save mine over it")
    expect(first.locator("#card-cost")).to_have_value("5")


def test_the_keyboard_replaces_a_stand_in_on_a_dark_tablet(server, open_tab):
    page = open_tab(server, "/harbour/buildings")
    page.set_viewport_size(TABLET)
    page.emulate_media(color_scheme="dark")
    page.keyboard.press("/")
    page.keyboard.type("abbey")
    expect(page.locator("#list tbody tr")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#heading")).to_be_focused()
    left = int(page.inner_text("#face strong").split()[0])
    for _ in range(10):
        page.keyboard.press("Tab")
        if page.locator(".declared :focus").count():
            page.keyboard.press("Space")
            break
    expect(page.locator("#face strong")).to_contain_text(f"{left - 1} stand-ins")
    page.keyboard.press("Control+z")
    expect(page.locator("#face strong")).to_contain_text(f"{left} stand-ins")
    assert page.evaluate("document.documentElement.scrollWidth") <= TABLET["width"]


def test_a_click_on_a_card_outlives_the_answer_to_a_search(server, open_tab):
    page = open_tab(server, "/harbour/buildings")
    held = []
    page.route("**/*show=list*", lambda route: held.append(route))
    with page.expect_request("**/*show=list*"):
        page.fill("#search", "abbey")
    page.click("#open-abbey")
    held[0].continue_()
    expect(page.locator("#card-name")).to_have_value("Abbey")


def test_a_workbook_goes_out_and_comes_in(server, open_tab, tmp_path):
    (server.folder / "harbour.toml").write_text("buildings.abbey.cost = 3")
    page = open_tab(server, "/harbour/buildings/abbey")
    page.get_by_text("Files").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Workbook").click()
    download.value.save_as(tmp_path / "cards.xlsx")
    press(page, "Reset")
    expect(page.locator("#card-cost")).not_to_have_value("3")
    page.get_by_text("Files").click()
    page.set_input_files("[type=file]", tmp_path / "cards.xlsx")
    press(page, "Bring it in")
    expect(page.locator("#card-cost")).to_have_value("3")


def test_a_killed_server_leaves_no_child_and_its_job_resumes_from_its_checkpoints(open_tab, tmp_path):
    before, after = tmp_path / "before.txt", tmp_path / "after.txt"
    with served(tmp_path, PLAYED_LOG=str(before), STALL_AFTER_BATCHES="2") as killed:
        page = open_tab(killed, "/harbour/buildings/abbey?with=2&deals=4")
        page.fill("#card-points", "12")
        page.get_by_text("Try a range").click()
        page.get_by_label("Number").select_option("points")
        page.get_by_label("From").fill("11")
        page.get_by_label("To", exact=True).fill("12")
        press(page, "Play the range")
        expect(page.locator("#progress")).to_be_visible()
        wait_until(lambda: before.exists() and len(before.read_text().split()) == 2, JOB_MILLISECONDS / 1000)
        assert jobs_in(tmp_path) or not Path("/proc").exists()
        killed.process.kill()
        expect(page.locator("#trouble")).to_be_visible()
        page.close()
    wait_until(lambda: not jobs_in(tmp_path))
    assert not (tmp_path / "harbour/results/1/study/report.html").exists()

    with served(tmp_path, PLAYED_LOG=str(after)) as again:
        page = open_tab(again, "/harbour/results")
        expect(result_of(page).locator("main")).to_contain_text("Abbey")
        assert saved(again, "harbour").buildings["abbey"].points == 12
        batches = before.read_text().split()
        assert batches[-1] in after.with_suffix(".restored").read_text().split()
        assert set(batches).isdisjoint(after.read_text().split())
        page.get_by_text("Studies").click()
        press(page, "Pacing")
        expect(page.locator("#progress")).to_be_visible()
    assert not jobs_in(tmp_path)
