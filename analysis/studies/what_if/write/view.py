"""One variant's findings, read for the sentences and tables that are made of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analysis.report.document import Text
from analysis.studies.shared.findings import Row
from analysis.studies.shared.gauges import CARD
from analysis.studies.shared.move_phrases import Bots
from analysis.studies.shared.moves import Gauges, Move, moves_of
from sim.contract import Card

# What a headline is about, gravest first.
BROKEN_LIMIT, NEW_FAULT, EFFECT, ASIDE = range(4)


@dataclass(frozen=True)
class Headline:
    sort: int
    size: float  # among those of its sort
    text: Text

    @property
    def place(self) -> tuple[int, float]:
        return self.sort, -self.size


@dataclass(frozen=True, eq=False)
class View:
    """Under one choice of bots."""

    findings: pl.DataFrame
    gauges: Gauges
    cards: Mapping[str, Card]  # the changed, added and removed ones
    bots: Bots
    unit: str  # of the score

    @cached_property
    def moves(self) -> list[Move]:
        return moves_of(self.findings, self.gauges)

    def row(self, subject: str, players: int, measure: str) -> Row | None:
        return self._rows.get((subject, players), {}).get(measure)

    def sides_of(self, subject: str, players: int) -> tuple[dict[str, Row], dict[str, Row]]:
        """Its rows before and after, by the measure that both have."""
        rows = self._rows.get((subject, players), {})
        before = {
            measure: row | {"measure": measure}
            for name, row in rows.items()
            if (measure := name.removesuffix("_before")) != name
        }
        return before, {name: row for name, row in rows.items() if not name.endswith("_before")}

    def of_topic(self, topic: str) -> list[Move]:
        """For cards, those of the cards that the variant leaves alone."""
        moves = (move for move in self.moves if move.gauge.topic == topic)
        return [move for move in moves if topic != CARD or move.gauge.subject not in self.cards]

    def of_card(self, card_id: str) -> list[Move]:
        return [move for move in self.moves if (move.gauge.topic, move.gauge.subject) == (CARD, card_id)]

    @cached_property
    def counts(self) -> list[int]:
        return sorted(set(self.findings["players"]))

    @cached_property
    def _rows(self) -> dict[tuple[str, int], dict[str, Row]]:
        rows: dict[tuple[str, int], dict[str, Row]] = {}
        for row in self.findings.to_dicts():
            rows.setdefault((row["subject"], row["players"]), {})[row["measure"]] = row
        return rows
