"""A report as Markdown files, with its figures, cards' pages and replays beside them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from analysis.report.charts import chart_svg
from analysis.report.exhibits import Cell, Chart, Exhibit, Grid, Replay, Tabs
from analysis.report.replays import seat_names, stand_in_marker, stand_in_note
from analysis.report.writing import Report, Writer, escaped


def markdown_files(report: Report) -> dict[str, str]:
    """Each file's text by its path within the study folder."""
    files: dict[str, str] = {}
    summary, full, card = (
        _Markdown(report, files, *place).writer
        for place in (("report.md", ""), ("", ""), ("../report.md", "../"))
    )
    sections = (f'<a id="{name}"></a>\n\n{full.block(name)}' for name in report.sections)
    files["summary.md"] = document([*_opening(summary), "[Read the evidence](report.md)"])
    files["report.md"] = document(
        [
            *_opening(full),
            *sections,
            "## Limits",
            full.block("limits"),
            escaped(report.played),
            _fenced(report.command),
        ]
    )
    for page in report.pages:
        files[f"cards/{page.id}.md"] = document([card.page(page), "[Back to the report](../report.md)"])
    return files | {f"replays/{replay.id}.md": document(_replay(replay)) for replay in report.replays}


def document(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _opening(writer: Writer) -> list[str]:
    notices = (f"> {escaped(notice)}" for notice in writer.report.notices)
    return [f"# {escaped(writer.report.title)}", writer.block("claim"), writer.block("summary"), *notices]


class _Markdown:
    def __init__(self, report: Report, files: dict[str, str], evidence: str, root: str) -> None:
        """`evidence` is the way to the file that has the sections, and `root` that to the study folder."""
        self._files, self._root = files, root
        self._addresses = {name: f"{evidence}#{name}" for name in report.sections}
        self._addresses |= {page.id: f"{root}cards/{page.id}.md" for page in report.pages}
        self._addresses |= {replay.id: f"{root}replays/{replay.id}.md" for replay in report.replays}
        self.writer = Writer(report, self._show, self._address)

    def _address(self, to: str) -> str:
        return self._addresses.get(to.partition("/")[0], "")

    def _show(self, exhibit: Exhibit) -> str:
        if isinstance(exhibit, Tabs):
            return "\n\n".join(
                f"**{escaped(label)}**\n\n{self._show(part)}" for label, part in exhibit.parts.items()
            )
        if isinstance(exhibit, Chart):
            name = f"figures/{re.sub(r'[^a-z0-9]+', '-', exhibit.title.lower()).strip('-')}.svg"
            self._files[name] = chart_svg(exhibit) + "\n"
            return f"![{escaped(exhibit.title)}]({self._root}{name})"
        return self._grid(exhibit)

    def _grid(self, grid: Grid) -> str:
        body = grid.body
        labels = [escaped(f"{column.group}: {column.label}".strip(": ")) for column in grid.head]
        numeric = [any(row[index].number is not None for row in body) for index in range(len(labels))]
        return _table(labels, numeric, [[self._cell(cell) for cell in row] for row in body])

    def _cell(self, cell: Cell) -> str:
        text = escaped(cell.text + "?" * cell.is_probable)
        text = f"~~{escaped(cell.struck)}~~ {text}" if cell.struck else text
        return f"[{text}]({address})" if (address := self._address(cell.link)) else text


def _fenced(command: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", command))])
    return f"{fence}sh\n{command}\n{fence}"


def _table(header: Sequence[str], right_aligned: Sequence[bool], rows: Sequence[Sequence[str]]) -> str:
    rule = ["--:" if right else "---" for right in right_aligned]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _replay(replay: Replay) -> Iterator[str]:
    seats, marked = seat_names(replay), stand_in_marker(replay.steps)
    yield f"# {escaped(replay.title)}"
    yield escaped(replay.about)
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
        yield _table(["Move", "Who", "What happens", "Scores"], [True, False, False, True], rows)
    yield from (escaped(step.ending) for step in replay.steps)
    yield "[Back to the report](../report.md)"
