"""The index over a folder of study folders, as a page and as Markdown, and each game's page beside it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from analysis.report.document import words_in
from analysis.report.game_page import game_files, game_title
from analysis.report.listing import (
    FINDING_WORDS,
    PAGE_WORDS,
    STAND_INS,
    Entry,
    address_of,
    list_studies,
    shortened,
)
from analysis.report.markdown import as_line, document, escaped
from analysis.report.page import render, with_index_link
from sim.errors import InputError
from sim.games import GAMES
from sim.storage.own_files import is_own, read_record, write_files

TITLE, OTHERS = "portsim reports", "Other studies"
FORMATS = {
    "Evidence": "report.html",
    "Markdown": "report.md",
    "Workbook": "report.xlsx",
    "CSV": "findings.csv",
}


@dataclass(frozen=True)
class Group:
    game: str  # "" for the studies that name none
    title: str
    entries: Sequence[Entry]


def write_index(folder: Path) -> Path:
    if not (entries := list_studies(folder)):
        raise InputError(f"{folder}: no study folder with a report.html is in it. Run a study first.")
    groups = [
        Group(game, game_title(game) if game else OTHERS, list(own))
        for game, own in groupby(entries, key=lambda entry: entry.game)
    ]
    findings = _findings(groups, entries)
    page = render(
        "index.html", title=TITLE, groups=groups, findings=findings, formats=FORMATS, stand_ins=STAND_INS
    )
    files = {"index.md": document(_markdown(groups, findings)), "index.html": page}
    for group in groups:
        files |= game_files(group.game, group.entries) if group.game else {}
    for name in files:
        refuse_foreign_page(folder / name)
    earlier = [
        name for name in read_record(folder) if name.removesuffix(".html").removesuffix(".md") in GAMES
    ]
    write_files(folder, {name: text.encode() for name, text in files.items()}, outdated=earlier)
    for entry in entries:
        _link_to_index(entry.folder / "report.html")
        _link_to_index(entry.folder / "summary.html")
    return folder / "index.html"


def index_address(study: Path) -> str:
    """The way from a study folder to the nearest index that lists it, or "" if there is none."""
    study = study.absolute()
    for depth, folder in enumerate(study.parents[:2], 1):
        index, link = folder / "index.html", f'href="{address_of(study.relative_to(folder))}/report.html"'
        with suppress(OSError):
            if link.encode() in index.read_bytes():
                return "../" * depth + index.name
    return ""


def refuse_foreign_page(path: Path) -> None:
    """Such names are common, and other files may link to them, so a stranger's is not even set aside."""
    if not path.exists() or path.name in read_record(path.parent):
        return
    title = game_title(path.stem) if path.stem in GAMES else TITLE
    text = path.read_text(encoding="utf-8", errors="replace")
    if not (text.startswith(f"# {title}") or f"<title>{title}</title>" in text):
        raise InputError(f"{path}: not written by portsim, so it is left alone. Move it to get the index.")


def _link_to_index(page: Path) -> None:
    """A page that was edited, or cannot be written, does without."""
    with suppress(InputError, OSError):
        if is_own(page):
            old = page.read_bytes().decode()
            if (new := with_index_link(old, index_address(page.parent))) != old:
                write_files(page.parent, {page.name: new.encode()})


def _findings(groups: Sequence[Group], entries: Sequence[Entry]) -> dict[str, str]:
    """Each study's first finding by its address. The more studies there are, the shorter it gets."""
    headings = words_in("#", TITLE, *(f"## {group.title}" for group in groups))
    room = PAGE_WORDS - headings - sum(entry.label_words + len(FORMATS) for entry in entries)
    most = max(0, min(FINDING_WORDS, room // len(entries)))
    return {entry.address: shortened("".join(entry.headlines[:1]), most) for entry in entries}


def _markdown(groups: Sequence[Group], findings: Mapping[str, str]) -> Iterator[str]:
    yield f"# {TITLE}"
    for group in groups:
        yield f"## [{escaped(group.title)}]({group.game}.md)" if group.game else f"## {group.title}"
        for entry in group.entries:
            yield f"### [{escaped(entry.topic)}]({entry.address}/{entry.opening}.md)"
            mark = f" *{STAND_INS}.*" * entry.has_stand_ins
            yield as_line(f"{escaped(findings[entry.address])}{mark} [Evidence]({entry.address}/report.md)")
            if entry.notice:
                yield f"> {as_line(escaped(entry.notice))}"
