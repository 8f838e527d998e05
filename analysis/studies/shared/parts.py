"""What each part of a study hands to its report, and the rows and columns of its tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.report.document import Column, Section, Text
from analysis.stats.estimates import Estimate
from analysis.studies.shared.findings import Row

HEADLINES = 5
PLAYERS = Column("players", "Players", "d")
DEALS = Column("deals", "Deals", ",d")
VERDICT = Column("verdict", "Verdict")
INTERVAL = ("low", "high")


@dataclass(frozen=True)
class Part:
    headlines: Sequence[Text]
    sections: Sequence[Section]
    findings: Sequence[Row] = ()
    limits: Sequence[Text] = ()


def ranged(key: str, label: str, spec: str = "+.1f", about: str = "") -> Column:
    return Column(key, label, spec, interval=(f"{key}_low", f"{key}_high"), about=about)


def cells(key: str, estimate: Estimate) -> Row:
    return finding_cells(key, estimate.cells())


def finding_cells(key: str, row: Mapping[str, Any]) -> Row:
    """A finding's figures, to stand beside another's in one row. `ranged` is their column."""
    return {key: row["estimate"], f"{key}_low": row["low"], f"{key}_high": row["high"]}


def estimate_row(place: Row, estimates: Mapping[str, Estimate]) -> Row:
    return place | {key: cell for name, one in estimates.items() for key, cell in cells(name, one).items()}
