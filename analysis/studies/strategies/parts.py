"""What each part of the study hands to the report, and the wording that they share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from analysis.estimates import Estimate
from analysis.report.document import Column, Section, Text

Row = dict[str, Any]

PLAYERS = Column("players", "Players")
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


def cells(prefix: str, row: Mapping[str, Any]) -> Row:
    """A finding's figures, to stand beside another's in one row. `ranged` is their column."""
    return {prefix: row["estimate"], f"{prefix}_low": row["low"], f"{prefix}_high": row["high"]}


def frame_of(rows: Iterable[Mapping[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), infer_schema_length=None)


def share_text(share: Estimate) -> str:
    spec = ".1%" if share.margin < 0.02 else ".0%"
    low, high = max(share.low, 0), min(share.high, 1)
    return f"{share.value:{spec}} of games (95% interval {low:{spec}} to {high:{spec}})"


def title_of(name: str) -> str:
    """A strategy's name in a sentence. A user's path stays as it was typed."""
    return name if "." in name else name.replace("_", " ")
