"""What a figure is called in a table's row."""

from analysis.lab.boats import FAIR_VALUE, HIRED_SHARE, IMBALANCE
from analysis.lab.cards import BAN_LOSS, BANNED_WINS, CASH_VALUE, GAIN, GAINED_SHARE
from analysis.lab.findings import Finding
from analysis.lab.seats import SEAT_NAMES, SEAT_WIN_SHARE
from analysis.lab.tournament import WIN_SHARE
from analysis.studies.compare.sides import USES
from analysis.studies.loans.borrowing import BORROWING

OF_A_CARD = {
    CASH_VALUE: "cash value",
    GAIN: "adds when taken",
    BANNED_WINS: "wins of a player who may not use it",
    BAN_LOSS: "lead lost by a player who may not use it",
    USES: "visits in a game",
    GAINED_SHARE: "games in which a player gains it",
    FAIR_VALUE: "break-even pay",
    IMBALANCE: "pay above its break-even",
    HIRED_SHARE: "games in which it is hired",
}


def label_of(finding: Finding, card_name: str = "") -> str:
    measure = finding.measure
    if card_name:
        return f"{card_name}: {OF_A_CARD.get(measure, measure.label.lower())}"
    if measure == SEAT_WIN_SHARE and isinstance(finding.case, int):
        return f"Wins of the {SEAT_NAMES[finding.case]} player"
    if measure == WIN_SHARE:
        return f"Wins of the {finding.subject.replace('_', ' ')} strategy"
    return "Lead gained by borrowing freely" if finding.subject == BORROWING else measure.label
