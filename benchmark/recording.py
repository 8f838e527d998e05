"""What `portsim run --record` adds to a run: time, and room on disk."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark.measuring import SUBJECTS, at_most, number, race, show
from sim.play.runner import ThreadRunner
from sim.play.runs import Run, plan_run
from sim.storage.run_folder import write_run

SECONDS = 5.0  # long beside what a run costs whatever its size
MORE_TIME = 1.3


def _stored_bytes(run: Run, record: bool, numbers: range) -> int:
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_run(
            replace(run, seed=numbers.start, games=len(numbers)), folder, ThreadRunner(1), record=record
        )
        return sum(path.stat().st_size for path in folder.glob("*/*.parquet"))


def recording(full: bool) -> None:
    rounds, rows = 9 if full else 3, []
    for subject in SUBJECTS:
        for policy in ("tuned", "expert"):
            run = plan_run(subject.table(), [policy], 1, 0)
            ways = {record: partial(_stored_bytes, run, record) for record in (False, True)}
            plain, recorded = race(ways, rounds, SECONDS).values()
            figures = map(number, (plain.games, recorded.games, recorded.count_per_game))
            rows.append([subject.title, policy, *figures, *at_most(plain.times(recorded), MORE_TIME)])
    show(
        ["Game", "Policy", "Games a second", "Recorded", "Bytes a game", "Times as long", "Target", ""],
        rows,
        "A run on one thread until its Parquet files are written, without and with the moves and rounds.\n"
        f"CPU time, once compiled: the median of {rounds} interleaved rounds of {SECONDS:g} s.",
    )
