"""The report's answer to whether boats pay at all."""

from analysis.report.document import DataTable
from analysis.studies.boats.results import Hiring
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, estimate_row, ranged


def hiring_table(hiring: Hiring) -> DataTable:
    columns = [
        PLAYERS,
        ranged("games_with_a_hire", "Games with a hire", ".0%"),
        ranged("hires_per_player", "Hires a player", ".1f"),
        ranged("never_hiring_lead", "Never hiring: lead", about="In points. One player never hires."),
        ranged("never_hiring_win_share", "Never hiring: win chance", "+.1%", "Against an even share."),
    ]
    rows = [estimate_row({"players": players}, row) for players, row in hiring.items()]
    return DataTable("Hiring", frame_of(rows), columns, "Ordinary games with these boats.")
