"""A report's opening, for the terminal."""

import sys

from rich import box
from rich.console import Console, JustifyMethod
from rich.table import Table
from rich.text import Text

from analysis.report.exhibits import Grid
from analysis.report.writing import Report
from sim.wording import printable

MOST_ROWS = 12
WIDTH_IN_A_FILE = 130
STYLES = {"strong": "red", "weak": "blue", "good": "green"}


def print_opening(report: Report) -> None:
    """Its title, its claim and its first table."""
    console = Console(width=None if sys.stdout.isatty() else WIDTH_IN_A_FILE)
    console.print(_text(report.title, "bold"), soft_wrap=True)
    console.print(_text(report.claim), soft_wrap=True)
    if grid := next((part for part in report.opening if isinstance(part, Grid)), None):
        console.print(_table(grid.glimpse(MOST_ROWS)))


def _text(words: str, style: str = "") -> Text:
    """Without what the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    return Text(
        printable(words).replace("\N{MINUS SIGN}", "-").encode(encoding, "replace").decode(encoding), style
    )


def _table(grid: Grid) -> Table:
    rows, more = grid.body[: grid.first_rows], len(grid.body) - grid.first_rows
    table = Table(
        box=box.SIMPLE_HEAD, caption=f"and {more} more" if more > 0 else None, caption_justify="left"
    )
    for index, (column, side) in enumerate(zip(grid.head, grid.alignments, strict=True)):
        # A long heading is wrapped, and does not widen its column.
        room = max([10, *map(len, column.full_label.split()), *(len(row[index].full_text) for row in rows)])
        justify: JustifyMethod = "left" if side == "left" else "right"
        table.add_column(_text(column.full_label), justify=justify, overflow="fold", max_width=room)
    for row in rows:
        table.add_row(*(_text(cell.full_text, STYLES.get(cell.tone, "")) for cell in row))
    return table
