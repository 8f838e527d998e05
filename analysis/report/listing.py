"""The studies in a folder, as the index and the games' pages quote them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from analysis.report.document import Figure, words_in
from analysis.report.page import read_drawings, read_summary
from sim.games import GAMES, definition_of

PAGE_WORDS = 400  # at most, on the index and on a game's page
FINDING_WORDS, NOTICE_WORDS = 35, 12
FEWEST_WORDS = 5  # a full stop before that ends an abbreviation, or a sentence that says too little
STAND_INS = "Uses stand-in cards"
# Later pages leave such links out of what they offer for quoting.
REPLAY_LINK = re.compile(r" ?Replay an? (\w+ )?game\.?")


@dataclass(frozen=True)
class Entry:
    folder: Path
    address: str  # of the folder, from the index
    opening: str  # "summary", or "report" for a study of a release that wrote no summary
    game: str  # "" if its title names none
    topic: str  # its title without the game
    headlines: list[str]
    notice: str
    has_stand_ins: bool
    figure: Figure | None
    figure_file: str

    @property
    def label_words(self) -> int:
        """Those that stand beside its findings, with Markdown's marks."""
        return 2 + words_in(self.topic, self.notice, STAND_INS * self.has_stand_ins)


def list_studies(folder: Path) -> list[Entry]:
    """By game, in the order of `GAMES`."""
    pages = sorted([*folder.glob("*/report.html"), *folder.glob("*/*/report.html")])
    entries = [_entry(folder, page, summary) for page in pages if (summary := read_summary(page))]
    return sorted(entries, key=lambda entry: [entry.game != game for game in GAMES])


def address_of(study: Path) -> str:
    return quote(study.as_posix())


def shortened(text: str, most_words: int) -> str:
    """As many whole sentences as fit, or else the start of the first."""
    words = text.split()
    if len(words) <= most_words:
        return " ".join(words)
    ends = [count for count in range(FEWEST_WORDS, most_words + 1) if words[count - 1].endswith(".")]
    if ends or most_words < FEWEST_WORDS:
        return " ".join(words[: max(ends, default=0)])
    return " ".join(words[:most_words]) + "\N{HORIZONTAL ELLIPSIS}"


def _entry(folder: Path, page: Path, summary: Mapping[str, Any]) -> Entry:
    others = [notice for notice in summary["notices"] if "stand-in" not in notice.lower()]
    has_summary = summary.get("has_summary") and page.with_name("summary.html").is_file()
    figure, drawings = summary.get("figure"), read_drawings(page)
    game, topic = _game_and_topic(summary["title"])
    return Entry(
        folder=page.parent,
        address=address_of(page.parent.relative_to(folder)),
        opening="summary" if has_summary else "report",
        game=game,
        topic=topic,
        headlines=[REPLAY_LINK.sub("", headline) for headline in summary["headlines"]],
        notice=shortened(others[0], NOTICE_WORDS) if others else "",
        has_stand_ins=len(others) < len(summary["notices"]) or "stand-in" in summary.get("caveat", ""),
        figure=Figure(figure["title"], *drawings, figure["caption"]) if figure and drawings else None,
        figure_file=figure["file"] if figure else "",
    )


def _game_and_topic(title: str) -> tuple[str, str]:
    """From a title such as "Harbour (high tide): strategies"."""
    for game in GAMES:
        name = definition_of(game).title
        if found := re.fullmatch(rf"{re.escape(name)}( \(.*?\))?: (.+)", title, re.DOTALL):
            rules, topic = found[1] or "", found[2]
            is_word = topic.split()[0].isalpha()  # a file's name keeps its case
            return game, (topic[0].upper() if is_word else topic[0]) + topic[1:] + rules
        if title.startswith(name):
            return game, title
    return "", title
