"""Names for the places and files of a report: safe in a URL and on any disk, and never used twice."""

import re
from collections.abc import Iterable

from analysis.report.document import Figure, Replay, Report, Section

OWN_PLACES = ("top", "findings", "summary-figure", "replays", "limits", "reproduce")
LONGEST_NAME = 60


class Names:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)

    def new(self, wish: str) -> str:
        stem = re.sub(r"[^a-z0-9_]+", "-", wish.lower())[:LONGEST_NAME].strip("-") or "part"
        name, count = stem, 1
        while name in self._taken:
            count += 1
            name = f"{stem}-{count}"
        self._taken.add(name)
        return name


class Anchors:
    def __init__(self, report: Report) -> None:
        names = Names(OWN_PLACES)
        self._of_part: dict[int, str] = {}
        self._of_id = {place: place for place in OWN_PLACES}
        parts = [report.figure, *report.blocks(), *report.replays]
        for part in parts:
            if isinstance(part, Section | Replay) and part.id:
                self._of_part[id(part)] = self._of_id[part.id] = names.new(part.id)
        for part in parts:
            if isinstance(part, Section | Replay | Figure) and id(part) not in self._of_part:
                self._of_part[id(part)] = names.new(part.title)
        self.replays = {self.of(replay) for replay in report.replays}

    def of(self, part: Section | Replay | Figure) -> str:
        return self._of_part[id(part)]

    def file_of(self, figure: Figure) -> str:
        return f"figures/{self.of(figure)}.svg"

    def find(self, link: str | None) -> str | None:
        """None for a place that this report lacks, such as a card left out: the link is then plain text."""
        return self._of_id.get(link or "")
