"""The index over a folder of study folders, as a page and as Markdown."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from analysis.report.markdown import as_line, document, escaped
from analysis.report.page import read_summary, render
from sim.errors import InputError
from sim.folders import write_atomically

TITLE = "portsim reports"
HEADLINES_SHOWN = 2


def write_index(folder: Path) -> Path:
    pages = sorted([*folder.glob("*/report.html"), *folder.glob("*/*/report.html")])
    found = {quote(page.parent.relative_to(folder).as_posix()): read_summary(page) for page in pages}
    studies = {address: summary for address, summary in found.items() if summary}
    if not studies:
        raise InputError(f"{folder}: no study folder with a report.html is in it. Run a study first.")
    write_atomically(folder / "index.md", document(_markdown(studies)).encode())
    page = render("index.html", title=TITLE, studies=studies, shown=HEADLINES_SHOWN)
    write_atomically(folder / "index.html", page.encode())
    return folder / "index.html"


def _markdown(studies: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    yield f"# {TITLE}"
    for address, study in studies.items():
        yield f"## [{escaped(study['title'])}]({address}/report.md)"
        yield as_line(escaped(study["subtitle"]))
        yield from (f"> {as_line(escaped(notice))}" for notice in study["notices"])
        yield "\n".join(f"- {as_line(escaped(text))}" for text in study["headlines"][:HEADLINES_SHOWN])
