"""Progress on stderr, with the time left: a bar on a terminal, and a line now and then in a log.

A program that runs a command, as the workbench does, can name a file for the progress in PORTSIM_PROGRESS.
"""

import json
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta
from pathlib import Path

from analysis.cli.interrupts import stop_when_input_ends
from sim.storage.folders import write_atomically

LOG_SECONDS, FILE_SECONDS = 15.0, 0.25
PROGRESS_FILE = "PORTSIM_PROGRESS"

Report = Callable[[int, int], None]  # (done, total); the total may change
Bar = Callable[[str, str], AbstractContextManager[Report]]  # (title, unit)


class _Pace:
    """Counts from the first report, so that neither compilation nor resumed work skews the estimate."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._start: tuple[float, int] | None = None

    def seconds_left(self, done: int, total: int) -> float | None:
        now = time.monotonic()
        if self._start is None or not 0 < self._start[1] <= done:
            self._start = (now, done)
        started, done_before = self._start
        return (total - done) * (now - started) / (done - done_before) if done_before < done < total else None

    def describe(self, done: int, total: int) -> str:
        text, left = f"{done:,} of {total:,} {self._unit}", self.seconds_left(done, total)
        return text if left is None else f"{text}, {timedelta(seconds=round(left))} left"


@contextmanager
def progress_bar(title: str, unit: str = "games") -> Iterator[Report]:
    with progress_bars() as bar, bar(title, unit) as report:
        yield report


@contextmanager
def progress_bars() -> Iterator[Bar]:
    """For work that goes on side by side. Any thread may open a bar."""
    if PROGRESS_FILE in os.environ:
        yield _file
        return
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


@contextmanager
def watched() -> Iterator[None]:
    """The progress file tells of steps such as compiling too, and the command ends with its input."""
    if PROGRESS_FILE not in os.environ:
        yield
        return

    def tell_step(record: logging.LogRecord) -> bool:
        if record.levelno == logging.INFO:
            _write(getattr(record, "seconds", None), step=record.getMessage())
        return True

    stop_when_input_ends()
    logging.getLogger("portsim").addFilter(tell_step)
    try:
        yield
    finally:
        logging.getLogger("portsim").removeFilter(tell_step)


@contextmanager
def _file(title: str, unit: str) -> Iterator[Report]:
    last_write, pace = 0.0, _Pace(unit)

    def report(done: int, total: int) -> None:
        nonlocal last_write
        left = pace.seconds_left(done, total)
        if time.monotonic() - last_write >= FILE_SECONDS:
            last_write = time.monotonic()
            _write(left, done=done, total=total)

    yield report


def _write(seconds_left: float | None, **progress: object) -> None:
    ends = None if seconds_left is None else time.time() + seconds_left
    content = json.dumps({"format": 1, "ends": ends, **progress})
    write_atomically(Path(os.environ[PROGRESS_FILE]), content, sync=False)
