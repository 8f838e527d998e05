"""What a question hands to its template: tables, charts, replays and pages. Every string is plain text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from analysis.lab.findings import MISSING, Finding
from analysis.stats.estimates import Estimate
from sim.contract import Step
from sim.wording import counted, number_text

Tone = Literal["", "strong", "weak", "good", "plain"]
Alignment = Literal["left", "centre", "right"]

PLAYERS = "Players"
_LEADING_NUMBER = re.compile(r"([-+\N{MINUS SIGN}]?)\$?(\d[\d,]*(?:\.\d+)?)")
_BY_PLAYERS = re.compile(r"(?:^|,? by (?:number of )?)players$", re.IGNORECASE)


@dataclass(frozen=True)
class Link:
    text: str
    to: str  # the name of a block, or the id of a page or a replay. `step_link` leads to one move.

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Cell:
    text: str = ""
    number: float | None = None  # what it sorts by, and what the workbook holds
    format: str = ""  # of the number, as for Python's `format`
    interval: tuple[float, float] | None = None
    tone: Tone = ""
    is_probable: bool = False  # a paler tone, and a question mark
    is_badge: bool = False  # the tone is round the text, and not over the whole cell
    is_minor: bool = False  # small and grey
    shade: float | None = None  # from 0 to 1
    bar: float | None = None  # from -1 to 1
    struck: str = ""  # what the text replaces
    link: str = ""
    hint: str = ""  # shown on hover
    holds: bool | None = None  # under `master`

    @property
    def interval_text(self) -> str:
        return " to ".join(number_text(end, self.format) for end in self.interval or ())

    @property
    def label(self) -> str:
        # After a number it reads as missing data, so there the paler tone does alone.
        is_marked = self.is_probable and (self.number is None or not self.tone)
        return f"{self.text}?" if is_marked else self.text

    @property
    def tick(self) -> str:
        return {True: "\N{CHECK MARK}", False: "\N{BALLOT X}", None: ""}[self.holds]

    @property
    def full_text(self) -> str:
        """For where nothing can be struck or raised."""
        change = f"{self.struck} \N{RIGHTWARDS ARROW} " if self.struck else ""
        return f"{change}{self.label} {self.tick}".strip()

    @property
    def order(self) -> float | None:
        """Its number, or the one that its text starts with, as a range or a change does."""
        if self.number is not None or not (found := _LEADING_NUMBER.match(self.text)):
            return self.number
        size = float(found[2].replace(",", ""))
        return size if found[1] in ("", "+") else -size


def number(value: float | None, spec: str = ",.0f", **style: Any) -> Cell:
    if value is None:
        return Cell(MISSING)
    return replace(Cell(number_text(value, spec), value, spec), **style)


def figure(finding: Finding, **style: Any) -> Cell:
    """Its estimate, with the interval."""
    if not finding.known:
        return Cell(MISSING)
    interval = finding.estimate.low, finding.estimate.high
    return number(finding.value, finding.measure.format, interval=interval, holds=finding.holds, **style)


@dataclass(frozen=True)
class Column:
    label: str
    group: str = ""  # a heading over neighbouring columns
    hint: str = ""

    @property
    def full_label(self) -> str:
        """For a table with one row of headings, such as "2 players" or "Round 3"."""
        if not self.label.isdecimal():
            return ": ".join(filter(None, (self.group, self.label)))
        if found := _BY_PLAYERS.search(self.group):
            return ", ".join(filter(None, (self.group[: found.start()], counted(int(self.label), "player"))))
        return f"{self.group} {self.label}".strip()


@dataclass(frozen=True, eq=False)
class Grid:
    """A table. Its first column names the rows. Each grid that a report shows is a sheet of its workbook."""

    title: str  # names the sheet and the figure; the claim above it is the template's
    columns: Sequence[Column | str]
    rows: Sequence[Sequence[Cell | Link | str]]
    sortable: bool = False
    first_rows: int = 0  # if set, a printed summary and a picture show only so many

    @cached_property
    def head(self) -> list[Column]:
        return [Column(one) if isinstance(one, str) else one for one in self.columns]

    @cached_property
    def body(self) -> list[list[Cell]]:
        return [[_as_cell(one) for one in row] for row in self.rows]

    @property
    def has_colour(self) -> bool:
        return any(cell.tone or cell.shade is not None for row in self.body for cell in row)

    def glimpse(self, first_rows: int) -> "Grid":
        """Without its columns of small print, for where there is little room."""
        kept = [
            index
            for index, column in enumerate(self.head)
            if index == 0
            or column.group
            or any(row[index].text and not row[index].is_minor for row in self.body)
        ]
        rows = [[row[index] for index in kept] for row in self.body]
        return Grid(self.title, [self.head[index] for index in kept], rows, first_rows=first_rows)

    @cached_property
    def groups(self) -> list[tuple[str, list[Column]]]:
        """The headings in two rows. Player counts alone need only one."""
        head = [Column(one.full_label, hint=one.hint) if one.group == PLAYERS else one for one in self.head]
        return [(group, list(columns)) for group, columns in groupby(head, key=lambda one: one.group)]

    @cached_property
    def alignments(self) -> list[Alignment]:
        return [self._alignment(index) for index in range(len(self.head))]

    def _alignment(self, index: int) -> Alignment:
        cells = [row[index] for row in self.body if row[index].text not in ("", MISSING)]
        if index == 0 or any(cell.bar is not None for cell in cells):
            return "left"
        is_filled = any(cell.shade is not None or (cell.tone and not cell.is_badge) for cell in cells)
        numbers = sum(cell.number is not None for cell in cells)
        if is_filled or self.head[index].group or not cells or 0 < numbers < len(cells):
            return "centre"
        return "right" if numbers else "left"


def _as_cell(value: Cell | Link | str) -> Cell:
    if isinstance(value, Link):
        return Cell(value.text, link=value.to)
    return Cell(value) if isinstance(value, str) else value


def player_columns(counts: Iterable[int], group: str = PLAYERS) -> list[Column]:
    return [Column(str(count), group) for count in counts]


def by_players(
    title: str, rows: Mapping[Any, Iterable[Finding]], counts: Sequence[int], first: str = ""
) -> Grid:
    """A row for each label, which may be a link, and a column for each player count."""
    cells = {label: {one.players: figure(one) for one in found} for label, found in rows.items()}
    body = [[label, *(row.get(count, Cell(MISSING)) for count in counts)] for label, row in cells.items()]
    return Grid(title, [first, *player_columns(counts)], body)


@dataclass(frozen=True, eq=False)
class Chart:
    """Lines with their bands. The names and the axes' labels must be short."""

    title: str
    lines: Mapping[str, Mapping[float, Estimate]]
    x_label: str
    y_label: str
    format: str = ",.0f"
    x_format: str = ",g"
    levels: Mapping[str, float] = field(default_factory=dict)  # labelled lines across
    marks: Mapping[str, float] = field(default_factory=dict)  # and upright ones


@dataclass(frozen=True, eq=False)
class Tabs:
    """Alternatives, of which a page shows one at a time. The summary's print and Markdown have `first`."""

    parts: Mapping[str, Grid | Chart]
    first: str | None = None  # the label that is open; by default the first

    @property
    def open_label(self) -> str:
        return next((label for label in self.parts if label == self.first), next(iter(self.parts)))


Exhibit = Grid | Chart | Tabs


def open_part(exhibit: Exhibit) -> Grid | Chart:
    return exhibit.parts[exhibit.open_label] if isinstance(exhibit, Tabs) else exhibit


@dataclass(frozen=True)
class Replay:
    id: str
    title: str
    steps: Sequence[Step]
    seats: Sequence[str] = ()  # who plays each seat, such as a policy's name
    studied_seat: int | None = None
    # For the page of `portsim replay`:
    about: str = ""  # its review, or a doubt about it
    key_step: int | None = None  # the index of the step to open at


def step_link(replay: Replay, step: int) -> str:
    """Steps count from 1, as in the table of moves."""
    return f"{replay.id}/{step}"


@dataclass(frozen=True, eq=False)
class Page:
    """One card's page, from a further template of the study."""

    id: str
    title: str
    template: str
    values: Mapping[str, Any]


@dataclass(frozen=True, eq=False, kw_only=True)
class Answer:
    """Base of what a question's file returns, if it adds more to the report than its block shows."""

    pages: Sequence[Page] = ()
    replays: Sequence[Replay] = ()
    sheets: Sequence[Grid] = ()  # only in the workbook
