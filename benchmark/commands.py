"""Whole commands, each in a process of its own, as a user meets them."""

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import polars as pl

from benchmark.measuring import SUBJECTS, Subject, at_most, number, show, show_targets
from sim import simulate

HELP_SECONDS, WARM_SECONDS, COLD_SECONDS = 0.3, 3, 60
MEMORY_GROWTH, MEGABYTES = 1.2, 1000
TARGET_ERRORS = {"le-havre": 2.0, "harbour": 0.25}  # in final score
# Each command ends with the flag for its size. The quick depth takes the first two sizes.
RUN = ("run", "--games")
SIZES = {
    RUN: (10**5, 10**6, 10**7),
    ("run", "--record", "--games"): (10**5, 10**6),
    ("study", "pacing", "--deals"): (10**5, 10**6),
}

# A child's peak memory starts at its parent's, so a small process in between does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def _portsim(*arguments: str, **environment: str) -> Cost:
    command = [sys.executable, "-c", _MEASURE, sys.executable, "-m", "analysis.cli", *arguments]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"portsim {' '.join(arguments)} failed:\n{done.stderr}")
    seconds, peak = map(float, done.stdout.split())
    return Cost(seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def _sized(subject: Subject, command: Sequence[str], size: int, **environment: str) -> Cost:
    *words, size_flag = command
    with TemporaryDirectory() as folder:
        return _portsim(*words, *subject.arguments(), f"{size_flag}={size}", f"--out={folder}", **environment)


def start(full: bool) -> None:
    repeats = 9 if full else 3
    helped = median(_portsim("--help").seconds for _ in range(repeats))
    rows = [["portsim --help", *at_most(helped, HELP_SECONDS)]]
    for subject in SUBJECTS:
        with TemporaryDirectory() as cache:
            cold, *warm = (_sized(subject, RUN, 100, PORTSIM_CACHE=cache).seconds for _ in range(1 + repeats))
        rows.append([f"{subject.title}, 100 games, cold", *at_most(cold, COLD_SECONDS)])
        rows.append([f"{subject.title}, 100 games, warm", *at_most(median(warm), WARM_SECONDS)])
    show_targets(
        rows, f"Seconds by the wall clock, the median of {repeats}. Cold is one start with an empty cache."
    )


def memory(full: bool) -> None:
    rows, targets = [], []
    for subject in SUBJECTS if full else SUBJECTS[-1:]:
        simulate(subject.game, 2, 1)  # compiling takes more memory than playing
        for command, sizes in SIZES.items():
            costs = {size: _sized(subject, command, size) for size in sizes[: None if full else 2]}
            name = f"{subject.title}, {' '.join(command[:-1])}"
            for size, cost in costs.items():
                figures = cost.seconds, size / cost.seconds, cost.megabytes
                rows.append([name, f"{size:,}", *map(number, figures)])
            for fewer, more in pairwise(costs):
                growth = at_most(costs[more].megabytes / costs[fewer].megabytes, MEMORY_GROWTH)
                targets.append([f"{name}, memory of {more:,} over {fewer:,}", *growth])
            peak = max(cost.megabytes for cost in costs.values())
            targets.append([f"{name}, peak MB", *at_most(peak, MEGABYTES)])
    show(
        ["Command", "Games or deals", "Seconds", "A second", "Peak MB"],
        rows,
        "Each command on every core, by the wall clock, from its start until all its files are written.",
    )
    show_targets(targets)


def report(full: bool) -> None:
    rows = []
    for subject in SUBJECTS:
        simulate(subject.game, 2, 1)
        error = TARGET_ERRORS[subject.game] / (2 if full else 1)
        with TemporaryDirectory() as folder:
            cost = _portsim(
                "study", "buildings", *subject.arguments(), f"--target-error={error}", f"--out={folder}"
            )
            worths = pl.read_csv(Path(folder, "findings.csv"), infer_schema_length=None).filter(
                measure="worth"
            )
        widest = worths.select((pl.col("high") - pl.col("low")).max() / 2).item()
        rows.append(
            [subject.title, str(len(worths)), f"± {error:g}", f"± {widest:.2f}", number(cost.seconds)]
        )
    show(
        ["Game", "Cards", "Asked for", "Widest", "Seconds"],
        rows,
        "`portsim study buildings --players 4 --target-error` on every core, until the report is written.\n"
        "The margins are the 95% intervals of a card's worth, in final score.",
    )
