"""The faults and blind spots in a findings table, gathered over the player counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from analysis.lab.card_roles import BAD_DEAL, DEAD, FAULTS, Ruling
from analysis.studies.shared.findings import Row, findings_frame
from analysis.studies.shared.ruling_rows import BLIND_SPOT, SCREENED, ruling_rows


@dataclass(frozen=True)
class Fault:
    """One finding on one card, at the player counts that show it."""

    subject: str
    finding: str
    is_sure: bool
    rows: Sequence[Row]  # the worst first

    @property
    def players(self) -> list[int]:
        return sorted({row["players"] for row in self.rows})

    @property
    def worst(self) -> Row:
        return self.rows[0]


def faults_in(findings: pl.DataFrame, screened: bool = False) -> list[Fault]:
    """Gravest first, and blind spots last. A fault is only probable if no player count is sure of it."""
    rows = findings.filter(
        pl.col("finding").is_not_null(), pl.col("measure").str.starts_with(SCREENED) == screened
    )
    faults = []
    for (subject, finding), group in rows.group_by("subject", "finding", maintain_order=True):
        is_sure = bool(group["sure"].any())
        kept = sorted(group.filter(sure=is_sure).to_dicts(), key=_mildness)
        faults.append(Fault(str(subject), str(finding), is_sure, kept))
    order = [*FAULTS, BLIND_SPOT]
    return sorted(
        faults,
        key=lambda one: (
            one.finding == BLIND_SPOT, not one.is_sure, order.index(one.finding), -len(one.players),
            _mildness(one.worst),
        ),
    )  # fmt: skip


def faults_of(rulings: Sequence[Ruling]) -> list[Fault]:
    rows = [row for ruling in rulings for row in ruling_rows(ruling)]
    return faults_in(findings_frame(rows)) if rows else []


def _mildness(row: Row) -> float:
    measure, figure = row["measure"].removeprefix(SCREENED), float(row["estimate"])
    if measure == "banned_win_share":
        return figure * int(row["players"])
    return figure if row["finding"] in (DEAD, BAD_DEAL) else -figure
