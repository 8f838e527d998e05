"""The terms of the loan, and tables at which they differ."""

from collections.abc import Mapping
from functools import cache
from typing import Any, cast

from sim.contract import Rulebook
from sim.games.le_havre.cards.effects import MAX_AMOUNT
from sim.games.le_havre.cards.rulebook import LeHavreRulebook, Loan
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.variants import apply_variant

INTEREST, REPAY, END_PENALTY = "interest", "repay", "end_penalty"


def rules_of(table: Table) -> LeHavreRulebook:
    return cast(LeHavreRulebook, table.rulebook)


def terms_of(table: Table) -> Loan:
    return rules_of(table).loan


def changed(table: Table, changes: Mapping[str, Any]) -> Table:
    return Table(apply_variant(table.rulebook, changes, "the loan study"), table.players)


def moving_keys(terms: Loan, term: str) -> list[str]:
    """The rule that a sweep of the term sets, and then any that moves by as much, lest it be a way round."""
    if term == INTEREST and terms.interest_per_loan:
        return ["interest_per_loan"]
    if term == INTEREST and terms.heavy_interest is not None:
        return [INTEREST, "heavy_interest"]
    return [REPAY, END_PENALTY] if term == REPAY else [term]


def value_of(terms: Loan, term: str) -> int:
    return int(getattr(terms, moving_keys(terms, term)[0]))


def with_term(table: Table, term: str, value: int) -> Table:
    terms = terms_of(table)
    step = value - value_of(terms, term)
    moved = {key: min(max(getattr(terms, key) + step, 0), MAX_AMOUNT) for key in moving_keys(terms, term)}
    # At 0 a loan, the ordinary interest would come back into force.
    free = {INTEREST: 0, "heavy_interest": "none"} if moved.get("interest_per_loan") == 0 else {}
    return changed(table, {"loan": moved | free})


@cache
def printed_terms() -> Loan:
    return cast(LeHavreRulebook, load_rulebook("le-havre")).loan


def at_other_length(table: Table) -> Table:
    other = "standard" if rules_of(table).options.length == "short" else "short"
    return changed(table, {"options": {"length": other}})


def differ_in_loans(before: Rulebook, after: Rulebook) -> bool:
    """Never in a game without loans."""
    return isinstance(before, LeHavreRulebook) and before.loan != cast(LeHavreRulebook, after).loan


def surcharge(terms: Loan) -> int:
    """What it costs to be rid of a loan, beyond what that brought and without interest."""
    return min(terms.repay, terms.end_penalty) - terms.receive
