"""Tunes a policy, then checks the result on deals that the search never saw."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from analysis.estimates import Estimate, mean_of
from analysis.matches import against_field, fresh_seed, play_matches
from analysis.tuning.checkpoint import restore_checkpoint, save_checkpoint
from analysis.tuning.goal import Budget, Goal
from analysis.tuning.trainer import Trainer
from sim.policies import Policy
from sim.runner import Runner, ThreadRunner
from sim.table import Table

log = logging.getLogger("portsim")

SEARCH_SHARE = 0.9  # of the budget; the last check has the rest
FEWEST_CHECK_DEALS, MOST_CHECK_DEALS = 20, 100_000
CHECKPOINT_SECONDS = 5.0

Progress = Callable[[int, int], None]  # (games played, games expected)


@dataclass(frozen=True)
class Check:
    """The search's result beside the starting policy, on the same fresh deals.

    Each takes one seat against the fixed field or, after self-play, against a field of each of the two.
    """

    gain: Estimate  # in the goal's measure
    win_share: Estimate  # the result's, against the fixed field or a field of the starting policy
    winning_scores: tuple[float, float]  # before and after: in self-play, or at the fixed field's table
    unfinished: tuple[int, int]  # games, before and after
    games: int

    @property
    def is_better(self) -> bool:
        """By more than one standard error, as a search that finds nothing drifts to something worse."""
        return self.gain.value > self.gain.error and self.unfinished[1] <= self.unfinished[0]


@dataclass(frozen=True)
class Tuned:
    policy: Policy  # the one to use: `found` if the check says that it is better, else the starting policy
    found: Policy
    check: Check
    generations: int
    games: int


def tune(
    table: Table,
    start: Policy,
    budget: Budget,
    goal: Goal | None = None,
    *,
    seed: int = 0,
    runner: Runner | None = None,
    checkpoint: Path | None = None,
    progress: Progress = lambda done, total: None,
) -> Tuned:
    """Tunes the weights that `start` does not hold. An existing `checkpoint` is resumed and kept."""
    runner = runner or ThreadRunner()
    trainer = Trainer(table, start, goal or Goal(), budget, seed)
    if checkpoint and checkpoint.exists():
        restore_checkpoint(checkpoint, trainer)
        log.info("Resuming from %s after %s games.", checkpoint, f"{trainer.games:,}")
    _search(trainer, budget, runner, checkpoint, progress)
    found = trainer.champion()
    check = _check(trainer, found, runner, progress)
    games = trainer.games + check.games
    return Tuned(found if check.is_better else start, found, check, len(trainer.history), games)


def _search(
    trainer: Trainer, budget: Budget, runner: Runner, checkpoint: Path | None, progress: Progress
) -> None:
    # One deal first, so that compilation is not charged to a budget in minutes.
    list(play_matches([against_field(trainer.table, trainer.start, trainer.start, 1, 0)], runner))
    last_saved = -math.inf
    try:
        while budget.share_used(trainer.games, trainer.seconds) < SEARCH_SHARE:
            trainer.learn(trainer.play_generation(runner))
            expected = round(trainer.games / budget.share_used(trainer.games, trainer.seconds))
            progress(trainer.games, max(expected, trainer.games))
            if checkpoint and trainer.seconds - last_saved >= CHECKPOINT_SECONDS:
                save_checkpoint(checkpoint, trainer)
                last_saved = trainer.seconds
    finally:
        if checkpoint and trainer.history:
            save_checkpoint(checkpoint, trainer)


def _check(trainer: Trainer, found: Policy, runner: Runner, progress: Progress) -> Check:
    table, goal, start = trainer.table, trainer.goal, trainer.start
    fields = [goal.against or start] + ([found] if goal.against is None and table.players > 1 else [])
    affordable = trainer.games * (1 / SEARCH_SHARE - 1) / (2 * len(fields) * table.players)
    deals = min(max(int(affordable), FEWEST_CHECK_DEALS), MOST_CHECK_DEALS)
    seed = fresh_seed(trainer.seed, "last check")
    batches = [against_field(table, seat, field, deals, seed) for field in fields for seat in (start, found)]
    games, done = sum(batch.games for batch in batches), trainer.games

    def count(played: int) -> None:
        nonlocal done
        done += played
        progress(done, trainer.games + games)

    matches = list(play_matches(batches, runner, count))
    values = np.array([match.per_deal(goal.values(match.places)[:, 0]) for match in matches])
    before, after = matches[0], matches[-1]
    return Check(
        gain=mean_of((values[1::2] - values[::2]).mean(axis=0)),
        win_share=mean_of(matches[1].wins),
        winning_scores=(float(before.winning_scores.mean()), float(after.winning_scores.mean())),
        unfinished=(int((~before.finished).sum()), int((~after.finished).sum())),
        games=games,
    )
