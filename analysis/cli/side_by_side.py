"""Plays studies two at a time, so that one's games fill the cores while the other is judged and drawn."""

import gc
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from analysis.cli.progress import progress_bars
from analysis.lab.settings import Settings
from analysis.report.writing import Report
from analysis.studies.catalogue import checked, write_study
from sim.play.runner import Runner
from sim.storage.folders import Replace

AT_ONCE = 2
SWITCH_SECONDS = 0.0005


@dataclass(frozen=True)
class Job:
    study: str
    settings: Settings
    folder: Path


class _CalledOffError(Exception):
    """Another study has failed, or Ctrl-C was pressed."""


def write_studies(
    jobs: Sequence[Job],
    runner: Runner,
    at_once: int,
    replace: Replace,
    on_start: Callable[[], object],
    on_end: Callable[[Job, Future[Report]], None],
) -> None:
    """Each starts as soon as its game is compiled, but none if any has bad input.

    `on_start` is called once the input is checked, and `on_end` after each study, both on this thread.
    If `on_end` raises, the other studies stop, and can be resumed.
    """
    games = list(dict.fromkeys(job.settings.rulebook.game for job in jobs))
    called_off = threading.Event()

    def go_on() -> None:
        if called_off.is_set():
            raise _CalledOffError

    def write(job: Job) -> Report:
        if compiler := compilers.get(job.settings.rulebook.game):
            compiler.wait()
        go_on()
        with bar(f"{job.settings.title}, {job.study}", "planned games") as show:

            def progress(done: int, total: int) -> None:
                go_on()
                show(done, total)

            return write_study(job.study, job.settings, job.folder, runner, progress, replace=replace)

    with (
        _switching_often(),
        ThreadPoolExecutor(at_once, thread_name_prefix="portsim-study") as pool,
        compiling(games if len(games) > 1 else ()) as compilers,
        progress_bars() as bar,
    ):
        for job in jobs:
            checked(job.study, job.settings)
        on_start()
        try:
            running = {pool.submit(write, job): job for job in jobs}
            while running:
                # Once polars is imported, Ctrl-C no longer breaks a wait that has no timeout.
                if ended := next(iter(wait(running, 0.1, FIRST_COMPLETED).done), None):
                    on_end(running.pop(ended), ended)
                    del ended
                    gc.collect()  # a report holds all its study's sums, in cycles
        finally:
            called_off.set()


@contextmanager
def _switching_often() -> Iterator[None]:
    """A batch takes the GIL back dozens of times, and would wait 5 ms each time for a thread that draws."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


@contextmanager
def compiling(games: Sequence[str]) -> Iterator[Mapping[str, "subprocess.Popen[bytes]"]]:
    """A process for each game, as the compiler uses one core. A failure shows when the game is played."""
    if games:
        print("Compiling the games, unless that is done already. It takes a minute or two.", file=sys.stderr)
    # -P keeps a sim.py in the user's folder from being imported.
    command = [sys.executable, "-P", "-c", "import sim, sys; sim.simulate(sys.argv[1], 2, 1)"]
    with ExitStack() as running:
        compilers = {}
        for game in games:
            compilers[game] = running.enter_context(
                subprocess.Popen([*command, game], stderr=subprocess.DEVNULL)
            )
            running.callback(compilers[game].terminate)
        yield compilers
