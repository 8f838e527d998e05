"""Looks up the findings, and reads a figure's range over the plausible decks."""

from collections.abc import Mapping, Sequence

import polars as pl

from analysis.report.cells import shown
from analysis.report.document import Column
from analysis.studies.shared.findings import Row

DECK_RANGE = Column(
    "deck_range",
    "From deck to deck",
    about="The lowest and the highest deck, with the sampling noise taken out. “Alike”: the decks are not "
    "shown to differ by more than that noise.",
)


class Rows:
    def __init__(self, findings: pl.DataFrame) -> None:
        self._by_measure: dict[str, dict[tuple[str, int], Row]] = {}
        for row in findings.iter_rows(named=True):
            self._by_measure.setdefault(row["measure"], {})[row["subject"], row["players"]] = row
        self.counts: list[int] = sorted(set(findings["players"]))

    def get(self, subject: str, players: int, measure: str) -> Row | None:
        """None unless the figure was measured."""
        row = self._by_measure.get(measure, {}).get((subject, players))
        return row if row and row["estimate"] is not None else None

    def by_count(self, subject: str, measure: str) -> list[Row]:
        return [row for players in self.counts if (row := self.get(subject, players, measure))]

    def every(self, measure: str) -> list[Row]:
        """With those that have only a verdict."""
        return list(self._by_measure.get(measure, {}).values())


def reach(row: Row) -> tuple[float, float]:
    """The interval of the decks' average, widened to the furthest decks if they are shown to differ."""
    if not row.get("decks_differ"):
        return row["low"], row["high"]
    return min(row["low"], row["deck_low"]), max(row["high"], row["deck_high"])


def deck_range(row: Row, spec: str) -> str:
    return (
        f"{shown(row['deck_low'], spec)} to {shown(row['deck_high'], spec)}"
        if row["decks_differ"]
        else "alike"
    )


def deck_cells(row: Row, spec: str) -> Row:
    """For the columns of `deck_columns`."""
    figures = {key: row[key] for key in ("players", "estimate", "low", "high", "deck_noise")}
    return figures | {"deck_range": deck_range(row, spec)}


def deck_columns(label: str, spec: str) -> list[Column]:
    noise = Column("deck_noise", "Noise, ±", spec.lstrip("+"), about="How far off one deck's figure may be.")
    return [Column("estimate", label, spec, interval=("low", "high")), DECK_RANGE, noise]


def counts_of(rows: Sequence[Mapping[str, int]]) -> list[int]:
    return sorted({row["players"] for row in rows})


def money(number: float) -> str:
    return f"{'-' if round(number, 1) < 0 else ''}${abs(round(number, 1)):.2f}"
