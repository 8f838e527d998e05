"""The rows of a study's findings, as its `measure` makes them."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_CLOSE

Row = dict[str, Any]

EXPERIMENT, DESCRIPTION = "experiment", "description"


def finding(subject: str, players: int | None, measure: str, estimate: Estimate, verdict: str = "") -> Row:
    return {
        "subject": subject,
        "players": players,
        "measure": measure,
        **estimate.cells(),
        "verdict": verdict,
    }


def share_finding(subject: str, players: int | None, measure: str, share: Estimate, verdict: str = "") -> Row:
    row = finding(subject, players, measure, share, verdict)
    return row | ({"low": max(share.low, 0.0), "high": min(share.high, 1.0)} if share.known else {})


def frame_of(rows: Iterable[Mapping[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), infer_schema_length=None)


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


def severity(verdict: str, distance: Estimate) -> tuple[int, float]:
    """Out of line comes before in doubt, and that before fair; then the larger distance."""
    return {FAIR: 0, TOO_CLOSE: 1}.get(verdict, 2), abs(distance.value) if distance.known else 0.0
