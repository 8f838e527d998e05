"""Trains `expert`'s network on its own games: a generation is played, learnt from once, and dropped."""

import io
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from analysis.learning.fitting import Fit
from analysis.learning.random_edits import edited_at_random
from sim.bots.policy import Policy
from sim.contract import ExpertView
from sim.errors import InputError
from sim.games.table import Arm, Table
from sim.play.batch import Batch
from sim.play.runner import Runner
from sim.storage.folders import write_atomically
from sim.storage.manifests import describe_play

CHECKPOINT_FORMAT = 1
BATCH_GAMES, GENERATION_BATCHES = 16, 16
GENERATION_GAMES = BATCH_GAMES * GENERATION_BATCHES
SAVED_EVERY = 10  # generations
LESSONS_A_GAME = 200  # room for; a longer game loses its last ones
DECKS = 400  # edited ones, at most
RIVALS_SHARE, ARMS_SHARE = 0.2, 0.1  # of the batches: among `tuned`, and with a gift or a ban
HINDSIGHT = 0.7  # the λ of temporal-difference learning
FIRST_RATE, LAST_RATE = 1e-3, 3e-5
FULL_RATE_GAMES = 40_000
NOISE = 0.12  # of the game's spread
FIRST_TRUST, TRUST_KEPT = 4.0, 0.92  # a new network leans on the heuristic, and less with each generation


@dataclass(frozen=True)
class Course:
    """All that decides a training run."""

    table: Table
    start: Policy  # of the kind `expert`; without a network it starts from nothing
    games: int
    seed: int
    edited_share: float = 0.5
    against: Policy | None = None  # in every other seat, instead of itself

    @property
    def generations(self) -> int:
        return max(1, self.games // GENERATION_GAMES)

    def rate(self, generation: int) -> float:
        """A short course has no time to recover from large steps, so a trained network gets small ones."""
        first = FIRST_RATE * (min(1.0, self.games / FULL_RATE_GAMES) if self.start.network else 1.0)
        first = max(first, LAST_RATE)
        return first + (LAST_RATE - first) * generation / self.generations

    @property
    def view(self) -> ExpertView:
        if self.table.definition.heuristic.expert is None:
            raise InputError(f"{self.table.definition.title} has no expert to train.")
        return self.table.definition.heuristic.expert

    def described(self) -> str:
        play = describe_play(self.table, [self.start, *filter(None, [self.against])])
        return json.dumps([CHECKPOINT_FORMAT, play, self.games, self.seed, self.edited_share])


def train(
    course: Course,
    runner: Runner,
    checkpoint: Path | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Policy:
    fit, done = _restored(course, checkpoint)
    decks = cache(
        lambda number: edited_at_random(course.table, np.random.default_rng([course.seed, 1, number]))
    )
    for generation in range(done, course.generations):
        dice = np.random.default_rng([course.seed, 2, generation])
        pupil = replace(course.start, network=fit.network(course.table.game))
        if course.start.network is None:
            trust = pupil.weights["expert_trust"] + FIRST_TRUST * TRUST_KEPT**generation
            pupil = pupil.changed(pupil.name, {"expert_trust": trust})
        played = runner.map(_batches(course, pupil, generation, decks, dice))
        lessons = np.concatenate([results.lessons for results in played if results.lessons is not None])
        targets = (final_leads(lessons) - lessons["standing"]) / course.view.spread
        own = lessons["network"] == 0
        rate = course.rate(generation)
        fit.learn(lessons["inputs"][own, : len(course.view.inputs.knots)], targets[own], rate, dice)
        if checkpoint and ((generation + 1) % SAVED_EVERY == 0 or generation + 1 == course.generations):
            _save(course, fit, generation + 1, checkpoint)
        progress((generation + 1) * GENERATION_GAMES, course.generations * GENERATION_GAMES)
    return replace(course.start, network=fit.network(course.table.game))


def _batches(
    course: Course, pupil: Policy, generation: int, decks: Callable[[int], Table], dice: np.random.Generator
) -> Iterator[Batch]:
    for number in range(GENERATION_BATCHES):
        is_edited = dice.random() < course.edited_share
        table = decks(int(dice.integers(min(DECKS, 1 + course.generations)))) if is_edited else course.table
        rival = replace(pupil, kind="tuned", network=None) if dice.random() < RIVALS_SHARE else pupil
        arms: tuple[Arm, ...] = ()
        if dice.random() < ARMS_SHARE:
            card = table.cards[dice.integers(len(table.cards))]
            arms = (Arm(str(dice.choice(["gift", "ban_use", "ban_use", "ban_own"])), card.id),)
        yield Batch(
            table,
            (pupil, *[course.against or rival] * (table.players - 1)),
            course.seed,
            first_game=(generation * GENERATION_BATCHES + number) * BATCH_GAMES,
            games=BATCH_GAMES,
            arms=arms,
            branch=False,
            lessons=LESSONS_A_GAME,
            noise=NOISE * course.view.spread,
        )


def final_leads(lessons: NDArray[Any]) -> NDArray[np.float64]:
    """What each lesson should have expected: its seat's later expectations, and at last the outcome."""
    game = np.cumsum(lessons["is_last"]) - lessons["is_last"]
    order = np.lexsort((lessons["seat"], game))
    has_next = np.append((np.diff(game[order]) == 0) & (np.diff(lessons["seat"][order]) == 0), False).tolist()
    expected, leads = lessons["expected"][order].tolist(), lessons["outcome"][order].tolist()
    for index in range(len(leads) - 2, -1, -1):
        if has_next[index]:
            leads[index] = (1 - HINDSIGHT) * expected[index + 1] + HINDSIGHT * leads[index + 1]
    return np.array(leads)[np.argsort(order)]


def _save(course: Course, fit: Fit, generations: int, path: Path) -> None:
    buffer = io.BytesIO()
    described = np.frombuffer(course.described().encode(), np.uint8)
    np.savez(buffer, allow_pickle=False, course=described, generations=generations, **fit.arrays)
    write_atomically(path, buffer.getvalue())


def read_checkpoint(path: Path) -> dict[str, Any]:
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(path.read_bytes()), allow_pickle=False) as stored:
            return {name: stored[name] for name in {*stored, "course", "generations"}}
    except (BadZipFile, KeyError, ValueError, EOFError):
        raise InputError(f"{path}: this is damaged, or not a checkpoint of training. Move it away.") from None


def _restored(course: Course, path: Path | None) -> tuple[Fit, int]:
    if path is None or not path.exists():
        return Fit.starting(
            course.view.inputs, course.start.network, np.random.default_rng([course.seed, 0])
        ), 0
    arrays = read_checkpoint(path)
    if arrays.pop("course").tobytes() != course.described().encode():
        raise InputError(
            f"{path}: it is the checkpoint of other training, or of another portsim. "
            "Give the same command as before, or add --replace to start again."
        )
    generations = int(arrays.pop("generations"))
    return Fit(course.view.inputs, arrays), generations
