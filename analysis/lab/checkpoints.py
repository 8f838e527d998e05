"""The sums of a stretch of deals, saved while it is played so that a stopped study resumes."""

import hashlib
import io
import json
import math
import time
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from analysis.lab.trial import Sums, Trial, added
from sim.contract import FINISHED
from sim.play.batch import Batch, Results
from sim.storage.folders import write_atomically
from sim.storage.manifests import engine_id
from sim.storage.own_files import record_scratch

SAVE_SECONDS = 5.0
KEPT_EXAMPLES = 3


@dataclass(eq=False)
class Stretch:
    """Consecutive deals of a trial, with the same arms throughout."""

    trial: Trial
    batch: Batch
    done: int = 0  # of `batch.games`
    played: int = 0  # games that were played to their end: the baselines, and the arms that fell due
    unfinished: int = 0
    examples: list[list[int]] = field(default_factory=list)  # [row of the arm, game, status]
    sums: Sums = field(default_factory=dict)

    def take(self, part: Batch, results: Results) -> None:
        distinct = results.games["applied_round"] > 0
        distinct[0] = True
        status = results.games["status"]
        failures = np.argwhere(distinct & (status != FINISHED))
        for row, game in failures[: KEPT_EXAMPLES - len(self.examples)]:
            self.examples.append([int(row), int(results.numbers[game]), int(status[row, game])])
        self.done += part.games
        self.played += int(distinct.sum())
        self.unfinished += len(failures)
        self.sums = added(self.sums, self.trial.summarise(part, results))


class Checkpoints:
    """A file per stretch, named after all that decides its sums. With no folder, nothing is kept."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._saved_at = time.monotonic()
        self._unsaved: dict[Stretch, None] = {}

    def restore(self, stretch: Stretch) -> None:
        if self._folder is None:
            return
        # One that is missing or damaged is played again.
        with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            unpack(stretch, (self._folder / file_name(stretch)).read_bytes())

    def note(self, stretch: Stretch) -> None:
        """Saves now and then: a study of a few seconds writes nothing."""
        if self._folder is None:
            return
        self._unsaved[stretch] = None
        if time.monotonic() - self._saved_at >= SAVE_SECONDS:
            names = {file_name(unsaved): unsaved for unsaved in self._unsaved}
            record_scratch(self._folder, names)
            for name, unsaved in names.items():
                # There are thousands, and the cores would idle while each went to the disk.
                write_atomically(self._folder / name, packed(unsaved), sync=False)
            self._unsaved.clear()
            self._saved_at = time.monotonic()


def packed(stretch: Stretch) -> bytes:
    """All sums in one array, as each further one takes longer to save than a game takes to play."""
    shapes = {name: sums.shape for name, sums in stretch.sums.items()}
    contents = json.dumps([stretch.done, stretch.played, stretch.unfinished, stretch.examples, shapes])
    numbers, buffer = np.concatenate(list(stretch.sums.values()), axis=None), io.BytesIO()
    np.savez(buffer, allow_pickle=False, contents=np.frombuffer(contents.encode(), np.uint8), numbers=numbers)
    return buffer.getvalue()


def unpack(stretch: Stretch, content: bytes) -> None:
    with np.load(io.BytesIO(content)) as file:
        contents, numbers = json.loads(file["contents"].tobytes()), file["numbers"]
    stretch.done, stretch.played, stretch.unfinished, stretch.examples, shapes = contents
    parts = np.split(numbers, np.cumsum([math.prod(shape) for shape in shapes.values()])[:-1])
    stretch.sums = {name: part.reshape(shapes[name]) for name, part in zip(shapes, parts, strict=True)}


def file_name(stretch: Stretch) -> str:
    trial, batch = stretch.trial, stretch.batch
    policies = [policy.play_digest for policy in batch.lineup]
    games = (
        batch.seed,
        batch.first_game,
        batch.games,
        batch.games_per_deal,
        batch.mix_neighbours,
        batch.arms,
    )
    key = repr((engine_id(batch.table), policies, games, trial.fields, trial.sources))
    return hashlib.sha256(key.encode()).hexdigest()[:24] + ".npz"
