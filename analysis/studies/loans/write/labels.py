"""The names and columns that the parts of the report share."""

from analysis.report.document import Column
from analysis.studies.loans.habits import AT_ONCE, AVOIDER, BORROWER, COURT, SPENDER, Situation
from analysis.studies.shared.findings import Row

HABIT_NAMES = {
    AVOIDER: "Never borrow",
    BORROWER: "Borrow and carry",
    AT_ONCE: "Repay at once",
    SPENDER: "Spend down",
    COURT: "Local Court",
}
LENGTHS = {"standard": "standard", "short": "shortened"}
LENGTH = Column("length", "Game")
LOAN_COLUMNS = [
    Column("loans_taken", "Loans taken", ".1f"),
    Column("loans_repaid", "Repaid", ".1f"),
    Column("loans_cancelled", "Cancelled in court", ".1f"),
    Column("loans_left", "Left at the end", ".1f"),
    Column("interest_paid", "Interest paid", ".1f"),
]


def place_of(situation: Situation) -> Row:
    return {"players": situation.players, "length": LENGTHS[situation.length]}
