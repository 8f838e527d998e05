"""Puts the parts of the loan and boat reports together."""

import math
from collections.abc import Iterable, Sequence

import polars as pl

from analysis.report.document import Paragraph
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_CLOSE
from analysis.studies.shared.parts import Row, finding

HEADLINES = 5
EXPERIMENT, DESCRIPTION = "experiment", "description"
READING_RANGES = (
    "A range in brackets, or a line or band round a dot, shows where the true average very likely lies "
    "(a 95% interval). Single games vary far more."
)


def measured(
    subject: str, players: int, measure: str, estimate: Estimate, verdict: str = "", kind: str = EXPERIMENT
) -> Row:
    return finding(subject, players, measure, estimate, verdict) | {"verdict": verdict or None, "kind": kind}


def findings_frame(rows: Iterable[Row]) -> pl.DataFrame:
    """A figure that could not be measured has no row, unless it carries a verdict."""
    numbers = dict.fromkeys(("estimate", "low", "high"), pl.Float64)
    kept = [row for row in rows if row["estimate"] is not None or row["verdict"]]
    frame = pl.DataFrame(kept, schema_overrides=numbers, infer_schema_length=None)
    return frame.with_columns(pl.col(*numbers).round(6) + 0.0)


def gravity(verdict: str, distance: Estimate) -> tuple[int, float]:
    """Out of line comes before in doubt, and that before fair; then the larger distance."""
    return {FAIR: 0, TOO_CLOSE: 1}.get(verdict, 2), abs(distance.value) if distance.known else 0.0


def pairing_gain(what: str, comparisons: Sequence[tuple[int, float]]) -> list[Paragraph]:
    """Each comparison is its pairs of games, and the independent games that would measure it as closely."""
    finite = [(pairs, games) for pairs, games in comparisons if pairs and math.isfinite(games)]
    if not finite:
        return []
    pairs, games = (sum(column) for column in zip(*finite, strict=True))
    return [
        Paragraph(
            f"{what} rest on {pairs:,} pairs of games, each pair on one deal. Intervals as narrow would take "
            f"{games:,.0f} independent games, {games / (2 * pairs):.1f} times as many."
        )
    ]
