"""What a what-if has found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.experiments.card_values import RankedCard
from analysis.stats.estimates import Estimate
from analysis.studies.shared.examples import ExampleGame
from analysis.studies.shared.shifts import Shift
from sim.games.table import Table
from sim.inputs.changes import Change


@dataclass(frozen=True, eq=False)
class Comparison:
    """Before and after, under one choice of bots."""

    before: Mapping[str, RankedCard]  # the changed and removed cards, by id
    after: Mapping[str, RankedCard]  # the changed and added ones, gravest first
    by_count: Sequence[Shift]
    overall: Sequence[Shift]  # averaged over the player counts

    @property
    def card_ids(self) -> list[str]:
        return list({**self.after, **self.before})

    def shift(self, subject: str, measure: str) -> Shift | None:
        wanted = (subject, measure)
        return next((one for one in self.overall if (one.gauge.subject, one.gauge.measure) == wanted), None)


@dataclass(frozen=True)
class Tuning:
    side: str  # "before" or "after"
    players: int
    games: int
    gain: Estimate  # on the usual bot
    is_better: bool


@dataclass(frozen=True, eq=False)
class Effects:
    """What one variant does."""

    name: str
    tables: Sequence[Table]  # under its rules
    changes: Sequence[Change]
    affects_play: bool
    comparison: Comparison
    retuned: Comparison | None
    tunings: Sequence[Tuning]
    examples: Sequence[ExampleGame]


@dataclass(frozen=True, eq=False)
class Results:
    findings: pl.DataFrame
    variants: Sequence[Effects]
    games: int  # the tuner's too
    unfinished: int
    unfinished_note: str
