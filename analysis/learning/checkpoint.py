"""A tuning run's progress on disk: each generation's values, from which the search is rebuilt exactly."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from analysis.experiments.experiment import Experiment
from analysis.learning.trainer import Generation, Trainer
from sim.errors import InputError
from sim.storage.folders import read_own_manifest, write_atomically
from sim.storage.manifests import describe_play, differences, is_same_engine

CHECKPOINT_FORMAT = 1
_OPENING = re.compile(rb'\{\s*"format": \d+,\s*"version": "[^"]*",\s*"engine"')
_ADVICE = "Delete it, or add --replace, to start again."


def save_checkpoint(path: Path, trainer: Trainer) -> None:
    history = [asdict(generation) for generation in trainer.history]
    write_atomically(path, json.dumps({**_settings(trainer), "history": history}))


def restore_checkpoint(path: Path, trainer: Trainer, experiment: Experiment) -> None:
    _refuse_foreign(path)
    stored, settings = read_own_manifest(path, CHECKPOINT_FORMAT, _ADVICE), _settings(trainer)
    generations = stored.pop("history", None)
    if differing := differences(stored, settings):
        raise InputError(
            f"{path}: it is the checkpoint of another tuning run, which differs in: {', '.join(differing)}. "
            + _ADVICE
        )
    try:
        history = TypeAdapter(list[Generation]).validate_python(generations)
    except ValidationError:
        history = None
    if history is None or not all(map(trainer.fits, history)):
        raise InputError(f"{path}: the checkpoint is damaged. {_ADVICE}")
    sample = () if is_same_engine(stored, settings) else (0, len(history) - 1)
    for index, generation in enumerate(history):
        if index in sample and not np.allclose(trainer.play_generation(experiment).values, generation.values):
            raise InputError(
                f"{path}: another version of portsim began this tuning run, and its games now play "
                f"differently. {_ADVICE}"
            )
        trainer.learn(generation)


def drop_checkpoint(path: Path) -> None:
    if path.exists():
        _refuse_foreign(path)
        path.unlink()


def _refuse_foreign(path: Path) -> None:
    """A power cut can leave a checkpoint cut short, empty or full of zeros."""
    start = path.read_bytes().rstrip(b"\0")
    if not (_OPENING.match(start) or b'{"format": 1, "version": '.startswith(start)):
        raise InputError(
            f"{path}: it is damaged or not written by portsim, so it is left alone. "
            "Move or delete it to start again."
        )


def _settings(trainer: Trainer) -> dict[str, Any]:
    goal = trainer.goal
    settings = {
        "format": CHECKPOINT_FORMAT,
        **describe_play(trainer.table, [trainer.start, *([goal.against] if goal.against else [])]),
        "tuned_weights": {name: (w.step, w.low, w.high) for name, w in trainer.trainee.free.items()},
        "aim": (goal.aim, goal.own_score),
        "keep_styles": goal.keep_styles or None,
        "population": trainer.search.population,
        "seed": trainer.seed,
    }
    return json.loads(json.dumps(settings))
