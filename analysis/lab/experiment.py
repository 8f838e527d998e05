"""The one way to play an experiment: in short batches, with progress, checkpoints and a count of games."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from analysis.lab import cache
from analysis.lab.checkpoints import Checkpoints, Stretch
from analysis.lab.matches import Match, match_of
from analysis.lab.settings import Settings
from analysis.lab.trial import BASELINE, Trial
from analysis.lab.unfinished import Endings
from sim.games.table import Arm
from sim.play.batch import Batch
from sim.play.runner import Runner, ThreadRunner

# In ordinary games. Matches and small plans are cut finer, to keep every core busy.
BATCH_GAMES, SMALL_BATCH_GAMES = 2000, 128
LEAST_BATCHES = 8
BASELINE_GAMES = 64  # at least, however many arms it has, as few of them may fall due
RECORDED_GAMES = 500  # at most in a batch, as their moves take up to 50 kB a game

Progress = Callable[[int, int], None]  # (done, total)
Plan = Mapping[Trial, Mapping[Arm | None, int]]  # the deals that each arm should have in all


class Experiment:
    def __init__(
        self,
        settings: Settings,
        runner: Runner | None = None,
        progress: Progress | None = None,
        checkpoint_folder: Path | None = None,
    ) -> None:
        self.settings = settings
        self.runner = runner or ThreadRunner()
        self.games = 0  # the baselines, and the arms that fell due
        self.endings = Endings()
        self._checkpoints = Checkpoints(checkpoint_folder)
        self._progress = progress or (lambda done, total: None)
        self._done = self._total = 0
        self._shared: dict[Hashable, Trial] = {}
        self._is_caching = False

    @property
    def unfinished(self) -> int:
        return self.endings.total.unfinished

    def shared(self, trial: Trial) -> Trial:
        """The first such trial to come here, so that a line-up is played once for all its questions."""
        return self._shared.setdefault(trial.key, trial)

    @contextmanager
    def caching(self) -> Iterator[None]:
        """For games that later commands will ask for too. They count in `games` wherever they come from."""
        earlier, self._is_caching = self._is_caching, True
        try:
            yield
        finally:
            self._is_caching = earlier

    def play(self, trial: Trial, deals: int) -> Trial:
        """Brings the baseline up to `deals`, playing only what the trial lacks."""
        self.play_all({trial: {BASELINE: deals}})
        return trial

    def play_all(self, plan: Plan) -> None:
        """Several trials at once, which keeps every core busy and the estimate of the time left true."""
        waiting = deque(stretch for trial, deals in plan.items() for stretch in _stretches(trial, deals))
        for stretch in waiting:
            if not (self._is_caching and cache.restore(stretch)):
                self._checkpoints.restore(stretch)
            self._total += stretch.batch.cost * stretch.batch.games
            self._done += stretch.batch.cost * stretch.done
        # With what is done already, so that a resumed study adds up its sums in the same order.
        cost = sum(one.batch.cost * one.batch.games for one in waiting)
        most = min(BATCH_GAMES, max(SMALL_BATCH_GAMES, -(-cost // LEAST_BATCHES)))
        played = self.runner.map(
            part for parts in [_parts(one.batch, one.done, most) for one in waiting] for part in parts
        )
        while waiting:
            stretch = waiting.popleft()  # and then dropped, as the sums of hundreds of arms are large
            for part in _parts(stretch.batch, stretch.done, most):
                stretch.take(part, next(played))
                self._checkpoints.note(stretch)
                self._done += part.cost * part.games
                self._progress(self._done, self._total)
            stretch.trial.add(stretch.batch, stretch.sums)
            self.games += stretch.played
            self.endings.add(stretch)
            if self._is_caching:
                cache.keep(stretch)

    def play_matches(
        self, batches: Sequence[Batch], on_games: Callable[[int], None] = lambda games: None
    ) -> Iterator[Match]:
        """Each batch's match, in order, from one queue. They are neither saved nor counted in `games`."""
        splits = [batch.split(max(1, SMALL_BATCH_GAMES // batch.cost)) for batch in batches]
        results = self.runner.map(part for parts in splits for part in parts)
        for batch, parts in zip(batches, splits, strict=True):
            played = []
            for part in parts:
                played.append(next(results))
                on_games(part.games)
            yield match_of(batch, played)

    def unfinished_note(self) -> str:
        return (
            f"{self.unfinished:,} of {self.games:,} games did not reach their end, and count with the scores "
            f"they had then. For example: {'; '.join(self.endings.total.examples)}."
        )


def _stretches(trial: Trial, deals: Mapping[Arm | None, int]) -> Iterator[Stretch]:
    """Cuts the deals wherever an arm starts or stops, so that the arms of a deal share one baseline."""
    spans = {arm: (trial.deals.get(arm, 0), end) for arm, end in deals.items()}
    spans = {arm: span for arm, span in spans.items() if span[0] < span[1]}
    cuts = {trial.deals.get(BASELINE, 0), *(cut for span in spans.values() for cut in span)}
    for first, end in pairwise(sorted(cuts)):
        if present := [arm for arm, span in spans.items() if span[0] <= first < span[1]]:
            arms = tuple(arm for arm in present if arm is not BASELINE)
            yield Stretch(trial, trial.batch(arms, first, end - first))


def _parts(batch: Batch, played: int, most_cost: int) -> Iterator[Batch]:
    size = max(1, most_cost // batch.cost, BASELINE_GAMES // replace(batch, arms=()).cost)
    size = min(size, RECORDED_GAMES) if batch.record else size
    for done in range(played, batch.games, size):
        yield replace(batch, first_game=batch.first_game + done, games=min(size, batch.games - done))
