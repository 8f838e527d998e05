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

from benchmark.measuring import (
    SUBJECTS,
    Subject,
    at_least,
    at_most,
    compiled_only,
    number,
    show,
    show_targets,
)
from sim import simulate
from sim.play.runner import available_cores

HELP_SECONDS, WARM_SECONDS, COLD_SECONDS = 0.3, 3, 60
MEMORY_GROWTH, MEGABYTES = 1.2, 1000
REPORTS_SECONDS, BUSY_SHARE = {"quick": 300, "full": 5400}, 0.85
WHAT_IF_CPU_SECONDS = {20: 25, 16: 15}  # by the Colliery's value: a first edit, and then a second
BALANCE_SECONDS = 60
TARGET_ERRORS = {"le-havre": 2.0, "harbour": 0.25}  # in final score
# Each command ends with the flag for its size. The quick depth takes the first two sizes.
RUN = ("run", "--games")
SIZES = {
    RUN: (10**5, 10**6, 10**7),
    ("run", "--record", "--games"): (10**5, 10**6),
    ("study", "pacing", "--policy=tuned", "--deals"): (10**5, 10**6),
}

# A child's peak memory starts at its parent's, so a small process in between does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def _portsim(*arguments: str, **environment: str) -> Cost:
    command = [sys.executable, "-c", _MEASURE, sys.executable, "-m", "analysis.cli", *arguments]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"portsim {' '.join(arguments)} failed:\n{done.stderr}")
    seconds, cpu_seconds, peak = map(float, done.stdout.split())
    return Cost(seconds, cpu_seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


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


def designing(full: bool) -> None:
    rows = []
    with compiled_only() as cache, TemporaryDirectory() as folder:
        for edit, (value, most) in enumerate(WHAT_IF_CPU_SECONDS.items(), 1):
            variant = Path(folder, f"{edit}.toml")
            variant.write_text(f"buildings.colliery.value = {value}", encoding="utf-8")
            flags = "--players=4", f"--variant={variant}", f"--out={folder}/{edit}"
            cost = _portsim("what-if", "le-havre", *flags, PORTSIM_CACHE=cache)
            rows.append([f"what-if, edit {edit}, seconds", number(cost.seconds), "", ""])
            rows.append([f"what-if, edit {edit}, CPU seconds", *at_most(cost.cpu_seconds, most)])
        cost = _portsim("balance", "le-havre", "cokery", f"--out={folder}/fix.toml", PORTSIM_CACHE=cache)
        rows.append(["balance le-havre cokery, seconds", *at_most(cost.seconds, BALANCE_SECONDS)])
    show_targets(rows, "On every core, with the game compiled. Only the first what-if finds nothing cached.")


def reports(full: bool) -> None:
    depth = "full" if full else "quick"
    with TemporaryDirectory() as cache, TemporaryDirectory() as folder:
        cost = _portsim("reports", f"--depth={depth}", f"--out={folder}", PORTSIM_CACHE=cache)
    busy = cost.cpu_seconds / cost.seconds / available_cores()
    show_targets(
        [
            ["Seconds", *at_most(cost.seconds, REPORTS_SECONDS[depth])],
            ["Share of the time that the cores are busy", *at_least(busy, BUSY_SHARE)],
            ["Peak MB", *([number(cost.megabytes), "", ""] if full else at_most(cost.megabytes, MEGABYTES))],
        ],
        f"Every report at {depth} depth, from an empty cache: `make` in a fresh clone, once installed.",
    )
