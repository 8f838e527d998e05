"""Pages that work offline: each is one HTML file with its styles, scripts and figures inside."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from analysis.report import cells, replays
from analysis.report.anchors import Anchors
from analysis.report.document import Link, Replay, Report, Text, plain, spans_of, tone_of
from sim.formats import check_format

SUMMARY_FORMAT = 1
SUMMARY = re.compile(r'<script type="application/json" id="portsim-summary">(.*?)</script>', re.DOTALL)
DRAWINGS = re.compile(
    r'id="summary-figure">.*?<div class="broad">(.*?)</div>\s*<div class="narrow">(.*?)</div>', re.DOTALL
)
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
    anchors, figure = Anchors(report), report.figure
    summary = {
        "format": SUMMARY_FORMAT,
        "title": report.title,
        "subtitle": report.subtitle,
        "notices": [plain(notice) for notice in report.notices],
        "headlines": [_quotable(headline) for headline in report.headlines],
        "caveat": plain(report.caveat),
        "figure": figure
        and {"title": figure.title, "caption": _quotable(figure.caption), "file": anchors.file_of(figure)},
        "has_summary": True,
    }
    return render("report.html", report=report, anchors=anchors, evidence="", summary=summary)


def _quotable(text: Text) -> str:
    """Without the links that are sentences of their own, such as "See them all.": a quote has no links."""
    quote, spans = "", list(spans_of(text))
    while spans:
        span = spans.pop(0)
        rest = plain(spans)
        is_sentence = quote.rstrip().endswith(".") and (plain(span).endswith(".") or rest[:1] in ("", "."))
        if not (isinstance(span, Link) and is_sentence):
            quote += plain(span)
        elif rest.startswith(".") and isinstance(spans[0], str):
            spans[0] = spans[0][1:]
    return " ".join(quote.split())


def summary_page(report: Report) -> str:
    return render("summary.html", report=report, anchors=Anchors(report), evidence="report.html")


def with_index_link(page: str, address: str) -> str:
    """A report's page, whose index may be written after it."""
    return INDEX_LINK.sub(f'<a href="{address}">All reports</a>' if address else "", page, count=1)


def replay_page(replay: Replay) -> str:
    """In ASCII, so that it survives any console's encoding on its way to a file."""
    return render("replay.html", replay=replay).encode("ascii", "xmlcharrefreplace").decode()


def read_drawings(page: Path) -> tuple[str, str] | None:
    """The summary's figure in a report's page, broad and narrow."""
    found = DRAWINGS.search(page.read_text(encoding="utf-8", errors="replace"))
    return (found[1], found[2]) if found else None


def read_summary(page: Path) -> dict[str, Any] | None:
    """What the index shows of a report's page. None if portsim did not write it."""
    found = SUMMARY.search(page.read_text(encoding="utf-8", errors="replace"))
    try:
        summary = json.loads(found[1]) if found else None
    except json.JSONDecodeError:
        return None
    if summary:
        check_format(page, summary["format"], SUMMARY_FORMAT)
    return summary
