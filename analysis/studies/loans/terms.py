"""The terms of the loan, and tables at which they differ."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from sim.games.le_havre.cards.rulebook import LeHavreRulebook, Loan
from sim.games.table import Table
from sim.inputs.rulebooks import apply_variant


def rules_of(table: Table) -> LeHavreRulebook:
    return cast(LeHavreRulebook, table.rulebook)


def terms_of(table: Table) -> Loan:
    return rules_of(table).loan


def changed(table: Table, changes: Mapping[str, Any]) -> Table:
    return Table(apply_variant(table.rulebook, changes, "the loan study"), table.players)


def both_lengths(tables: Sequence[Table]) -> list[Table]:
    other = next(name for name in ("standard", "short") if name != rules_of(tables[0]).options.length)
    return [*tables, *(changed(table, {"options": {"length": other}}) for table in tables)]
