"""What a report says, apart from how any format shows it. Every string is plain text, never markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import polars as pl

from sim.contract import Step

FINDINGS_COLUMNS = ("subject", "players", "measure", "estimate", "low", "high", "deals", "verdict")

# The verdicts that have a colour and a shape of their own. Any other is shown as neutral.
TONES = {
    "too strong": "strong",
    "overpowered": "strong",
    "too weak": "weak",
    "weak": "weak",
    "fair": "fair",
    "too close to call": "unsure",
}


def tone_of(verdict: object) -> str:
    return TONES.get(str(verdict), "neutral")


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Link:
    text: str
    to: str  # the id of a section or of a replay; the limits have the id "limits"


Span = str | Strong | Code | Link
Text = Span | Sequence[Span]  # spans are joined with nothing between them


def spans_of(text: Text) -> Sequence[Span]:
    return [text] if isinstance(text, Span) else text


def plain(text: Text) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in spans_of(text))


def words_in(*texts: Text) -> int:
    return sum(len(plain(text).split()) for text in texts)


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Note:
    """A paragraph set apart, for what a reader could otherwise misread."""

    text: Text


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    format: str = ""  # a Python format for numbers, such as "+.1f", ".0%" or ",d"
    interval: tuple[str, str] | None = None  # the keys of its low and high ends
    link: str | None = None  # the key of a column of section or replay ids
    about: str = ""  # explained under the table


@dataclass(frozen=True, eq=False)
class DataTable:
    """Sortable in the page, and a sheet of the workbook. A column keyed `verdict` is shown as badges."""

    title: str
    frame: pl.DataFrame
    columns: Sequence[Column]
    caption: Text = ""
    sheet: bool = True  # False keeps a small table, such as one card's, out of the workbook


@dataclass(frozen=True)
class Figure:
    """Made by the functions of `analysis.report.figures`."""

    title: str
    svg: str
    narrow: str  # the same, drawn for a phone
    caption: Text = ""
    pages: Sequence[str] = ()  # `svg` in parts, if it is too tall for a sheet of paper


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence["Block"]
    id: str = ""  # what links call it
    folded: bool = False  # closed until it is clicked or linked to: a card, or a method
    tags: Sequence[str] = ()  # badges beside the title, such as a verdict or "stand-in"


Block = Paragraph | Note | Bullets | DataTable | Figure | Section


@dataclass(frozen=True)
class Replay:
    id: str
    title: str
    steps: Sequence[Step]
    seats: Sequence[str] = ()  # who plays each seat, such as a policy's name
    about: str = ""  # why this game was picked, and its seed
    studied_seat: int | None = None
    key_step: int | None = None  # the index of the step to open at


@dataclass(frozen=True, eq=False, kw_only=True)
class Report:
    title: str
    subtitle: str = ""  # one line on what was played
    notices: Sequence[Text] = ()  # shown above everything else, such as the stand-ins
    headlines: Sequence[Text]  # the summary's findings, gravest first, a sentence or two each
    figure: Figure | None = None  # the summary's
    caveat: Text = ""  # the summary's one line on the limits
    sections: Sequence[Section]  # the evidence
    sheets: Sequence[DataTable] = ()  # tables that only the workbook has
    replays: Sequence[Replay] = ()
    limits: Sequence[Text]
    command: str  # reproduces the report
    findings: pl.DataFrame = field(repr=False)  # findings.csv: FINDINGS_COLUMNS and any others

    def blocks(self) -> Iterator[Block]:
        return _walk(self.sections)

    def workbook_tables(self) -> list[DataTable]:
        shown = [block for block in self.blocks() if isinstance(block, DataTable) and block.sheet]
        return [*shown, *self.sheets]

    def tables(self) -> dict[str, pl.DataFrame]:
        """The workbook's tables by title. Each has `to_pandas()`."""
        return {table.title: table.frame for table in self.workbook_tables()}


def _walk(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from _walk(block.blocks)
