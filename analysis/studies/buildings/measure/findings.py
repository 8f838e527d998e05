"""The rows of the building study's `findings.csv`."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from analysis.stats.estimates import Estimate
from analysis.studies.buildings.card_measures import MEASURES
from analysis.studies.buildings.results import Evidence
from analysis.studies.shared.audit.measure import audit_findings
from analysis.studies.shared.findings import EXPERIMENT

_SCHEMA = {
    "subject": pl.String,
    "players": pl.Int64,
    "measure": pl.String,
    "estimate": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "deals": pl.Int64,
    "verdict": pl.String,
    "kind": pl.String,
}


def findings_of(evidence: Evidence) -> pl.DataFrame:
    """In the report's order. A figure that could not be measured has no row, but for `worth`."""
    cards = pl.DataFrame(
        [
            (card.card.id, card.card.name, evidence.ranks[card.card.id], card.card.stand_in)
            for card in evidence.cards
        ],
        schema=["subject", "name", "rank", "stand_in"],
        orient="row",
    )
    audited = [row for audit in evidence.audits for row in audit_findings(audit)]
    rows = pl.DataFrame([*_rows(evidence), *audited], schema=_SCHEMA)
    return (
        rows.filter(pl.col("estimate").is_not_null() | (pl.col("measure") == "worth"))
        .with_columns(pl.col("estimate", "low", "high").round(6) + 0.0)
        .sort("players", maintain_order=True)
        .join(cards, on="subject", how="full", coalesce=True, maintain_order="right_left")
    )


def _rows(evidence: Evidence) -> Iterator[dict[str, Any]]:
    for value in evidence.values:
        for name, measure in MEASURES.items():
            verdict = measure.verdict(value) if measure.verdict else None
            yield _row(value.card.id, value.players, name, measure.of(value), verdict, measure.kind)
    for timing in evidence.timings:
        yield _row(timing.subject, timing.players, f"worth_in_round_{timing.round}", timing.worth)
        yield _row(timing.subject, timing.players, f"lead_in_round_{timing.round}", timing.lead)
    for pair in evidence.pairs:
        yield _row(pair.first.id, pair.players, f"extra_with_{pair.second.id}", pair.extra)
    for test in evidence.retests:
        yield _row(test.subject, test.players, f"imbalance_under_{test.policy}", test.imbalance, test.outcome)


def _row(
    subject: str,
    players: int,
    measure: str,
    estimate: Estimate,
    verdict: str | None = None,
    kind: str = EXPERIMENT,
) -> dict[str, Any]:
    place = {"subject": subject, "players": players, "measure": measure}
    return place | estimate.cells() | {"verdict": verdict, "kind": kind}
