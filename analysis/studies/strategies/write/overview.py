"""The summary's figure: every seat and strategy against an even share of the wins."""

import polars as pl

from analysis.lab.tournament import REFERENCE
from analysis.report import figures
from analysis.report.document import Figure
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.phrases import title_of
from analysis.studies.strategies.seat_rows import beyond_even
from analysis.studies.strategies.write.seat_headlines import judged_seats, ordinal, rows_of

MOST_STRATEGIES = 6


def overview(findings: pl.DataFrame) -> Figure:
    shares = [row for row in rows_of(findings, "win_share") if row["subject"] != REFERENCE]
    names = list(dict.fromkeys(row["subject"] for row in sorted(shares, key=beyond_even, reverse=True)))
    labelled = [
        *((f"{ordinal(row).capitalize()} player", row) for row in judged_seats(findings)),
        *(
            (title_of(name), row)
            for name in names[:MOST_STRATEGIES]
            for row in shares
            if row["subject"] == name
        ),
    ]
    frame = frame_of(
        {"name": name, "players": row["players"], "estimate": 100 * beyond_even(row)}
        for name, row in labelled
    )
    return figures.heat_map(
        frame,
        "What a seat or a strategy is worth",
        row="name",
        column="players",
        axis="Extra wins in 100 games",
        column_axis="Players",
        format="+.0f",
        caption=f"The best {MOST_STRATEGIES} of {len(names)} strategies."
        if len(names) > MOST_STRATEGIES
        else "",
    )
