"""What each part of a study hands to its report: findings, and the rows and columns of tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from analysis.report.document import Column, Section, Text
from analysis.stats.estimates import Estimate

Row = dict[str, Any]

PLAYERS = Column("players", "Players", "d")
DEALS = Column("deals", "Deals", ",d")
VERDICT = Column("verdict", "Verdict")
INTERVAL = ("low", "high")


@dataclass(frozen=True)
class Part:
    headlines: Sequence[Text]
    sections: Sequence[Section]
    findings: Sequence[Row]
    limits: Sequence[Text] = ()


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


def ranged(key: str, label: str, spec: str = "+.1f", about: str = "") -> Column:
    return Column(key, label, spec, interval=(f"{key}_low", f"{key}_high"), about=about)


def cells(key: str, estimate: Estimate) -> Row:
    return finding_cells(key, estimate.cells())


def finding_cells(key: str, row: Mapping[str, Any]) -> Row:
    """A finding's figures, to stand beside another's in one row. `ranged` is their column."""
    return {key: row["estimate"], f"{key}_low": row["low"], f"{key}_high": row["high"]}


def frame_of(rows: Iterable[Mapping[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), infer_schema_length=None)
