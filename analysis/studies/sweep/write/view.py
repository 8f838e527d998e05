"""A sweep's findings, read for the sentences that are made of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analysis.studies.shared.findings import Row
from analysis.studies.shared.move_phrases import Bots
from analysis.studies.shared.moves import Gauges, Move, moves_of
from sim.contract import Card


@dataclass(frozen=True)
class Swept:
    """The number."""

    name: str  # such as "the value of Colliery"
    values: Sequence[float]
    today: float | None
    is_whole: bool
    is_a_gift: bool = False  # a seat's starting goods


@dataclass(frozen=True, eq=False)
class View:
    findings: pl.DataFrame
    gauges: Gauges
    number: Swept
    card: Card | None  # the watched one
    bots: Bots
    unit: str  # of the score

    @cached_property
    def moves(self) -> list[Move]:
        """From today, to each value."""
        return moves_of(self.findings, self.gauges, before="_today")

    @cached_property
    def counts(self) -> list[int]:
        return sorted(set(self.findings["players"]))

    def tips(self, subject: str, players: int, measure: str) -> list[Row]:
        return [
            row
            for row in self._rows.get((subject, players), [])
            if row["measure"] == f"{measure}_tipping_point"
        ]

    def rows_at(self, subject: str, players: int, value: float) -> dict[str, Row]:
        """By measure."""
        return {
            row["measure"]: row for row in self._rows.get((subject, players), []) if row["value"] == value
        }

    @cached_property
    def _rows(self) -> dict[tuple[str, int], list[Row]]:
        rows: dict[tuple[str, int], list[Row]] = {}
        for row in self.findings.to_dicts():
            rows.setdefault((row["subject"], row["players"]), []).append(row)
        return rows
