"""The index over a folder of study folders, as a page and as Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from analysis.report.markdown import as_line, document, escaped
from analysis.report.page import read_summary, render, with_index_link
from sim.errors import InputError
from sim.games import GAMES, definition_of
from sim.storage.own_files import is_own, read_record, write_files

TITLE = "portsim reports"
FINDING_WORDS, NOTICE_WORDS = 26, 12  # at most, so that seven reports take under 400 words
FEWEST_WORDS = 5  # a full stop before that ends an abbreviation, or a sentence that says too little
REPLAY_LINK = re.compile(r" ?Replay an? (\w+ )?game\.?")


@dataclass(frozen=True)
class Entry:
    address: str
    title: str
    finding: str
    notice: str
    has_stand_ins: bool


def write_index(folder: Path) -> Path:
    pages = sorted([*folder.glob("*/report.html"), *folder.glob("*/*/report.html")])
    summaries = {page: summary for page in pages if (summary := read_summary(page))}
    if not summaries:
        raise InputError(f"{folder}: no study folder with a report.html is in it. Run a study first.")
    entries = [_entry(page.parent.relative_to(folder), summary) for page, summary in summaries.items()]
    games = [definition_of(game).title for game in GAMES]
    entries.sort(key=lambda entry: [not entry.title.startswith(game) for game in games])
    files = {
        "index.md": document(_markdown(entries)).encode(),
        "index.html": render("index.html", title=TITLE, entries=entries).encode(),
    }
    for name in files:
        refuse_foreign_index(folder / name)
    write_files(folder, files)
    for page in summaries:
        _link_to_index(page)
        _link_to_index(page.with_name("summary.html"))
    return folder / "index.html"


def index_address(study: Path) -> str:
    """The way from a study folder to the nearest index that lists it, or "" if there is none."""
    study = study.absolute()
    for depth, folder in enumerate(study.parents[:2], 1):
        index, link = folder / "index.html", f'href="{_address(study.relative_to(folder))}/report.html"'
        with suppress(OSError):
            if link.encode() in index.read_bytes():
                return "../" * depth + index.name
    return ""


def _link_to_index(page: Path) -> None:
    """A page that was edited, or cannot be written, does without."""
    with suppress(InputError, OSError):
        if is_own(page):
            old = page.read_bytes().decode()
            if (new := with_index_link(old, index_address(page.parent))) != old:
                write_files(page.parent, {page.name: new.encode()})


def _address(study: Path) -> str:
    return quote(study.as_posix())


def _entry(study: Path, summary: Mapping[str, Any]) -> Entry:
    others = [notice for notice in summary["notices"] if "stand-in" not in notice.lower()]
    return Entry(
        address=_address(study),
        title=summary["title"],
        finding=_opening(summary["headlines"], FINDING_WORDS),
        notice=_opening(others, NOTICE_WORDS),
        has_stand_ins=len(others) < len(summary["notices"]),
    )


def _opening(texts: Sequence[str], most_words: int) -> str:
    """The first sentence of the first text."""
    words = REPLAY_LINK.sub("", texts[0]).split() if texts else []
    ends = (count for count, word in enumerate(words, 1) if count >= FEWEST_WORDS and word.endswith("."))
    length = next(ends, len(words))
    return " ".join(words[: min(length, most_words)]) + "\N{HORIZONTAL ELLIPSIS}" * (length > most_words)


def refuse_foreign_index(path: Path) -> None:
    """Such names are common, and other files may link to them, so a stranger's is not even set aside."""
    if not path.exists() or path.name in read_record(path.parent):
        return
    text = path.read_text(encoding="utf-8", errors="replace")
    if not (text.startswith(f"# {TITLE}") or f"<title>{TITLE}</title>" in text):
        raise InputError(f"{path}: not written by portsim, so it is left alone. Move it to get the index.")


def _markdown(entries: Sequence[Entry]) -> Iterator[str]:
    yield f"# {TITLE}"
    for entry in entries:
        yield f"## [{escaped(entry.title)}]({entry.address}/report.md)"
        yield as_line(escaped(entry.finding) + " *Uses stand-in cards.*" * entry.has_stand_ins)
        if entry.notice:
            yield f"> {as_line(escaped(entry.notice))}"
