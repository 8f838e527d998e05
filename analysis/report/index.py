"""The index over a folder of study folders, as a page and as Markdown."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from analysis.report.markdown import as_line, document, escaped
from analysis.report.page import read_summary, render
from sim.errors import InputError
from sim.storage.own_files import read_record, write_files

TITLE = "portsim reports"
HEADLINES_SHOWN = 2


def write_index(folder: Path) -> Path:
    pages = sorted([*folder.glob("*/report.html"), *folder.glob("*/*/report.html")])
    found = {quote(page.parent.relative_to(folder).as_posix()): read_summary(page) for page in pages}
    studies = {address: summary for address, summary in found.items() if summary}
    if not studies:
        raise InputError(f"{folder}: no study folder with a report.html is in it. Run a study first.")
    page = render("index.html", title=TITLE, studies=studies, shown=HEADLINES_SHOWN)
    files = {"index.md": document(_markdown(studies)).encode(), "index.html": page.encode()}
    for name in files:
        refuse_foreign_index(folder / name)
    write_files(folder, files)
    return folder / "index.html"


def refuse_foreign_index(path: Path) -> None:
    """Such names are common, and other files may link to them, so a stranger's is not even set aside."""
    if not path.exists() or path.name in read_record(path.parent):
        return
    text = path.read_text(encoding="utf-8", errors="replace")
    if not (text.startswith(f"# {TITLE}") or f"<title>{TITLE}</title>" in text):
        raise InputError(f"{path}: not written by portsim, so it is left alone. Move it to get the index.")


def _markdown(studies: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    yield f"# {TITLE}"
    for address, study in studies.items():
        yield f"## [{escaped(study['title'])}]({address}/report.md)"
        yield as_line(escaped(study["subtitle"]))
        yield from (f"> {as_line(escaped(notice))}" for notice in study["notices"])
        yield "\n".join(f"- {as_line(escaped(text))}" for text in study["headlines"][:HEADLINES_SHOWN])
