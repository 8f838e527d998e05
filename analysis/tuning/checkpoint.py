"""A tuning run's progress on disk: each generation's values, from which the search is rebuilt exactly."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from analysis.tuning.trainer import Generation, Trainer
from sim.errors import InputError
from sim.folders import read_manifest, write_atomically
from sim.identity import describe_play

CHECKPOINT_FORMAT = 1


def save_checkpoint(path: Path, trainer: Trainer) -> None:
    history = [asdict(generation) for generation in trainer.history]
    write_atomically(path, json.dumps({**_settings(trainer), "history": history}))


def restore_checkpoint(path: Path, trainer: Trainer) -> None:
    stored = read_manifest(path, CHECKPOINT_FORMAT)
    advice = "Delete it, or add --replace, to start again."
    if differing := [key for key, value in _settings(trainer).items() if stored.get(key) != value]:
        raise InputError(
            f"{path}: it is the checkpoint of another tuning run, which differs in: {', '.join(differing)}. "
            + advice
        )
    try:
        history = TypeAdapter(list[Generation]).validate_python(stored.get("history"))
    except ValidationError:
        history = None
    if history is None or not all(map(trainer.fits, history)):
        raise InputError(f"{path}: the checkpoint is damaged. {advice}")
    for generation in history:
        trainer.learn(generation)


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
