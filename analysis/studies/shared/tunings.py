"""What came of tuning the bots again, and how findings tell their figures from the usual bots'."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from analysis.stats.estimates import Estimate
from analysis.studies.shared.findings import Row, finding
from sim.bots.policy import Policy

RETUNED = "_retuned"
BOTS, TUNING_GAIN = "bots", "tuning_gain"
ADAPTED, KEPT = "adapted", "kept"


@dataclass(frozen=True)
class Tuning:
    bot: Policy  # the one to play with
    games: int
    gain: Estimate  # of the search's result on its start, in lead
    is_better: bool

    def row(self, players: int, suffix: str = "") -> Row:
        return finding(BOTS, players, TUNING_GAIN + suffix, self.gain, ADAPTED if self.is_better else KEPT)


def as_retuned(rows: Iterable[Row]) -> Iterator[Row]:
    return (row | {"measure": row["measure"] + RETUNED} for row in rows)


def usual_findings(findings: pl.DataFrame) -> pl.DataFrame:
    return findings.filter(~pl.col("measure").str.ends_with(RETUNED))


def deciding_findings(findings: pl.DataFrame) -> pl.DataFrame:
    """Those of the bots that were tuned again, if any were, under the usual names."""
    retuned = findings.filter(pl.col("measure").str.ends_with(RETUNED))
    return (
        findings if retuned.is_empty() else retuned.with_columns(pl.col("measure").str.strip_suffix(RETUNED))
    )


def adapted_counts(findings: pl.DataFrame) -> set[int]:
    """The player counts at which tuning found a better bot."""
    return set(findings.filter(pl.col("measure").str.starts_with(TUNING_GAIN), verdict=ADAPTED)["players"])
