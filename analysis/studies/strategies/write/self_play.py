"""One bot in every seat: seat advantage and scores."""

from collections.abc import Iterator, Mapping

import polars as pl

from analysis.report.document import Block, Code, Column, DataTable, Paragraph, Section
from analysis.stats.estimates import Estimate
from analysis.studies.balance_seats.results import TOLERANCE
from analysis.studies.shared.findings import Row, frame_of, share_finding
from analysis.studies.shared.parts import (
    DEALS,
    INTERVAL,
    PLAYERS,
    VERDICT,
    Part,
    cells,
    finding_cells,
    ranged,
)
from analysis.studies.strategies import seat_rows
from analysis.studies.strategies.results import EXPERT, SEAT_TOLERANCE, Seat, SeatResult
from analysis.studies.strategies.write.seat_headlines import ORDINALS, bot_of, judged_seats, ordinal, rows_of
from sim.wording import listed


def seats_part(seats: Mapping[Seat, SeatResult], findings: pl.DataFrame, unit: str) -> Part:
    rows = [
        share_finding(f"seat_{seat}", players, seat_rows.AS_IT_IS, one.wins, one.verdict)
        | cells("lead", one.lead)
        | {"seat": seat, "even": 1 / players}
        for (players, seat), one in seats.items()
    ]
    columns = [
        PLAYERS,
        Column("seat", "Seat", about="Seat 0 moves first."),
        Column("estimate", "Wins", ".1%", INTERVAL),
        Column("even", "Even share", ".1%"),
        VERDICT,
        ranged("lead", f"Above the average, in {unit}", "+.1f"),
        DEALS,
    ]
    bot = bot_of(judged_seats(findings)[0])
    caption = (
        f"{bot} plays every seat. A seat is fair if it is shown to be within "
        f"{100 * SEAT_TOLERANCE:g} wins in 100 games of an even share."
    )
    blocks = [DataTable("Seats", frame_of(rows), columns, caption), *_seat_checks(findings, bot)]
    return Part([], [Section("Seat advantage", blocks, id="seats")])


def _seat_checks(findings: pl.DataFrame, bot: str) -> Iterator[Block]:
    cases = {
        seat_rows.OTHER_READING: "if {change}",
        seat_rows.WITH_GOODS: "{change}",
    }
    if bot == EXPERT:
        cases[seat_rows.AS_IT_IS] = "the weaker tuned in every seat"
    lines: dict[tuple[int, str], Row] = {}
    for measure, case in cases.items():
        for row in rows_of(findings, measure):
            line = {"players": row["players"], "case": case.format_map(row), "deals": row["deals"]}
            lines.setdefault((row["players"], measure), line).update(finding_cells(ordinal(row), row))
    if lines:
        frame = frame_of(sorted(lines.values(), key=lambda line: line["players"]))
        wins = [ranged(seat, f"{seat.capitalize()} player", ".1%") for seat in ORDINALS if seat in frame]
        yield DataTable(
            "Wins by seat, with one change", frame, [PLAYERS, Column("case", "Change"), *wins, DEALS]
        )
    if searches := rows_of(findings, seat_rows.GIFTS_TRIED):
        tried = listed(f"{row['estimate']:.0f} with {row['players']} players" for row in searches)
        yield Paragraph(
            [
                f"Starting goods are given only if fresh deals show every seat within {100 * TOLERANCE:g} "
                f"wins in 100 games of an even share. Gifts tried: {tried}. ",
                Code("portsim balance GAME seats --players N"),
                " searches for longer, at any player count, and writes what it finds as a variant.",
            ]
        )


def scores_part(scores: Mapping[int, Mapping[str, Estimate]], unit: str) -> Part:
    rows = [
        {"players": players, "rounds": here["rounds"].cells()["estimate"]}
        | here["winning_score"].cells()
        | cells("average", here["mean_score"])
        for players, here in scores.items()
    ]
    columns = [
        PLAYERS,
        Column("estimate", "Winner's score", ".1f", INTERVAL),
        ranged("average", "Everyone's score", ".1f"),
        Column("rounds", "Rounds", ".1f"),
        DEALS,
    ]
    caption = f"Averages in {unit}, with tuned in every seat. Compare them with the scores at your own table."
    table = DataTable("Scores in self-play", frame_of(rows), columns, caption)
    return Part([], [Section("What the bots score", [table], id="scores")])
