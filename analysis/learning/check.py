"""The last check of a tuning run, on deals that its search never saw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from analysis.lab.experiment import Experiment, Progress
from analysis.lab.matches import Match, against_field
from analysis.lab.seeds import fresh_seed
from analysis.learning.league import League
from analysis.learning.trainer import Trainer
from analysis.stats.estimates import Estimate, mean_of
from sim.bots.policy import Policy

SEARCH_SHARE = 0.9  # of the budget; the last check has the rest
FEWEST_CHECK_DEALS, MOST_CHECK_DEALS = 20, 100_000


@dataclass(frozen=True)
class Check:
    """The search's result beside the starting policy, on the same fresh deals.

    Each takes one seat against the fixed field or, after self-play, against a field of each of the two.
    With styles each is the field, and the gain is how much less the strongest rival makes: the other policy,
    or one of the new styles alone.
    """

    gain: Estimate  # in the goal's measure
    win_share: Estimate  # the result's, against the fixed field or a field of the starting policy
    winning_scores: tuple[float, float]  # before and after: in self-play, or at the fixed field's table
    unfinished: tuple[int, int]  # games, before and after
    games: int
    rival_wins: tuple[float, float] | None = None  # before and after: that strongest rival's win share

    @property
    def is_better(self) -> bool:
        """By more than one standard error, as a search that finds nothing drifts to something worse."""
        return self.gain.value > self.gain.error and self.unfinished[1] <= self.unfinished[0]


def last_check(
    trainer: Trainer, start: Policy, experiment: Experiment, progress: Progress
) -> tuple[Policy, Check]:
    """The search's result, and how it compares with the starting policy."""
    games, goal = round(trainer.games * (1 / SEARCH_SHARE - 1)), trainer.goal
    if isinstance(trainer, League):
        found = trainer.balanced(experiment, games // 2)
        check = _against_each_style(trainer, start, found, games // 2, experiment, progress)
        return found, replace(check, games=check.games + games // 2)
    found = trainer.trainee.champion()
    fields = [goal.against or start] + ([found] if goal.against is None and trainer.table.players > 1 else [])
    pairs = [(seat, field) for field in fields for seat in (start, found)]
    matches = _play(trainer, pairs, games, experiment, progress)
    values = np.array([_values(trainer, match) for match in matches])
    gain = mean_of((values[1::2] - values[::2]).mean(axis=0))
    return found, _summary(gain, matches, matches[1], matches[0], matches[-1])


def _against_each_style(
    trainer: League, start: Policy, found: Policy, games: int, experiment: Experiment, progress: Progress
) -> Check:
    rivals = [start, found, *trainer.styles()]
    pairs = [(rival, field) for field in (start, found) for rival in rivals]
    matches = _play(trainer, pairs, games, experiment, progress)
    before, after = matches[: len(rivals)], matches[len(rivals) :]
    old, new = (max(side, key=lambda match: _values(trainer, match).mean()) for side in (before, after))
    gain = mean_of(_values(trainer, old) - _values(trainer, new))
    rival_wins = float(old.wins.mean()), float(new.wins.mean())
    return _summary(gain, matches, before[1], before[0], after[1], rival_wins)


def _play(
    trainer: Trainer,
    pairs: Sequence[tuple[Policy, Policy]],
    games: int,
    experiment: Experiment,
    progress: Progress,
) -> list[Match]:
    """Each pair is one seat and its field."""
    deals = min(max(games // (len(pairs) * trainer.table.players), FEWEST_CHECK_DEALS), MOST_CHECK_DEALS)
    seed = fresh_seed(trainer.seed, "last check")
    batches = [against_field(trainer.table, seat, field, deals, seed) for seat, field in pairs]
    total, done = trainer.games + sum(batch.games for batch in batches), trainer.games

    def count(played: int) -> None:
        nonlocal done
        done += played
        progress(done, total)

    return list(experiment.play_matches(batches, count))


def _values(trainer: Trainer, match: Match) -> NDArray[np.float64]:
    return match.per_deal(trainer.goal.values(match.places)[:, 0])


def _summary(
    gain: Estimate,
    matches: Sequence[Match],
    one_seat: Match,
    before: Match,
    after: Match,
    rival_wins: tuple[float, float] | None = None,
) -> Check:
    return Check(
        gain=gain,
        win_share=mean_of(one_seat.wins),
        winning_scores=(float(before.winning_scores.mean()), float(after.winning_scores.mean())),
        unfinished=(int((~before.finished).sum()), int((~after.finished).sum())),
        games=sum(match.batch.games for match in matches),
        rival_wins=rival_wins,
    )
