"""Pages that work offline: each is one HTML file with its styles, scripts and figures inside."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from analysis.report import cells, replays
from analysis.report.anchors import Anchors
from analysis.report.document import Replay, Report, plain, spans_of, tone_of
from sim.errors import InputError

SUMMARY_FORMAT = 1
SUMMARY = re.compile(r'<script type="application/json" id="portsim-summary">(.*?)</script>', re.DOTALL)
INDEX_LINK = re.compile(r'(?<=<span id="index-link">).*?(?=</span>)')


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.globals.update(
        kind_of=lambda part: type(part).__name__,
        spans_of=spans_of,
        tone_of=tone_of,
        rows_of=cells.rows_of,
        numeric_columns=cells.numeric_columns,
        name_column=cells.name_column,
        stand_in_marker=replays.stand_in_marker,
        stand_in_note=replays.stand_in_note,
        packed=replays.packed,
        seat_names=replays.seat_names,
    )
    return templates


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def report_page(report: Report) -> str:
    summary = {
        "format": SUMMARY_FORMAT,
        "title": report.title,
        "subtitle": report.subtitle,
        "notices": [plain(notice) for notice in report.notices],
        "headlines": [plain(headline) for headline in report.headlines],
    }
    return render("report.html", report=report, anchors=Anchors(report), evidence="", summary=summary)


def summary_page(report: Report) -> str:
    return render("summary.html", report=report, anchors=Anchors(report), evidence="report.html")


def with_index_link(page: str, address: str) -> str:
    """A report's page, whose index may be written after it. One of an older portsim stays as it is."""
    return INDEX_LINK.sub(f'<a href="{address}">All reports</a>' if address else "", page, count=1)


def replay_page(replay: Replay) -> str:
    """In ASCII, so that it survives any console's encoding on its way to a file."""
    return render("replay.html", replay=replay).encode("ascii", "xmlcharrefreplace").decode()


def read_summary(page: Path) -> dict[str, Any] | None:
    """What the index shows of a report's page. None if portsim did not write it."""
    found = SUMMARY.search(page.read_text(encoding="utf-8", errors="replace"))
    try:
        summary = json.loads(found[1]) if found else None
    except json.JSONDecodeError:
        return None
    if summary and summary["format"] > SUMMARY_FORMAT:
        raise InputError(f"{page}: a newer portsim wrote this report. Upgrade portsim to list it.")
    return summary
