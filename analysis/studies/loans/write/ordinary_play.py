"""Loans in ordinary play, for the workbook: when they are taken, and the score of those who take them."""

from collections.abc import Mapping

from analysis.report.document import Column, DataTable
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.results import OrdinaryLoans, Slopes
from analysis.studies.loans.write.labels import BOT, LENGTH, LOAN_COLUMNS, place_of
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, cells, ranged


def ordinary_sheets(ordinary: Mapping[Situation, OrdinaryLoans]) -> list[DataTable]:
    points, rows = [], []
    for one, loans in ordinary.items():
        rows.append(place_of(one) | {name: total.value for name, total in loans.totals.items()})
        points += [place_of(one) | {"round": n} | new.cells() for n, new in enumerate(loans.rounds, start=1)]
    place = [PLAYERS, LENGTH, BOT]
    columns = [*place, Column("borrower_share", "Players who borrow", ".0%"), *LOAN_COLUMNS]
    each_round = [*place, Column("round", "Round", "d"), Column("estimate", "Loans", ".2f", ("low", "high"))]
    return [
        DataTable("Loans in ordinary play", frame_of(rows), columns, "For each player, with no experiment."),
        DataTable("Loans by round", frame_of(points), each_round),
    ]


def slopes_sheet(slopes: Mapping[Situation, Slopes]) -> DataTable:
    rows = [
        place_of(one)
        | cells("caused", here.caused)
        | cells("naive_score_per_taken", here.naive["taken"])
        | cells("naive_score_per_left", here.naive["left"])
        for one, here in slopes.items()
    ]
    columns = [
        PLAYERS,
        ranged("caused", "By experiment, for each loan taken", about="Borrowing against avoiding, per loan."),
        ranged("naive_score_per_taken", "Score sheets, for each loan taken"),
        ranged("naive_score_per_left", "Score sheets, for each loan held at the end"),
    ]
    caption = "Score sheets do not show what loans do, as a player with a bad game is also forced to borrow."
    return DataTable("Francs of score for each loan", frame_of(rows), columns, caption)
