"""A report as Markdown files, with its figures, cards' pages and replays beside them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby
from urllib.parse import quote

from analysis.report.exhibits import Cell, Chart, Exhibit, Grid, Replay, Tabs, open_part
from analysis.report.page import figure_file
from analysis.report.replays import seat_names, stand_in_marker, stand_in_note
from analysis.report.text import COLOURED, Text, escaped
from analysis.report.writing import Report

PICTURE = "figures/picture.svg"  # the index's
LONGEST_NAME = 60


def markdown_files(report: Report) -> dict[str, str]:
    """Each file's text by its path within the study folder."""
    figures: dict[Grid | Chart, str] = {}
    summary = _Summary(report, figures, evidence="report.md")
    full = _Markdown(report, figures, evidence="")
    card = _Markdown(report, figures, evidence="../report.md", root="../")
    sections = (f'<a id="{name}"></a>\n\n{full(report.blocks[name])}' for name in report.sections)
    limits = ["## Limits", full(report.blocks["limits"]), escaped(report.played), _fenced(report.command)]
    files = {
        "summary.md": document([*summary.opening(), "[Read the evidence](report.md)"]),
        "report.md": document([*full.opening(), *sections, *limits]),
    }
    for page, text in report.page_texts.items():
        files[f"cards/{page.id}.md"] = document([card(text), "[Back to the report](../report.md)"])
    files |= {f"replays/{replay.id}.md": document(_replay(replay)) for replay in report.replays}
    return files | {name: figure_file(part) for part, name in figures.items()}


def document(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"


class _Markdown:
    """Writes the texts of one sort of file. It adds the figures that they show to `figures`."""

    can: tuple[str, ...] = ()

    def __init__(
        self, report: Report, figures: dict[Grid | Chart, str], evidence: str, root: str = ""
    ) -> None:
        """`evidence` is the way to the file that has the sections, and `root` that to the study folder."""
        self._report, self._figures, self._root = report, figures, root
        self._addresses = {name: f"{evidence}#{name}" for name in (*report.sections, "limits")}
        self._addresses |= {page.id: f"{root}cards/{quote(page.id)}.md" for page in report.pages}
        self._addresses |= {replay.id: f"{root}replays/{quote(replay.id)}.md" for replay in report.replays}

    def __call__(self, text: Text) -> str:
        return text.markdown(self._show, self._address, self.can)

    def opening(self) -> list[str]:
        report = self._report
        return [
            f"# {escaped(report.title)}",
            self(report.blocks["claim"]),
            self(report.blocks["summary"]),
            f"> {escaped(report.tick_key)}" if report.tick_key else "",
        ]

    def _address(self, to: str) -> str:
        return self._addresses.get(to.partition("/")[0], "")

    def _show(self, exhibit: Exhibit) -> str:
        if isinstance(exhibit, Tabs):
            return "\n\n".join(self._tab(label, part) for label, part in exhibit.parts.items())
        return self._figure(exhibit) if isinstance(exhibit, Chart) else self._grid(exhibit)

    def _tab(self, label: str, part: Grid | Chart) -> str:
        return f"**{escaped(label)}**\n\n{self._show(part)}"

    def _figure(self, part: Grid | Chart) -> str:
        if part not in self._figures:
            stem = re.sub(r"[^a-z0-9]+", "-", part.title.lower())[:LONGEST_NAME].strip("-") or "figure"
            names = (f"figures/{stem}{f'-{number}' if number > 1 else ''}.svg" for number in count(1))
            self._figures[part] = next(
                name for name in names if name not in (PICTURE, *self._figures.values())
            )
        return f"![{escaped(part.title)}]({self._root}{self._figures[part]})"

    def _grid(self, grid: Grid) -> str:
        labels = [escaped(column.full_label) for column in grid.head]
        rows = [[self._cell(cell) for cell in row] for row in grid.body]
        is_numeric = [
            index > 0 and any(row[index].number is not None for row in grid.body)
            for index in range(len(labels))
        ]
        return _table(labels, is_numeric, rows)

    def _cell(self, cell: Cell) -> str:
        text = escaped(cell.label)
        if address := self._address(cell.link):
            text = f"[{text}]({address})"
        # A word tells its verdict without the colour, but a figure does not.
        if cell.tone not in ("", "plain") and cell.order is not None:
            text = f"**{text}**"
        struck = f"~~{escaped(cell.struck)}~~" if cell.struck else ""
        return " ".join(filter(None, (struck, text, cell.tick)))


class _Summary(_Markdown):
    """It has only the open tab, and a coloured table as a figure."""

    can = (COLOURED,)

    def _show(self, exhibit: Exhibit) -> str:
        if isinstance(exhibit, Tabs):
            return self._tab(exhibit.open_label, open_part(exhibit))
        if isinstance(exhibit, Grid) and exhibit.has_colour:
            return self._figure(exhibit)
        return super()._show(exhibit)


def _fenced(command: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", command))])
    return f"{fence}sh\n{command}\n{fence}"


def _table(header: Sequence[str], right_aligned: Sequence[bool], rows: Sequence[Sequence[str]]) -> str:
    rule = ["--:" if right else "---" for right in right_aligned]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _replay(replay: Replay) -> Iterator[str]:
    seats, marked = seat_names(replay), stand_in_marker(replay.steps)
    yield f"# {escaped(replay.title)}"
    yield stand_in_note(replay.steps)
    yield "\n".join(
        f"- {name}: {escaped(policy)}{' (the studied player)' if seat == replay.studied_seat else ''}"
        for seat, (name, policy) in enumerate(zip(seats, replay.seats, strict=False))
    )
    for number, moves in groupby(enumerate(replay.steps), key=lambda move: move[1].round):
        rows = [
            [
                str(index + 1),
                seats[step.seat] if step.seat >= 0 else "",
                escaped(marked(f"{step.text} Why: {step.reason}" if step.reason else step.text)),
                ", ".join(map(str, step.scores)),
            ]
            for index, step in moves
        ]
        yield f"## Round {number}"
        yield _table(["Move", "Who", "What happens", "Scores"], [True, False, False, True], rows)
    yield from (escaped(step.ending) for step in replay.steps)
    yield "[Back to the report](../report.md)"
