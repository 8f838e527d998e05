"""The names and columns that the parts of the report share."""

from analysis.report.document import Column
from analysis.studies.loans.habits import AT_ONCE, AVOIDER, BORROWER, COURT, SPENDER, Situation
from analysis.studies.loans.terms import END_PENALTY, INTEREST, REPAY, moving_keys
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import Row
from sim.games.le_havre.cards.rulebook import Loan

HABIT_NAMES = {
    AVOIDER: "Never borrow",
    BORROWER: "Borrow and carry",
    AT_ONCE: "Repay at once",
    SPENDER: "Spend down",
    COURT: "Local Court",
}
PLANS = {
    "at_once": "at once with any francs",
    "when_spare": "whenever francs are spare",
    "from_half": "with spare francs from halfway",
    "from_three_quarters": "with spare francs late in the game",
    "to_stop_interest": "only when that lowers the interest",
}
TERMS = {INTEREST: "interest", REPAY: "repayment", END_PENALTY: "end penalty"}
_RULES = TERMS | {"heavy_interest": "interest for heavy debt", "interest_per_loan": "interest on each loan"}
BOT = Column("bot", "Bots")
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
    return {"players": situation.players, "length": LENGTHS[situation.length], "bot": situation.field.name}


def term_name(terms: Loan, term: str) -> str:
    """It names every rule that changes with the term."""
    name, *along = (_RULES[key] for key in moving_keys(terms, term))
    return name + "".join(f" (and the {other} by as much)" for other in along)


def terms_sentence(terms: Loan) -> str:
    interest = f"{terms.interest} a round for any debt"
    if terms.interest_per_loan:
        interest = f"{terms.interest_per_loan} a round for each loan"
    elif terms.heavy_interest is not None:
        interest = f"{terms.interest} a round, or {terms.heavy_interest} for heavy debt"
    return (
        f"A loan brings {counted(terms.receive, 'franc')} and costs {terms.repay} to repay, or "
        f"{terms.end_penalty} at scoring. Interest is {interest}."
    )
