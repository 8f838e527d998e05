"""A report's opening, for the terminal."""

import sys

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analysis.report.exhibits import Cell, Grid
from analysis.report.writing import Report
from sim.wording import printable

MOST_ROWS = 12
WIDTH_IN_A_FILE = 130
STYLES = {"strong": "red", "weak": "blue", "good": "green"}


def print_opening(report: Report) -> None:
    """Its title, its claim, its first table and its notices."""
    console = Console(width=None if sys.stdout.isatty() else WIDTH_IN_A_FILE)
    console.print(_text(report.title, "bold"), soft_wrap=True)
    console.print(_text(report.claim), soft_wrap=True)
    if grid := next((part for part in report.opening if isinstance(part, Grid)), None):
        console.print(_table(grid))
    for notice in report.notices:
        console.print(_text(f"Note: {notice}"), soft_wrap=True)


def _text(words: str, style: str = "") -> Text:
    """Without what the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    return Text(
        printable(words).replace("\N{MINUS SIGN}", "-").encode(encoding, "replace").decode(encoding), style
    )


def _table(grid: Grid) -> Table:
    """A column of small print is left out, to spare the width."""
    more = len(grid.body) - MOST_ROWS
    table = Table(
        box=box.SIMPLE_HEAD, caption=f"and {more} more" if more > 0 else None, caption_justify="left"
    )
    shown = [index for index in range(len(grid.head)) if not _is_small_print(grid, index)]
    for index in shown:
        side = grid.alignments[index]
        label = _text(grid.head[index].full_label)
        widest = max((len(row[index].full_text) for row in grid.body[:MOST_ROWS]), default=0)
        room = max(widest, 10, *map(len, label.plain.split()))
        table.add_column(
            label, justify="left" if side == "left" else "right", overflow="fold", max_width=room
        )
    for row in grid.body[:MOST_ROWS]:
        table.add_row(*(_cell(row[index]) for index in shown))
    return table


def _is_small_print(grid: Grid, index: int) -> bool:
    return index > 0 and not grid.head[index].group and all(row[index].is_minor for row in grid.body)


def _cell(cell: Cell) -> Text:
    return _text(cell.full_text, STYLES.get(cell.tone, ""))
