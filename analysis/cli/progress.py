"""Progress on stderr, with the time left: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta

LOG_SECONDS = 15.0

Report = Callable[[int, int], None]  # (done, total); the total may change
Bar = Callable[[str, str], AbstractContextManager[Report]]  # (title, unit)


class _Pace:
    """Counts from the first report, so that neither compilation nor resumed work skews the estimate."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._start: tuple[float, int] | None = None

    def describe(self, done: int, total: int) -> str:
        now, text = time.monotonic(), f"{done:,} of {total:,} {self._unit}"
        if self._start is None or not 0 < self._start[1] <= done:
            self._start = (now, done)
        started, done_before = self._start
        if done_before < done < total:
            left = (total - done) * (now - started) / (done - done_before)
            text += f", {timedelta(seconds=round(left))} left"
        return text


@contextmanager
def progress_bar(title: str, unit: str = "games") -> Iterator[Report]:
    with progress_bars() as bar, bar(title, unit) as report:
        yield report


@contextmanager
def progress_bars() -> Iterator[Bar]:
    """For work that goes on side by side. Any thread may open a bar."""
    if not sys.stderr.isatty():
        yield _log
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    @contextmanager
    def bar(title: str, unit: str) -> Iterator[Report]:
        task, pace = bars.add_task(title, total=None, pace=""), _Pace(unit)
        yield lambda done, total: bars.update(
            task, completed=done, total=total, pace=pace.describe(done, total)
        )
        bars.remove_task(task)

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[pace]}"))
    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=sys.stdout.isatty()
    ) as bars:
        yield bar


@contextmanager
def _log(title: str, unit: str) -> Iterator[Report]:
    last_line, pace = time.monotonic(), _Pace(unit)

    def report(done: int, total: int) -> None:
        nonlocal last_line
        text = pace.describe(done, total)
        if time.monotonic() - last_line >= LOG_SECONDS:
            last_line = time.monotonic()
            sys.stderr.write(f"{title}: {text}\n")  # at once, as another thread may be writing too

    yield report
