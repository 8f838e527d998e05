"""What a what-if has found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.studies.balance_check.results import Check
from analysis.studies.shared.examples import ExampleGame
from analysis.studies.shared.judged_cards import JudgedCard
from analysis.studies.shared.shifts import Shift
from analysis.studies.shared.tunings import Tuning
from sim.contract import Card
from sim.games.table import Table
from sim.inputs.changes import Change


@dataclass(frozen=True, eq=False)
class Comparison:
    """Before and after, under one choice of bots."""

    before: Sequence[JudgedCard]  # the changed and removed cards, at each table
    after: Sequence[JudgedCard]  # the changed and added ones
    shifts: Sequence[Shift]
    checks_before: Mapping[Check, str]  # against the limits, with their outcomes
    checks_after: Mapping[Check, str]

    @property
    def cards(self) -> dict[str, Card]:
        """As they are after, or were if they are removed."""
        return {one.value.card.id: one.value.card for one in (*self.before, *self.after)}


@dataclass(frozen=True, eq=False)
class Effects:
    """What one variant does."""

    name: str
    tables: Sequence[Table]  # under its rules
    changes: Sequence[Change]
    affects_play: bool
    comparison: Comparison
    retuned: Comparison | None
    tunings: Mapping[tuple[str, int], Tuning]  # by side, "before" or "after", and player count
    examples: Sequence[ExampleGame]


@dataclass(frozen=True, eq=False)
class Results:
    findings: pl.DataFrame
    variants: Sequence[Effects]
    games: int  # the tuner's too
    unfinished: int
    unfinished_note: str
