"""Tunes a policy, then checks the result on deals that the search never saw."""

import logging
import math
from dataclasses import dataclass, replace
from pathlib import Path

from analysis.lab.experiment import Experiment, Progress
from analysis.lab.matches import against_field
from analysis.lab.seeds import fresh_seed
from analysis.lab.settings import Settings
from analysis.learning.check import SEARCH_SHARE, Check, last_check
from analysis.learning.checkpoint import restore_checkpoint, save_checkpoint
from analysis.learning.goal import Budget, Goal
from analysis.learning.league import League
from analysis.learning.trainer import Trainer
from sim.bots.policy import Policy
from sim.contract import MAX_STYLES
from sim.errors import InputError
from sim.games.table import Table
from sim.play.runner import Runner

log = logging.getLogger("portsim")

PLAY_OFF_SHARE = 0.01  # of the budget, for each style
MOST_PLAY_OFF_GAMES = 8000
CHECKPOINT_SECONDS = 5.0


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
    """Tunes the weights that `start` does not hold. An existing `checkpoint` is resumed and kept.

    One that cannot be resumed is refused.
    """
    experiment, goal = Experiment(Settings(table.rulebook), runner), goal or Goal()
    origin = _with_added_styles(start, goal)
    may_change_mix = bool(origin.styles) and not goal.keep_styles
    is_league = may_change_mix and not goal.against and table.players > 1
    if may_change_mix and not is_league:
        origin = _best_style(table, origin, goal, budget, seed, experiment)
    trainer = (League if is_league else Trainer)(table, origin, goal, budget, seed)
    if checkpoint and checkpoint.exists():
        restore_checkpoint(checkpoint, trainer)
        log.info("Resuming from %s after %s games.", checkpoint, f"{trainer.games:,}")
    _search(trainer, budget, experiment, checkpoint, progress)
    found, check = last_check(trainer, start, experiment, progress)
    games = trainer.games + check.games
    return Tuned(found if check.is_better else start, found, check, len(trainer.history), games)


def _with_added_styles(start: Policy, goal: Goal) -> Policy:
    held = {name: start.weights[name] for name in start.held}
    styles = [*start.each_style(), *(style.each_style()[0].holding(held) for style in goal.styles)]
    names = [style.name for style in styles[1:]]
    if len(styles) > MAX_STYLES:
        raise InputError(
            f"--style: a policy has at most {MAX_STYLES} styles, and this would make {len(styles)}."
        )
    for style in goal.styles:
        if not set(style.rules) <= set(start.rules):
            raise InputError(
                f"--style: '{style.name}' has rules of its own, but all styles share the policy's."
            )
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"--style: two styles would be called '{name}'. Give one of them another name.")
    return start.mixing(styles, start.shares + [0.0] * len(goal.styles))


def _best_style(
    table: Table, start: Policy, goal: Goal, budget: Budget, seed: int, experiment: Experiment
) -> Policy:
    """Against a fixed field, mixing styles can do no better than the best of them."""
    games = min(PLAY_OFF_SHARE * (budget.games or math.inf), MOST_PLAY_OFF_GAMES)
    deals, styles = math.ceil(games / table.players), start.each_style()
    seed = fresh_seed(seed, "play-off")
    batches = [against_field(table, style, goal.against or start, deals, seed) for style in styles]
    values = [goal.values(match.places)[:, 0].mean() for match in experiment.play_matches(batches)]
    return replace(styles[values.index(max(values))], name=start.name)


def _search(
    trainer: Trainer, budget: Budget, experiment: Experiment, checkpoint: Path | None, progress: Progress
) -> None:
    # One deal first, so that compilation is not charged to a budget in minutes.
    list(experiment.play_matches([against_field(trainer.table, trainer.start, trainer.start, 1, 0)]))
    last_saved = -math.inf
    try:
        while budget.share_used(trainer.games, trainer.seconds) < SEARCH_SHARE:
            trainer.learn(trainer.play_generation(experiment))
            expected = round(trainer.games / budget.share_used(trainer.games, trainer.seconds))
            progress(trainer.games, max(expected, trainer.games))
            if checkpoint and trainer.seconds - last_saved >= CHECKPOINT_SECONDS:
                save_checkpoint(checkpoint, trainer)
                last_saved = trainer.seconds
    finally:
        if checkpoint and trainer.history:
            save_checkpoint(checkpoint, trainer)
