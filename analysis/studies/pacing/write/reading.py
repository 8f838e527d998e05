"""The findings, as the report's sentences and tables look them up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analysis.report.document import Column, DataTable, Text
from analysis.studies.pacing.results import GAME, OUTLOOK, SCORE, STAGES, stage_subject
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import finding_cells

LEADERS = {OUTLOOK: "favourite", SCORE: "leader on score"}
LARGE_PART = 0.1


@dataclass(frozen=True)
class Reading:
    findings: pl.DataFrame
    unit: str  # of the score
    key_milestones: Sequence[str]

    @cached_property
    def _rows(self) -> dict[tuple[str, int], dict[str, Row]]:
        rows: dict[tuple[str, int], dict[str, Row]] = {}
        for row in self.findings.iter_rows(named=True):
            rows.setdefault((row["measure"], row["players"]), {})[row["subject"]] = row
        return rows

    @cached_property
    def counts(self) -> list[int]:
        return sorted({players for _, players in self._rows})

    @property
    def contests(self) -> list[int]:
        """The player counts that have a lead."""
        return [players for players in self.counts if players > 1]

    @property
    def main_count(self) -> int:
        return min(self.counts, key=lambda players: (abs(players - 4), players))

    @property
    def judges(self) -> list[str]:
        measures = {measure for measure, _ in self._rows}
        return [judge for judge in LEADERS if f"leader_wins_by_{judge}" in measures]

    def rows(self, measure: str, players: int) -> Mapping[str, Row]:
        """By subject."""
        return self._rows.get((measure, players), {})

    def value(self, measure: str, players: int, subject: str) -> float:
        return float(self.rows(measure, players)[subject]["estimate"])

    def round_at(self, players: int, stage: int = STAGES[-1]) -> float:
        return self.value("round", players, stage_subject(stage))

    def of_winners(self, measure: str, players: int) -> Mapping[str, Row]:
        """Or of the solo player."""
        return self.rows("winner_" * (players > 1) + measure, players)

    def largest_first(self, measure: str, players: int) -> list[Row]:
        return sorted(self.of_winners(measure, players).values(), key=lambda row: -row["estimate"])

    def sources(self, measure: str, players: int) -> list[Row]:
        """The kinds of move, or the cards, that bring a winner a large part of the score."""
        least = LARGE_PART * abs(self.of_winners("score", players)[GAME]["estimate"])
        return [row for row in self.largest_first(measure, players) if row["estimate"] > least]

    def is_scored_by_buying(self, players: int) -> bool:
        return [row["subject"] for row in self.sources("points", players)] == ["buy"]

    def cells(self, players: int, subject: str, **measures: str) -> Row:
        """For a table's row: those of the measures that have a finding, each under its keyword."""
        found = {key: self.rows(measure, players).get(subject) for key, measure in measures.items()}
        return {
            name: cell for key, row in found.items() if row for name, cell in finding_cells(key, row).items()
        }


def table_of(
    title: str, rows: Sequence[Row], columns: Sequence[Column], caption: Text = ""
) -> list[DataTable]:
    """Without the columns that no row has, such as the winners' in solo play. No rows make no table."""
    frame = frame_of(rows)
    shown = [column for column in columns if column.key in frame.columns]
    return [DataTable(title, frame, shown, caption)] if rows else []
