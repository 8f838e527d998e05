"""What is each card worth? The table that the report opens with."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from analysis.lab.cards import CASH_VALUE, GAIN
from analysis.lab.findings import Finding
from analysis.lab.questions import Lab
from analysis.lab.roles import DEAD, MUST_HAVE
from analysis.report.exhibits import Answer, Cell, Column, Grid, Link, Tabs, figure, number, player_columns
from analysis.stats.verdicts import Verdict
from analysis.studies.buildings.deck import Studied, level_with, role_cell, studied_cards
from sim.contract import Card
from sim.wording import listed, player_counts

SORTS = {"start": "Standard", "ship": "Ships"}  # where a tab is not named after its group
PRINTED_ROWS = 16

Item = TypeVar("Item")


@dataclass(frozen=True, eq=False, kw_only=True)
class Values(Answer):
    table: Grid | Tabs
    best: Link | None  # of the first tab
    rivals: list[Link]  # for that place, as far as the games can tell
    cards: int
    stand_ins: int
    are_built: bool  # any of them
    are_sold: bool
    have_numbers: bool  # in their names


def answer(lab: Lab) -> Values:
    deck, counts = lab.answer(studied_cards), [table.players for table in lab.tables]
    groups = dict.fromkeys(card.group for table in lab.tables for card in table.cards)
    sorts = {
        _sort_of(group): [one for one in deck if _sort_of(one.card.group) == _sort_of(group)]
        for group in groups
    }
    sorts = {sort: cards for sort, cards in sorts.items() if cards}
    grids = {sort: _grid(sort, cards, counts) for sort, cards in sorts.items()}
    first, *others = next(iter(sorts.values()))
    return Values(
        table=Tabs(grids) if len(grids) > 1 else next(iter(grids.values())),
        best=first.link if first.average(CASH_VALUE).known else None,
        rivals=[one.link for one in level_with(first, others, CASH_VALUE)],
        cards=len(deck),
        are_built=any(one.card.can_be_built for one in deck),
        are_sold=any(one.card.resale for one in deck),
        have_numbers=any(one.card.name[-1].isdigit() for one in deck),
        stand_ins=sum(one.card.stand_in for one in deck),
        sheets=[_verdicts(deck)],
    )


def _sort_of(group: str) -> str:
    return SORTS.get(group, group.replace("_", " ").capitalize())


def _grid(sort: str, cards: Sequence[Studied], counts: Sequence[int]) -> Grid:
    top_value = max(
        (one.value for card in cards for one in card.findings(CASH_VALUE) if one.known), default=1
    )
    gains = [card.average(GAIN) for card in cards]
    top_gain = max((abs(one.value) for one in gains if one.known), default=1)

    def value(found: Finding) -> Cell:
        return figure(found, shade=min(max(found.value / max(top_value, 1), 0), 1))

    def gain(card: Studied) -> Cell:
        each = [f"{one} with {one.players}" for one in card.findings(GAIN) if one.known]
        return figure(card.average(GAIN), bar=card.average(GAIN).value / max(top_gain, 1), hint=listed(each))

    columns: list[Column | str] = [
        "Card",
        "Built from",
        "Price",
        *player_columns(counts, "Cash value, by players"),
        "Adds when taken",
        "Its action",
    ]
    rows: list[list[Cell | Link]] = [
        [
            card.link,
            Cell(_materials(card.card), is_minor=True),
            number(card.card.cost),
            *(value(card.at[count][CASH_VALUE]) if count in card.at else Cell() for count in counts),
            gain(card),
            _role(card),
        ]
        for card in cards
    ]
    unused = {1} if not any(card.card.materials for card in cards) else set()
    unused |= {len(columns) - 1} if not any(card.card.action for card in cards) else set()
    columns, rows = _without(unused, columns), [_without(unused, row) for row in rows]
    return Grid(
        f"{sort} cards" if sort != SORTS["ship"] else sort,
        columns,
        rows,
        sortable=True,
        first_rows=PRINTED_ROWS,
    )


def _materials(card: Card) -> str:
    return card.materials.replace(" and ", ", ") or ("" if card.cost is None else "buy only")


def _without(indexes: set[int], items: list[Item]) -> list[Item]:
    return [item for index, item in enumerate(items) if index not in indexes]


def _role(card: Studied) -> Cell:
    """A sure fault of its action at any player count is named, and otherwise the usual role."""
    for fault in (MUST_HAVE, DEAD):
        if counts := card.counts_with(fault):
            return role_cell(Verdict(fault), "" if card.always_has(fault) else f", {player_counts(counts)}")
    roles = [one.role_as_shown for one in card.at.values() if one.comes_up]
    usual = statistics.mode(role.word for role in roles) if roles else ""
    return role_cell(Verdict(usual, is_sure=Verdict(usual) in roles))


def _verdicts(deck: Sequence[Studied]) -> Grid:
    rows: list[list[Cell | str]] = [
        [card.link.text, number(count), str(one.verdict), str(one.role), listed(one.faults)]
        for card in deck
        for count, one in card.at.items()
    ]
    return Grid("Verdicts", ["Card", "Players", "Verdict", "Role", "Faults"], rows)
