"""A trial whose games are recorded, and whose moves and rounds are reduced to sums a batch at a time."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from analysis.lab.trial import BASELINE, Sums, Trial
from analysis.stats.estimates import BUCKETS, Estimate, Floats, mean, share
from sim.bots.network import Network
from sim.games.table import Arm, Table
from sim.play.batch import Batch, Results
from sim.play.recording import move_rows, round_rows


@dataclass(frozen=True)
class Recorded:
    """The tables of a batch of whole games."""

    batch: Batch
    results: Results

    @property
    def table(self) -> Table:
        return self.batch.table

    def moves(self) -> pl.LazyFrame:
        return move_rows(self.batch, self.results).lazy()

    def rounds(self) -> pl.LazyFrame:
        return round_rows(self.batch, self.results).lazy()

    def seats(self) -> pl.LazyFrame:
        """`win` is a share if the victory is shared."""
        players, numbers = self.table.players, self.results.numbers
        return pl.LazyFrame(
            {
                "game": numbers.repeat(players),
                "seat": np.tile(np.arange(players), len(numbers)),
                "win": self.results.seats[0]["win"].ravel().astype(np.float64),
            }
        )


# Each frame has the columns `game` and `subject`. Every other column is a figure to add up.
Questions = Callable[[Recorded], Iterable[pl.LazyFrame]]


@dataclass(eq=False, kw_only=True)
class Tally(Trial):
    """It has no arms."""

    questions: Questions
    judge: Network | None = None  # gives the rounds their `outlook`

    @property
    def key(self) -> Hashable:
        return super().key, self.questions, self.judge

    @property
    def sources(self) -> list[str]:
        return [self.questions.__qualname__, self.judge.digest if self.judge else ""]

    def total(self, figure: str, subject: str) -> Floats:
        """By bucket. A subject that never came up has zeros."""
        return self._sums.get(BASELINE, {}).get(f"all.{figure}.{subject}", np.zeros(BUCKETS))

    def per_game(self, figure: str, subject: str, is_share: bool = False) -> Estimate:
        counts = self.sums(BASELINE, "games")
        return (share if is_share else mean)(self.total(figure, subject), counts, self.games_per_deal)

    def ratio(self, figure: str, per: str, subject: str) -> Estimate:
        return mean(self.total(figure, subject), self.total(per, subject), self.games_per_deal)

    def batch(self, arms: tuple[Arm, ...], first_deal: int, deals: int) -> Batch:
        return replace(super().batch(arms, first_deal, deals), record=True, judge=self.judge)

    def summarise(self, batch: Batch, results: Results) -> Sums:
        bucket = (pl.col("game") // self.games_per_deal % BUCKETS).alias("bucket")
        answers = [
            question.group_by("subject", bucket).agg(pl.exclude("game").cast(pl.Float64).sum())
            for question in self.questions(Recorded(batch, results))
        ]
        sums = super().summarise(batch, results)
        for answer in pl.collect_all(answers):
            sums |= _by_subject(answer)
        return sums


def _by_subject(answer: pl.DataFrame) -> Sums:
    subjects, figures = answer["subject"].cast(pl.String), answer.drop("subject", "bucket")
    names = subjects.unique().to_list()
    sums = np.zeros((len(names), BUCKETS, figures.width))
    sums[subjects.cast(pl.Enum(names)).to_physical().to_numpy(), answer["bucket"].to_numpy()] = (
        figures.to_numpy()
    )
    return {
        f"all.{figure}.{name}": sums[row, :, column]
        for row, name in enumerate(names)
        for column, figure in enumerate(figures.columns)
    }
