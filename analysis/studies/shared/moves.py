"""A figure before and after a change, as a table of findings has it, and which of many matter most."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.shared.findings import Row
from analysis.studies.shared.gauges import (
    CARD,
    GAME,
    MATTERING_COUNT_SHARE,
    MATTERING_GAIN_SHARE,
    MATTERING_WIN_SHARE,
    STRATEGY,
    Gauge,
)
from analysis.studies.shared.shifts import DOWN, NO_CLEAR_CHANGE, UNCHANGED, UP

Gauges = Mapping[tuple[str, str], Gauge]  # by subject and measure

# Each says much the same as a main figure, so it is news only when that one stands still.
TWINS = {"turns": "rounds", "winning_score": "mean_score"}
LEADING_COUNTS = 3
CARD_WEIGHT = 0.5  # a card is one of dozens, so its figures count for less than the whole game's


@dataclass(frozen=True, eq=False)
class Move:
    gauge: Gauge
    players: int
    before: float
    after: float
    change: Row
    step: float  # a change of this much has a size of 1

    @property
    def verdict(self) -> str:
        return str(self.change["verdict"])

    @property
    def moved(self) -> bool:
        return self.verdict in (UP, DOWN)

    @property
    def is_clear(self) -> bool:
        """It moved, if only slightly."""
        return self.verdict not in (UNCHANGED, NO_CLEAR_CHANGE)

    @property
    def is_count(self) -> bool:
        return self.gauge.topic == GAME and not self.gauge.unit and self.gauge.measure not in TWINS

    @property
    def rises(self) -> bool:
        return self.after > self.before

    @property
    def size(self) -> float:
        """So that figures in different units can be ranked."""
        return abs(self.after - self.before) / self.step


def moves_of(findings: pl.DataFrame, gauges: Gauges, before: str = "_before") -> list[Move]:
    """One for each row `MEASURE_change`. `before` ends the measure that it is a change from."""
    rows = {
        (row["subject"], row["measure"], row["players"], row.get("value")): row
        for row in findings.iter_rows(named=True)
        if row["estimate"] is not None
    }
    moves = []
    for (subject, name, players, value), change in rows.items():
        measure = name.removesuffix("_change")
        old, new = (
            rows.get((subject, measure + before, players, None)),
            rows.get((subject, measure, players, value)),
        )
        if measure != name and old and new and (gauge := gauges.get((subject, measure))):
            score = rows.get((GAME, "mean_score" + before, players, None), old)["estimate"]
            step = _step(gauge, max(abs(old["estimate"]), abs(new["estimate"])), abs(score))
            moves.append(Move(gauge, players, old["estimate"], new["estimate"], change, step))
    return moves


def _step(gauge: Gauge, level: float, score: float) -> float:
    """About the least change that matters. One is added to a count, or a rise from nothing would lead."""
    if gauge.format.endswith("%"):
        step = MATTERING_GAIN_SHARE if gauge.measure == "gained_share" else MATTERING_WIN_SHARE
    elif gauge.unit or gauge.measure in TWINS:
        step = MATTERING_SHARE * max(score if gauge.topic == CARD else level, 1)
    else:
        step = MATTERING_COUNT_SHARE * (level + 1)
    return step / CARD_WEIGHT if gauge.topic == CARD else step


def largest_first(moves: Iterable[Move]) -> list[Move]:
    """Those that moved by enough to matter come before all others."""
    return sorted(moves, key=lambda move: (not move.moved, not move.is_clear, -move.size))


def news(moves: Sequence[Move], adapted_counts: set[int]) -> list[Move]:
    """The moves that a summary may tell, largest first.

    The named strategies do not adapt. Among bots that did, their losses say little, and only a rise to more
    than an even share is news. Nor is a taste for one card, which the luck of a tuning may give them.
    """
    movers = [move for move in moves if move.moved]
    main = {(move.gauge.measure, move.players) for move in movers if move.gauge.topic == GAME}

    def is_news(move: Move) -> bool:
        if move.gauge.topic == STRATEGY and move.players in adapted_counts:
            return move.rises and move.after > 1 / move.players
        if move.gauge.topic == CARD:
            return move.players not in adapted_counts
        return (TWINS.get(move.gauge.measure), move.players) not in main

    return _chief_count_first(largest_first(filter(is_news, movers)), [move.gauge for move in moves])


def _chief_count_first(ranked: list[Move], listed: Sequence[Gauge]) -> list[Move]:
    """A game's counts move together, and it lists a cause, such as loans taken, before what follows from it.
    So of the few that move most, the one that it lists first speaks for them."""
    counts = [move for move in ranked if move.is_count]
    if not counts:
        return ranked
    chief = min(list(dict.fromkeys(move.gauge for move in counts))[:LEADING_COUNTS], key=listed.index)
    speaker, place = next(move for move in counts if move.gauge == chief), ranked.index(counts[0])
    return [*ranked[:place], speaker, *(move for move in ranked[place:] if move is not speaker)]
