"""Trains `expert`'s network and prior on its own games: a generation is played, learnt from, and dropped.

The network learns the final lead less the present one, by temporal differences, with a little noise in its
choices. In a share of the decisions every move is tried, and the prior learns from these which is best.
Starting from `master` learns from the values that looking ahead gives, but gains less in the same time.
"""

import io
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from analysis.learning.fitting import NetworkFit, PriorFit, Rankings
from analysis.learning.random_edits import edited_at_random
from sim.bots.network import Network
from sim.bots.policy import Policy
from sim.bots.prior import Prior
from sim.contract import ExpertView
from sim.errors import InputError
from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy
from sim.play.batch import Batch, Results
from sim.play.runner import Runner
from sim.storage.folders import write_atomically
from sim.storage.manifests import describe_play

CHECKPOINT_FORMAT = 2
BATCH_GAMES, GENERATION_BATCHES = 16, 16
GENERATION_GAMES = BATCH_GAMES * GENERATION_BATCHES
SAVED_EVERY = 10  # generations
LESSONS_A_GAME = 200  # room for; a longer game loses its last ones
DECKS = 400  # edited ones, at most
RIVALS_SHARE, ARMS_SHARE = 0.2, 0.1  # of the batches: among `tuned`, and with a gift or a ban
HINDSIGHT = 0.7  # the λ of temporal-difference learning
FIRST_RATE, TRAINED_RATE, LAST_RATE = 1e-3, 5e-4, 3e-5
PRIOR_HASTE = 5  # its targets have no luck in them, so it takes larger steps
LEAST_STUDIED, STUDIED_KEPT = 0.12, 0.9  # the share of decisions with every choice tried, by generation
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
    first_rate: float | None = None  # for a network that has much to unlearn
    generation_games: int = GENERATION_GAMES  # at most; whole batches

    @property
    def generations(self) -> int:
        return max(1, self.games // self.generation_games)

    def rate(self, generation: int) -> float:
        """A short course has no time to recover from large steps, so a trained network gets small ones."""
        first = TRAINED_RATE * min(1.0, self.games / FULL_RATE_GAMES) if self.start.network else FIRST_RATE
        first = self.first_rate or max(first, LAST_RATE)
        return first + (LAST_RATE - first) * generation / self.generations

    def prior_rate(self, generation: int) -> float:
        if self._has_prior:
            return PRIOR_HASTE * self.rate(generation)
        return PRIOR_HASTE * (FIRST_RATE + (LAST_RATE - FIRST_RATE) * generation / self.generations)

    def studied(self, generation: int) -> float:
        """A prior that is new to the table would choose badly, so at first it chooses nothing."""
        return LEAST_STUDIED if self._has_prior else max(LEAST_STUDIED, STUDIED_KEPT**generation)

    @property
    def _has_prior(self) -> bool:
        return bool(self.start.network and self.start.network.prior)

    @property
    def view(self) -> ExpertView:
        if self.table.definition.heuristic.expert is None:
            raise InputError(f"{self.table.definition.title} has no expert to train.")
        return self.table.definition.heuristic.expert

    def described(self) -> str:
        play = describe_play(self.table, [self.start, *filter(None, [self.against])])
        return json.dumps([CHECKPOINT_FORMAT, play, self.games, self.seed, self.edited_share])


def nearest_prior(table: Table) -> Prior | None:
    """A shipped one, for a network that has none."""
    counts = sorted(table.definition.player_counts, key=lambda count: abs(count - table.players))
    networks = (load_policy("expert", Table(table.rulebook, count)).network for count in counts)
    return next((network.prior for network in networks if network and network.prior), None)


class Pupil(NamedTuple):
    values: NetworkFit
    ranks: PriorFit

    def network(self, game: str) -> Network:
        return self.values.network(game, self.ranks.prior())


def train(
    course: Course,
    runner: Runner,
    checkpoint: Path | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Policy:
    pupil, done = _restored(course, checkpoint)
    decks = cache(
        lambda number: edited_at_random(course.table, np.random.default_rng([course.seed, 1, number]))
    )
    for generation in range(done, course.generations):
        dice = np.random.default_rng([course.seed, 2, generation])
        policy = replace(course.start, network=pupil.network(course.table.game))
        if course.start.network is None:
            trust = policy.weights["expert_trust"] + FIRST_TRUST * TRUST_KEPT**generation
            policy = policy.changed(policy.name, {"expert_trust": trust})
        batches = list(_batches(course, policy, generation, decks, dice))
        _learn(course, pupil, generation, list(zip(batches, runner.map(batches), strict=True)), dice)
        if checkpoint and ((generation + 1) % SAVED_EVERY == 0 or generation + 1 == course.generations):
            _save(course, pupil, generation + 1, checkpoint)
        progress((generation + 1) * course.generation_games, course.generations * course.generation_games)
    return replace(course.start, network=pupil.network(course.table.game))


def _learn(
    course: Course,
    pupil: Pupil,
    generation: int,
    played: list[tuple[Batch, Results]],
    dice: np.random.Generator,
) -> None:
    view, described, targets, ranked = course.view, [], [], []
    for batch, results in played:
        assert results.lessons is not None and results.rankings is not None
        lessons, own = results.lessons, results.lessons["network"] == 0
        described.append(lessons["inputs"][own, : len(view.inputs.knots)])
        targets.append((final_leads(lessons) - lessons["standing"])[own] / view.spread)
        ranked.append((results.rankings, view.card_numbers(batch.table.bot_rules[0])))
    if any(map(len, targets)):
        pupil.values.learn(np.concatenate(described), np.concatenate(targets), course.rate(generation), dice)
    if any(len(part) for part, _ in ranked):
        pupil.ranks.learn(Rankings(view.features, ranked), course.prior_rate(generation), dice)


def _batches(
    course: Course, pupil: Policy, generation: int, decks: Callable[[int], Table], dice: np.random.Generator
) -> Iterator[Batch]:
    for number in range(course.generation_games // BATCH_GAMES):
        is_edited = dice.random() < course.edited_share
        table = decks(int(dice.integers(min(DECKS, 1 + course.generations)))) if is_edited else course.table
        rival = replace(pupil, kind="tuned", network=None) if dice.random() < RIVALS_SHARE else pupil
        arms: tuple[Arm, ...] = ()
        if dice.random() < ARMS_SHARE:
            card = table.cards[dice.integers(len(table.cards))]
            arms = (Arm(str(dice.choice(["gift", "ban_use", "ban_use"])), card.id),)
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
            studied=course.studied(generation),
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


def _save(course: Course, pupil: Pupil, generations: int, path: Path) -> None:
    buffer = io.BytesIO()
    described = np.frombuffer(course.described().encode(), np.uint8)
    arrays = {
        f"{part}.{name}": array for part, fit in pupil._asdict().items() for name, array in fit.arrays.items()
    }
    np.savez(buffer, allow_pickle=False, course=described, generations=generations, **arrays)
    write_atomically(path, buffer.getvalue())


def read_checkpoint(path: Path) -> dict[str, Any]:
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(path.read_bytes()), allow_pickle=False) as stored:
            return {name: stored[name] for name in {*stored, "course", "generations"}}
    except (BadZipFile, KeyError, ValueError, EOFError):
        raise InputError(f"{path}: this is damaged, or not a checkpoint of training. Move it away.") from None


def _restored(course: Course, path: Path | None) -> tuple[Pupil, int]:
    view, network = course.view, course.start.network
    if path is None or not path.exists():
        dice = np.random.default_rng([course.seed, 0])
        prior = (network.prior or nearest_prior(course.table)) if network else None
        return Pupil(
            NetworkFit.starting(view.inputs, network, dice), PriorFit.starting(view.features, prior, dice)
        ), 0
    arrays = read_checkpoint(path)
    if arrays.pop("course").tobytes() != course.described().encode():
        raise InputError(
            f"{path}: it is the checkpoint of other training, or of another portsim. "
            "Give the same command as before, or add --replace to start again."
        )
    values, ranks = (
        {
            name.removeprefix(f"{part}."): array
            for name, array in arrays.items()
            if name.startswith(f"{part}.")
        }
        for part in Pupil._fields
    )
    return Pupil(NetworkFit(view.inputs, values), PriorFit(view.features, ranks)), int(arrays["generations"])
