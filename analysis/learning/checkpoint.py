"""A tuning run's progress on disk: each generation's values, from which the search is rebuilt exactly."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from analysis.learning.trainer import Generation, Trainer
from sim.errors import InputError
from sim.formats import DamagedFileError, parse_stored
from sim.storage.folders import write_atomically
from sim.storage.manifests import describe_play, differences, is_same_engine
from sim.storage.own_files import set_aside

CHECKPOINT_FORMAT = 1
_ADVICE = "Delete it, or add --replace, to start again."


def save_checkpoint(path: Path, trainer: Trainer) -> None:
    history = [asdict(generation) for generation in trainer.history]
    write_atomically(path, json.dumps({**_settings(trainer), "history": history}))


def restore_checkpoint(path: Path, trainer: Trainer) -> None:
    stored, settings = _read(path), _settings(trainer)
    generations = stored.pop("history")
    if differing := differences(stored, settings):
        raise InputError(
            f"{path}: it is the checkpoint of another tuning run, which differs in: {', '.join(differing)}. "
            + _ADVICE
        )
    if not is_same_engine(stored, settings):
        raise InputError(f"{path}: another version of portsim began this tuning run. {_ADVICE}")
    try:
        history = TypeAdapter(list[Generation]).validate_python(generations)
    except ValidationError:
        history = None
    if history is None or not all(map(trainer.fits, history)):
        raise InputError(f"{path}: the checkpoint is damaged. {_ADVICE}")
    for generation in history:
        trainer.learn(generation)


def drop_checkpoint(path: Path) -> None:
    """Refuses a file that is not portsim's."""
    try:
        _read(path)
        path.unlink()
    except DamagedFileError:
        set_aside(path.parent, [path.name], "it cannot be read")
    except FileNotFoundError:
        pass


def _read(path: Path) -> dict[str, Any]:
    return parse_stored(path.read_bytes(), path, CHECKPOINT_FORMAT, {"engine", "history"}, _ADVICE)


def _settings(trainer: Trainer) -> dict[str, Any]:
    # The start is named after --out once another table's tuning has made that file.
    goal, start = trainer.goal, replace(trainer.start, name="")
    settings = {
        "format": CHECKPOINT_FORMAT,
        **describe_play(trainer.table, [start, *([goal.against] if goal.against else [])]),
        "tuned_weights": {name: (w.step, w.low, w.high) for name, w in trainer.trainee.free.items()},
        "aim": (goal.aim, goal.own_score),
        "keep_styles": goal.keep_styles or None,
        "population": trainer.search.population,
        "seed": trainer.seed,
    }
    return json.loads(json.dumps(settings))
