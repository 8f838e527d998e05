"""Jobs: each is a child `portsim` process, and a folder that holds what it was given and what it wrote."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from analysis.report.summary import read_summary
from sim.errors import InputError
from sim.formats import parse_stored
from sim.games import GAMES
from sim.storage.folders import write_atomically

JOB_FORMAT = 1
DESIGN, REFERENCE, STUDY = "design.toml", "reference.toml", "study"
RECORD, OUTPUT, PROGRESS = "job.json", "output.txt", "progress.json"
STOPPING_SECONDS = 3
LAST_LINES = 12
# A folder may come from someone else, and its stopped job resumes unasked. So no argument may lead out of it.
OWN_ARGUMENT = re.compile(
    r"\w[\w.,= -]*|--(from|to)=[-+.\de]+|--(before|variant|players|depth|deals|out|report|replace)"
)

State = Literal["running", "done", "cancelled", "stopped", "failed"]


class Progress(NamedTuple):
    step: str  # such as compiling; empty while games are played
    games: int
    spent: float  # seconds
    left: float
    is_of_whole_job: bool  # or else `left` and `share` are of the step, or of the games planned so far
    share: float | None


@dataclass(frozen=True)
class Job:
    folder: Path  # FOLDER/GAME/results/NUMBER
    is_running: bool = False

    @property
    def game(self) -> str:
        return self.folder.parents[1].name

    @property
    def number(self) -> str:
        return self.folder.name

    @cached_property
    def record(self) -> dict[str, Any]:
        path = self.folder / RECORD
        keys = {"arguments", "about", "started", "exit_code", "cancelled"}
        return parse_stored(path.read_bytes(), path, JOB_FORMAT, keys, "Delete that result's folder.")

    @property
    def started(self) -> datetime:
        return datetime.fromtimestamp(self.record["started"])

    @property
    def state(self) -> State:
        if self.is_running:
            return "running"
        if self.record["exit_code"] in (0, 1) and self.report.exists():  # 1: it found no fix
            return "done"
        if self.record["cancelled"]:
            return "cancelled"
        return "stopped" if self.record["exit_code"] is None else "failed"

    @property
    def report(self) -> Path:
        return self.folder / STUDY / "report.html"

    @property
    def claim(self) -> str:
        summary = read_summary(self.report.parent)
        return summary.claim if summary else ""

    @property
    def candidates(self) -> list[dict[str, str]]:
        return self._json(f"{STUDY}/candidates.json").get("candidates", [])

    @property
    def progress(self) -> Progress:
        """A command plans its games as it goes, so only an earlier job tells how long it will take."""
        told, now = self._json(PROGRESS), time.time()  # by analysis.cli.progress
        spent = now - self.record["resumed"]
        in_step, in_all = (told.get("ends") or now) - now, self.record["usual_seconds"] - spent
        left = max(in_step, in_all, 0)
        if in_all > 0:
            share = spent / (spent + left)
        else:
            share = told["done"] / told["total"] if told.get("done", 0) < told.get("total", 0) else None
        return Progress(told.get("step", ""), told.get("done", 0), spent, left, in_all > 0, share)

    @property
    def last_words(self) -> str:
        path = self.folder / OUTPUT
        lines = path.read_text("utf-8", "replace").splitlines() if path.exists() else []
        return "\n".join(lines[-LAST_LINES:])

    def read(self, name: str) -> bytes:
        path = self.folder / name
        if not path.resolve().is_relative_to(self.folder.parents[2].resolve()):
            raise InputError(f"{path}: it is a link that leads out of the workbench's folder.")
        return path.read_bytes()

    def note(self, **facts: Any) -> None:
        write_atomically(self.folder / RECORD, json.dumps(Job(self.folder).record | facts, indent=1))

    def _json(self, name: str) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            return json.loads((self.folder / name).read_bytes())
        return {}


class Jobs:
    """One runs at a time, as each uses every core."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._current: _Child | None = None

    @property
    def running(self) -> Job | None:
        child = self._current
        if child and child.is_alive() and not (child.folder / RECORD).exists():  # its folder was deleted
            child.stop()
        return Job(child.folder, is_running=True) if child and child.is_alive() else None

    def history(self, game: str) -> list[Job]:
        """The newest first."""
        running, records = self.running, self._folder.glob(f"{game}/results/*/{RECORD}")
        jobs = [
            Job(path.parent, is_running=bool(running and running.folder == path.parent))
            for path in records
            if path.parent.name.isdecimal()
        ]
        return sorted(jobs, key=lambda job: -int(job.number))

    def start(
        self, game: str, arguments: Sequence[str], about: Mapping[str, Any], files: Mapping[str, bytes]
    ) -> Job:
        self._check_idle()
        results = self._folder / game / "results"
        numbers = [int(path.name) for path in results.glob("*") if path.name.isdecimal()]
        folder = results / str(max(numbers, default=0) + 1)
        for name, content in files.items():
            write_atomically(folder / name, content)
        record = {"format": JOB_FORMAT, "arguments": arguments, "about": about, "started": time.time()}
        record |= {"exit_code": None, "cancelled": False, "usual_seconds": self._usual_seconds(game, about)}
        write_atomically(folder / RECORD, json.dumps(record))
        return self.resume(Job(folder))

    def resume(self, job: Job) -> Job:
        self._check_idle()
        if not all(OWN_ARGUMENT.fullmatch(word) for word in job.record["arguments"]):
            raise InputError(f"{job.folder / RECORD}: the workbench did not write that command.")
        job.note(exit_code=None, cancelled=False, resumed=time.time())
        self._current = _Child(job)
        self._current.start()
        return Job(job.folder, is_running=True)

    def resume_stopped(self) -> None:
        """Takes up the job that was running when the server last ended."""
        with suppress(InputError):  # the page tells of a damaged record
            stopped = [job for game in GAMES for job in self.history(game) if job.state == "stopped"]
            if stopped:
                self.resume(max(stopped, key=lambda job: job.started))

    def stop(self) -> None:
        if self._current:
            self._current.stop()

    def _usual_seconds(self, game: str, about: Mapping[str, Any]) -> float:
        """How long the last job of that kind and size took. 0 if there was none."""
        for job in self.history(game):
            if job.state == "done" and all(
                job.record["about"][key] == about[key] for key in ("kind", "settings")
            ):
                return job.record["ended"] - job.record["resumed"]
        return 0

    def _check_idle(self) -> None:
        if self.running:
            raise InputError("Another job is running. Wait for it, or cancel it.")


class _Child(threading.Thread):
    """The process ends when its input closes, so also when the server is killed."""

    def __init__(self, job: Job) -> None:
        super().__init__(daemon=True)
        self.folder, self._is_stopping = job.folder, False
        (job.folder / PROGRESS).unlink(missing_ok=True)
        with (job.folder / OUTPUT).open("wb") as output:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-m", "analysis.cli", *job.record["arguments"]],
                cwd=job.folder,
                env=os.environ | {"PORTSIM_PROGRESS": PROGRESS},
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # or Ctrl-C would reach it first, and look like a failure
            )

    def run(self) -> None:
        code = self._process.wait()
        if (code == 0 or not self._is_stopping) and (self.folder / RECORD).exists():
            Job(self.folder).note(exit_code=code, ended=time.time())

    def stop(self) -> None:
        self._is_stopping = True
        with suppress(subprocess.TimeoutExpired):
            self._process.communicate(timeout=STOPPING_SECONDS)  # closes its input
        self._process.kill()
        self.join()
