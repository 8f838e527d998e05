"""The summary and the report as Markdown, with figures and replays beside them, and no folded section."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from analysis.report.anchors import Anchors
from analysis.report.cells import Cell, numeric_columns, rows_of
from analysis.report.document import (
    Block,
    Bullets,
    Code,
    DataTable,
    Figure,
    Link,
    Note,
    Paragraph,
    Replay,
    Report,
    Section,
    Span,
    Strong,
    Text,
    spans_of,
)
from analysis.report.replays import seat_names, stand_in_marker, stand_in_note

ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
MARKUP = re.compile(r"[&<>\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])")
LIST_OR_RULE = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+](?: |$)|--))")


def escaped(text: str) -> str:
    return MARKUP.sub(lambda found: ENTITIES.get(found[0], "\\" + found[0]), re.sub(r"\s+", " ", text))


def as_line(markdown: str) -> str:
    """Keeps text at the start of a line from turning into a list or a rule."""
    return LIST_OR_RULE.sub(r"\1\\", markdown.strip())


def document(paragraphs: Iterator[str]) -> str:
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph) + "\n"


def markdown_files(report: Report) -> dict[str, str]:
    """Each file's text by its path within the study folder."""
    anchors, unfolded = Anchors(report), list(_unfolded(report.sections))
    figures = [block for block in (report.figure, *unfolded) if isinstance(block, Figure)]
    sections = [block for block in report.blocks() if isinstance(block, Section)]
    left_out = {anchors.of(section) for section in sections if not any(section is one for one in unfolded)}
    return {
        **{anchors.file_of(figure): figure.svg + "\n" for figure in figures},
        **{f"replays/{anchors.of(replay)}.md": document(_replay(replay)) for replay in report.replays},
        "report.md": document(_Writer(anchors, left_out).report(report)),
        "summary.md": document(_Writer(anchors, left_out, evidence="report.md").summary(report)),
    }


def _unfolded(blocks: Sequence[Block]) -> Iterator[Block]:
    """A section that holds only folded ones is left out with them."""
    for block in blocks:
        if not isinstance(block, Section):
            yield block
        elif not block.folded and (inner := list(_unfolded(block.blocks))):
            yield from (block, *inner)


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _grid(header: Sequence[str], right_aligned: Sequence[bool], rows: Sequence[Sequence[str]]) -> str:
    rule = ["--:" if right else "---" for right in right_aligned]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _replay(replay: Replay) -> Iterator[str]:
    seats, marked = seat_names(replay), stand_in_marker(replay.steps)
    yield f"# {escaped(replay.title)}"
    yield as_line(escaped(replay.about))
    yield stand_in_note(replay.steps)
    yield "\n".join(
        f"- {name}: {escaped(policy)}{' (the studied seat)' if seat == replay.studied_seat else ''}"
        for seat, (name, policy) in enumerate(zip(seats, replay.seats, strict=False))
    )
    for number, moves in groupby(enumerate(replay.steps), key=lambda move: move[1].round):
        rows = [
            [
                f"**{index + 1} (key move)**" if index == replay.key_step else str(index + 1),
                seats[step.seat] if step.seat >= 0 else "",
                escaped(marked(step.text + f" Why: {step.reason}" * bool(step.reason))),
                ", ".join(map(str, step.scores)),
            ]
            for index, step in moves
        ]
        yield f"## Round {number}"
        yield _grid(["Move", "Who", "What happens", "Scores"], [True, False, False, True], rows)
    yield from (as_line(escaped(step.ending)) for step in replay.steps)
    yield "[Back to the report](../report.md)"


class _Writer:
    def __init__(self, anchors: Anchors, left_out: Collection[str], evidence: str = "") -> None:
        self.anchors = anchors
        self.left_out = left_out  # the anchors of sections; links to them become plain text
        self.evidence = evidence  # the file that has the sections, if it is another

    def summary(self, report: Report) -> Iterator[str]:
        yield f"# {escaped(report.title)}"
        yield self.line(report.subtitle)
        yield from (f"> {self.line(notice)}" for notice in report.notices)
        yield "## Findings"
        yield "\n".join(f"{rank}. {self.line(text)}" for rank, text in enumerate(report.headlines, 1))
        if report.figure:
            yield from self.block(report.figure, level=2)
        yield self.line(report.caveat)
        if self.evidence:
            yield f"[Read the evidence]({self.evidence})"

    def report(self, report: Report) -> Iterator[str]:
        yield from self.summary(report)
        for section in report.sections:
            yield from self.block(section, level=2)
        if report.replays:
            yield "## Replays"
            yield self.bullets([[Link(game.title, game.id), " ", game.about] for game in report.replays])
        yield "## Limits"
        yield self.bullets(report.limits)
        yield "## Reproduce"
        if self.left_out:
            yield "This command also writes `report.html`, which has further details in folded sections."
        fence = _fence(report.command, least=3)
        yield f"{fence}sh\n{report.command}\n{fence}"

    def block(self, block: Block, level: int) -> Iterator[str]:
        match block:
            case Paragraph():
                yield self.line(block.text)
            case Note():
                yield f"> {self.line(block.text)}"
            case Bullets():
                yield self.bullets(block.items)
            case Figure():
                yield self.line(Strong(block.title))
                yield f"![{escaped(block.title)}]({self.anchors.file_of(block)})"
                yield self.line(block.caption)
            case DataTable():
                yield from self.table(block)
            case Section() if self.anchors.of(block) not in self.left_out:
                tags = f" ({', '.join(block.tags)})" if block.tags else ""
                yield f'<a id="{self.anchors.of(block)}"></a>'
                yield f"{'#' * min(level, 6)} {escaped(block.title + tags)}"
                for inner in block.blocks:
                    yield from self.block(inner, level + 1)

    def table(self, table: DataTable) -> Iterator[str]:
        yield self.line(Strong(table.title))
        yield _grid(
            [escaped(column.label) for column in table.columns],
            numeric_columns(table),
            [[self.cell(cell) for cell in row] for row in rows_of(table)],
        )
        yield self.line(table.caption)
        yield self.bullets([[Strong(c.label), ": ", c.about] for c in table.columns if c.about])

    def cell(self, cell: Cell) -> str:
        text = self.span(Link(cell.text, cell.link or ""))
        return f"{text} ({cell.interval})" if cell.interval else text

    def bullets(self, items: Sequence[Text]) -> str:
        return "\n".join(f"- {self.line(item)}" for item in items)

    def line(self, text: Text) -> str:
        line = ""
        for markdown in map(self.span, spans_of(text)):
            # An exclamation mark would turn the link after it into an image.
            line = (line[:-1] + "\\!" if line.endswith("!") and markdown.startswith("[") else line) + markdown
        return as_line(line)

    def span(self, span: Span) -> str:
        if isinstance(span, str):
            return escaped(span)
        if isinstance(span, Code):
            code, fence = " ".join(span.text.split()), _fence(span.text, least=1)
            return f"{fence} {code} {fence}" if "`" in code else f"`{code}`"
        if isinstance(span, Strong):
            return re.sub(r"\S(.*\S)?", r"**\g<0>**", escaped(span.text))
        anchor = self.anchors.find(span.to)
        if anchor is None or anchor in self.left_out:
            return escaped(span.text)
        target = f"replays/{anchor}.md" if anchor in self.anchors.replays else f"{self.evidence}#{anchor}"
        return f"[{escaped(span.text)}]({target})"
