"""The findings table, as the sentences read it."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import polars as pl

from analysis.report.cells import shown
from analysis.studies.shared.counts import with_players
from sim.wording import listed

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Reading:
    players: int
    measure: str
    value: float
    low: float
    high: float
    verdict: str
    bot: str

    def is_apart_from(self, other: "Reading") -> bool:
        """By more than the margin of their difference."""
        return abs(self.value - other.value) > math.hypot(self.high - self.value, other.high - other.value)


def readings(findings: pl.DataFrame, subject: str, measures: str) -> list[Reading]:
    """The rows with a figure whose whole measure fits the pattern, by player count."""
    rows = findings.filter(pl.col("measure").str.contains(f"^({measures})$"), subject=subject)
    rows = rows.drop_nulls("estimate").sort("players", "measure")
    return [
        Reading(*row)
        for row in rows["players", "measure", "estimate", "low", "high", "verdict", "bot"].rows()
    ]


def by_count(findings: pl.DataFrame, subject: str, measure: str) -> dict[int, Reading]:
    return {one.players: one for one in readings(findings, subject, measure)}


def counts_by(keys: Mapping[int, Key]) -> dict[Key, list[int]]:
    """The player counts that share each key."""
    groups: dict[Key, list[int]] = {}
    for players, key in keys.items():
        groups.setdefault(key, []).append(players)
    return groups


def answers_by_count(answers: Mapping[int, str]) -> str:
    """Such as "yes with 2 and 3 players; no with 4"."""
    return "; ".join(
        f"{answer} {f'with {listed(counts)}' if place else with_players(counts)}"
        for place, (answer, counts) in enumerate(counts_by(answers).items())
    )


def number(value: float, sign: str = "") -> str:
    return shown(float(value), sign + (".1f" if abs(value) < 9.95 else ".0f"))


def figures_by_count(rows: Iterable[Reading], unit: str = "francs", sign: str = "") -> str:
    """Such as "12 francs with 2 players and 3.5 with 4". Without `sign`, the sentence gives the direction."""
    sizes = [(number(one.value if sign else abs(one.value), sign), one.players) for one in rows]
    return listed(
        f"{size} with {players}" if place else f"{size} {unit} {with_players([players])}"
        for place, (size, players) in enumerate(sizes)
    )


def outcome(reading: Reading) -> str:
    return f"{'loses' if reading.value < 0 else 'gains'} {number(abs(reading.value))}"
