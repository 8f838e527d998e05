"""Progress on stderr, with the time left: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

LOG_SECONDS = 15.0

Report = Callable[[int, int], None]  # (done, total); the total may change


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
    show = _bar if sys.stderr.isatty() else _log
    with show(title, _Pace(unit)) as report:
        yield report


@contextmanager
def _bar(title: str, pace: _Pace) -> Iterator[Report]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[pace]}"))
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(title, total=None, pace="")
        yield lambda done, total: bar.update(
            task, completed=done, total=total, pace=pace.describe(done, total)
        )


@contextmanager
def _log(title: str, pace: _Pace) -> Iterator[Report]:
    last_line = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal last_line
        text = pace.describe(done, total)
        if time.monotonic() - last_line >= LOG_SECONDS:
            last_line = time.monotonic()
            print(f"{title}: {text}", file=sys.stderr, flush=True)

    yield report
