"""The addresses. A request from the open page is answered with those of its regions that have changed.

Every handler runs on the one event loop, so no two changes ever interleave.
"""

import base64
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from analysis.lab.roles import ROLE_TONES
from analysis.workbench import commands, editing, forms
from analysis.workbench.design import Design
from analysis.workbench.guard import Guard
from analysis.workbench.jobs import DESIGN, REFERENCE, STUDY, Job, Jobs
from analysis.workbench.listing import name_of
from analysis.workbench.view import RESULTS, RULES, Notice, View
from sim.errors import InputError
from sim.games import GAMES, definition_of
from sim.wording import capitalised, counted, number_text, with_players

HERE = Path(__file__).parent
REPORT_TEMPLATES = HERE.with_name("report") / "templates"
ACTIONS: dict[str, Callable[[View], View]] = {
    action.__name__: action
    for action in (
        *(editing.add, editing.copy, editing.remove, editing.reset, editing.undo, editing.redo),
        *(editing.bring_in, editing.take_fix, editing.restore, editing.set_reference, editing.turn_on),
        *(commands.what_if, commands.study, commands.sweep, commands.find_fix),
        *(commands.cancel, commands.resume),
    )
}
JOBS = ("what_if", "study", "sweep", "find_fix")
EVERYTHING = ("status", "notice", "progress", "main")
PARTS = {"list": ["list"], "side": ["notice", "side"], "nothing": []}  # by a request's `show`
# A report runs its own scripts, but cannot reach the workbench or the network.
REPORT_POLICY = (
    "sandbox allow-scripts allow-downloads allow-modals; default-src 'none'; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)

templates = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters.update(
    name_of=name_of, capitalised=capitalised, counted=counted, number=number_text, with_players=with_players
)
templates.globals.update(
    games=[definition_of(game) for game in GAMES],
    numbers_in=forms.numbers_in,
    role_tones=ROLE_TONES,
    studies=commands.STUDIES,
    mended_rules=commands.MENDED_RULES,
)


def application(folder: Path, guard: Guard) -> Starlette:
    jobs = Jobs(folder)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        jobs.resume_stopped()
        yield
        jobs.stop()

    app = Starlette(
        routes=[
            Route("/", home),
            Route("/static/report.css", report_styles),
            Mount("/static", StaticFiles(directory=HERE / "static")),
            Route("/{game}/cards.{format}", cards_file),
            Route("/{game}/results/{item}/{file}", result_file),
            Route("/{game}/{tab}", page, methods=["GET", "POST"]),
            Route("/{game}/{tab}/{item}", page, methods=["GET", "POST"]),
        ],
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard.check)],
        lifespan=lifespan,
        exception_handlers={InputError: _failure, OSError: _failure},
    )
    app.state.jobs, app.state.designs = jobs, {game: Design(folder, game) for game in GAMES}
    return app


async def home(request: Request) -> Response:
    """Opens on the game that was edited last."""
    designs = request.app.state.designs.values()
    latest = max(designs, key=lambda design: design.path.stat().st_mtime if design.path.exists() else 0)
    return RedirectResponse(f"/{latest.game}/buildings")


async def report_styles(request: Request) -> Response:
    styles = b"".join((REPORT_TEMPLATES / name).read_bytes() for name in ("colours.css", "page.css"))
    return Response(styles, media_type="text/css")


async def page(request: Request) -> Response:
    async with request.form() as form:
        view = _view_of(request, {**form, **request.query_params})
        if "hx-request" not in request.headers and request.method != "POST":
            return HTMLResponse(templates.get_template("page.html").render(view=view))
        # The page says what it shows: see workbench.js.
        is_stale = request.headers.get("x-design", view.design.stamp) != view.design.stamp
        has_unsaved = "x-unsaved" in request.headers
        if request.method == "POST":
            return _changed(view, is_stale, has_unsaved)
        if view.given.get("do") == "poll":
            return _polled(view, is_stale, request.headers.get("x-job", ""), has_unsaved)
        regions = PARTS.get(view.given.get("show", ""))
        if regions is None or is_stale or view.fault:
            return _regions(view, EVERYTHING, is_new_place=True)
        return _regions(view, regions, is_new_place="side" in regions)


def _changed(view: View, is_stale: bool, has_unsaved: bool) -> Response:
    action = view.given.get("do", "")
    if action not in (*ACTIONS, "edit"):
        raise HTTPException(404)
    if action == "edit":
        edited = editing.edit(view)
        reshaped = ["fields"] if edited.cursor is not None else ["mistakes"]
        # Only the card's row, as a click on another is lost if the list is replaced under the pointer.
        row = "list" if is_stale or view.tab == RULES else "row"
        return _regions(edited, ["status", "notice", "face", *reshaped, "numbers", row])
    if is_stale and action != "cancel":
        return _regions(replace(view, notice=Notice("refused")), EVERYTHING)
    if has_unsaved and action == "undo":
        return _regions(view, EVERYTHING)
    if has_unsaved and action in JOBS:
        return _regions(replace(view, notice=Notice("unsaved")), ["notice"])
    try:
        after = ACTIONS[action](view)
    except InputError as error:
        return _regions(replace(view, notice=Notice("error", str(error))), ["notice"])
    if action == "cancel" and view.tab != RESULTS:
        return _regions(after, ["status", "notice", "progress"])
    return _regions(after, EVERYTHING, is_new_place=after.path != view.path)


def _polled(view: View, is_stale: bool, shown_job: str, has_unsaved: bool) -> Response:
    running = view.running
    if (f"{running.game}/{running.number}" if running else "") != shown_job:
        game, _, number = shown_job.partition("/")
        history = view.jobs.history(game) if game in GAMES else []
        ended = next((job for job in history if job.number == number), None)
        is_shown = view.tab == RESULTS and ended == view.job
        view.notice = Notice("ended", ended) if ended and not is_shown else None
        regions = ["notice", "progress", *(["main"] if view.tab == RESULTS else [])]
        return _regions(view, regions if is_stale else ["status", *regions])
    if is_stale and not has_unsaved:
        return _regions(replace(view, notice=Notice("elsewhere")), EVERYTHING)
    return _regions(view, ["pace"] if running else [])


def _regions(view: View, names: Sequence[str], is_new_place: bool = False) -> Response:
    html = templates.get_template("regions.html").render(view=view, names=names)
    if view.given.get("do") in ("poll", "edit"):
        return HTMLResponse(html)
    return HTMLResponse(html, headers={"HX-Push-Url" if is_new_place else "HX-Replace-Url": view.address})


async def cards_file(request: Request) -> Response:
    from analysis.report.card_export.export import exported  # here, as its libraries would double the start

    design, suffix = _view_of(request, {}).design, f".{request.path_params['format']}"
    if suffix not in editing.SUFFIXES:
        raise HTTPException(404)
    content = design.content if suffix == ".toml" else exported(design.rulebook, suffix)
    return _attachment(content, f"{design.game}{suffix}")


async def result_file(request: Request) -> Response:
    job, name = _view_of(request, {}).job, request.path_params["file"]
    if job is None or job.state != "done":
        raise HTTPException(404)
    if name == "report.html":
        return HTMLResponse(_with_variants(job), headers={"Content-Security-Policy": REPORT_POLICY})
    if name == "report.xlsx":
        return _attachment(job.read(f"{STUDY}/{name}"), f"{job.game}-result-{job.number}.xlsx")
    raise HTTPException(404)


def _with_variants(job: Job) -> str:
    names = [DESIGN, REFERENCE] if REFERENCE in job.record["arguments"] else [DESIGN]
    files = {name: job.read(name) for name in names}
    appendix = templates.get_template("variants.html").render(files=files, base64=base64.b64encode)
    report, end, rest = job.read(f"{STUDY}/report.html").decode().rpartition("</body>")
    return f"{report}{appendix}{end}{rest}"


def _attachment(content: bytes, name: str) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="application/octet-stream", headers=disposition)


def _view_of(request: Request, given: dict[str, Any]) -> View:
    path, state = request.path_params, request.app.state
    if path["game"] not in GAMES:
        raise HTTPException(404)
    view = View(
        state.designs[path["game"]], state.jobs, path.get("tab", RESULTS), path.get("item", ""), given
    )
    if view.tab not in (*view.shape.tables, RULES, RESULTS) or not re.fullmatch(r"[a-z0-9_]*", view.item):
        raise HTTPException(404)
    return view


def _failure(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 409)
