"""Lines for a terminal of any width, and what is typed there."""

import io
import select
import shutil
import signal
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence

import typer

from sim.wording import printable

NARROWEST, WIDEST = 40, 120
TITLE_WIDTH = 13
GAP = 3
POLL_SECONDS = 0.2


class Screen:
    def __init__(self, marked: Callable[[str], str]) -> None:
        self._marked = marked
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    @property
    def _width(self) -> int:
        return min(max(shutil.get_terminal_size().columns, NARROWEST), WIDEST) - 1

    def say(self, text: str = "", lead: str = "", hanging: int = 0, bold: bool = False) -> None:
        """`lead` opens the first line, and later ones are indented `hanging` beyond it."""
        wrapped = textwrap.fill(
            self._shown(text),
            self._width,
            initial_indent=lead,
            subsequent_indent=" " * (len(lead) + hanging),
            break_on_hyphens=False,
        )
        typer.secho(wrapped, bold=bold or None)

    def area(self, title: str, lines: Iterable[str]) -> None:
        for line in filter(None, lines):
            self.say(line, title.ljust(TITLE_WIDTH), hanging=2)
            title = ""

    def numbered(self, entries: Sequence[tuple[str, str]]) -> None:
        """Each with its label, side by side where they are short."""
        cells = [f"{label} {self._shown(text)}" for label, text in entries]
        width = max(map(len, cells)) + GAP
        across = (self._width + GAP) // width
        if across < 2:
            for label, text in entries:
                self.say(text, f"{label} ", hanging=2)
            return
        rows = -(-len(cells) // across)
        for row in range(rows):
            typer.echo("".join(cell.ljust(width) for cell in cells[row::rows]).rstrip())

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of input."""
        if sys.stdin is None:
            raise EOFError
        typer.echo(self._shown(prompt), nl=False)
        if sys.platform != "win32":
            _wait_for_a_line()
        typed = input()
        if not sys.stdin.isatty():  # nothing has echoed it
            typer.echo(printable(typed))
        return typed.strip()

    def clear(self) -> None:
        if sys.stdout.isatty():
            typer.echo("\x1b[H\x1b[2J\x1b[3J", nl=False)  # the last clears what has scrolled away

    def _shown(self, text: str) -> str:
        return printable(self._marked(text))


def _wait_for_a_line() -> None:
    """Without this, a Ctrl-C that comes just before `input` begins to read would wait for Enter."""
    signal.siginterrupt(signal.SIGINT, True)  # and so would any, as polars has reads restarted
    while sys.stdin.isatty() and not select.select([sys.stdin], [], [], POLL_SECONDS)[0]:
        pass
