"""The report's answer to whether boats pay at all."""

from analysis.report.document import DataTable, Paragraph, Section, Strong, Text
from analysis.stats.estimates import average
from analysis.studies.boats.results import Hiring
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, Part, estimate_row, ranged
from analysis.studies.shared.phrases import amount


def hiring_part(hiring: Hiring) -> Part:
    columns = [
        PLAYERS,
        ranged("games_with_a_hire", "Games with a hire", ".0%"),
        ranged("hires_per_player", "Hires a player", ".1f"),
        ranged("never_hiring_lead", "Never hiring: lead", about="In points. One player never hires."),
        ranged("never_hiring_win_share", "Never hiring: win chance", "+.1%", "Against an even share."),
    ]
    table = DataTable(
        "Hiring", frame_of([estimate_row({"players": n}, row) for n, row in hiring.items()]), columns
    )
    hired, each, lead = (average(row[column.key] for row in hiring.values()) for column in columns[1:4])
    answer = "pay" if lead.high < 0 else "do not pay" if lead.low > 0 else "are not shown to pay"
    headline: Text = [
        Strong(f"These boats {answer}."),
        f" They are hired in {hired.value:.0%} of games, {each.value:.1f} times by each player, and one who "
        f"never hires finishes {amount(lead if lead.value > 0 else -lead, 'points')} "
        f"{'ahead' if lead.value > 0 else 'behind'}.",
    ]
    return Part([headline], [Section("Do boats pay?", [Paragraph(headline), table], id="hiring")])
