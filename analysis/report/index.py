"""The index over a folder of study folders, and one for each game, as pages and as Markdown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from analysis.report.markdown import document
from analysis.report.page import render
from analysis.report.summary import Summary, read_summary
from analysis.report.text import escaped
from sim.errors import InputError
from sim.games import GAMES, definition_of
from sim.storage.own_files import read_record, write_files

INDEX, TITLE, OTHERS = "index", "portsim reports", "Other studies"
KEY = (
    "Computer players played every game. A question mark means “probably”, "
    "and ✓ that still stronger computer players agreed. "
    "Among cash values a deeper blue is worth more; elsewhere blue is too weak and orange too strong."
)
FIRST_STUDIES = ("buildings", "loans", "boats", "strategies", "pacing")


@dataclass(frozen=True)
class Entry:
    summary: Summary
    address: str  # of the folder, from the index
    opening: str  # "summary", or "report" for a study of a release that wrote no summary


def write_index(folder: Path, *, may_be_empty: bool = False) -> Path:
    entries = _entries(folder)
    if not entries and not may_be_empty:
        raise InputError(f"{folder}: no study folder with a report.html is in it. Run a study first.")
    by_game: dict[str, list[Entry]] = {game: [] for game in (*GAMES, "")}
    for entry in entries:
        by_game[entry.summary.game if entry.summary.game in GAMES else ""].append(entry)
    by_game = {game: own for game, own in by_game.items() if own}
    files = {}
    for name, shown in {
        INDEX: by_game,
        **{game: {game: own} for game, own in by_game.items() if game},
    }.items():
        headings = {game: _heading(game) for game in shown if name == INDEX}
        files[f"{name}.md"] = document(_markdown(_title(name), shown, headings))
        files[f"{name}.html"] = render(
            "index.html", title=_title(name), by_game=shown, headings=headings, name=name, key=KEY
        )
    for name in files:
        refuse_foreign_page(folder / name)
    earlier = [name for name in read_record(folder) if Path(name).stem in GAMES]
    write_files(folder, {name: text.encode(errors="replace") for name, text in files.items()}, earlier)
    return folder / f"{INDEX}.html"


def index_address(study: Path) -> str:
    """The way from a study folder to the index that lies above it, or "" if none does."""
    for depth, folder in enumerate(study.resolve().parents[:2], 1):
        if f"{INDEX}.html" in read_record(folder) and (folder / f"{INDEX}.html").is_file():
            return f"{'../' * depth}{INDEX}.html"
    return ""


def refuse_foreign_page(path: Path) -> None:
    """Such names are common, and other files may link to them, so a stranger's is not even set aside."""
    if not path.exists() or path.name in read_record(path.parent):
        return
    title, text = _title(path.stem), path.read_text(encoding="utf-8", errors="replace")
    if not (text.startswith(f"# {title}") or f"<title>{title}</title>" in text):
        raise InputError(f"{path}: not written by portsim, so it is left alone. Move it to get the index.")


def _title(page: str) -> str:
    return f"{definition_of(page).title} on one page" if page in GAMES else TITLE


def _heading(game: str) -> str:
    return definition_of(game).title if game else OTHERS


def _entries(folder: Path) -> list[Entry]:
    entries = []
    for page in sorted([*folder.glob("*/report.html"), *folder.glob("*/*/report.html")]):
        if summary := read_summary(page.parent):
            has_summary = "summary.html" in read_record(page.parent) or bool(summary.study)
            address = quote(page.parent.relative_to(folder).as_posix(), errors="surrogateescape")
            entries.append(Entry(summary, address, "summary" if has_summary else "report"))
    return sorted(entries, key=lambda entry: [entry.summary.study != study for study in FIRST_STUDIES])


def _markdown(
    title: str, by_game: Mapping[str, Sequence[Entry]], headings: Mapping[str, str]
) -> Iterator[str]:
    yield f"# {title}"
    if by_game:
        yield KEY
    for game, entries in by_game.items():
        if headings:
            yield f"## [{headings[game]}]({game}.md)" if game else f"## {headings[game]}"
        for entry in entries:
            summary, opening = entry.summary, f"{entry.address}/{entry.opening}.md"
            yield f"{'###' if headings else '##'} [{escaped(summary.title)}]({opening})"
            yield f"{escaped(summary.claim)} [Read the evidence]({entry.address}/report.md)".strip()
            if summary.picture:
                yield f"[![{escaped(summary.title)}]({entry.address}/{quote(summary.picture)})]({opening})"
            yield from (f"> {escaped(notice)}" for notice in summary.notices)
