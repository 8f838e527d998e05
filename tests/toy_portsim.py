"""portsim with the toy game, in a process of its own: `python -m tests.toy_portsim run toy ...`."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from sim import games
from sim.play import runner

ROOT = Path(__file__).parent.parent
TOY_CONFIGS = ROOT / "tests" / "toy_configs"


def start(*arguments, **popen):
    command = [sys.executable, "-m", "tests.toy_portsim", *map(str, arguments)]
    return subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen
    )


@contextmanager
def stalling_after(game, *arguments):
    """The command, with a batch that never ends from that game on, so that a test can stop it halfway."""
    process = start(
        *arguments,
        env=os.environ | {"STALL_FROM_GAME": str(game)},
        # A shell has its background jobs ignore Ctrl-C, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def dask_setup(worker=None):
    """Registers the game for the rest of the process. A worker started with `--preload` calls it."""
    games.GAMES["toy"] = "tests.toy_game"
    games.configs_folder = lambda: TOY_CONFIGS


def _play_or_stall(batch, play=runner.play):
    if batch.first_game >= float(os.environ.get("STALL_FROM_GAME", "inf")):
        time.sleep(3600)
    return play(batch)


if __name__ == "__main__":
    from analysis.cli import main

    dask_setup()
    runner.play = _play_or_stall
    raise SystemExit(main())
