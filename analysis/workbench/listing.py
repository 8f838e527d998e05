"""A table of cards, with the published figures of those that are as shipped."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean
from typing import Any

from analysis.lab.roles import CORE, DEAD, HEALTHY, IDLE, MUST_HAVE, NICHE
from analysis.workbench.design import Data, without_credits
from analysis.workbench.published import Figures, published
from sim.contract import Card, Rulebook
from sim.games import definition_of
from sim.inputs.card_tables.notation import written
from sim.inputs.shapes import is_empty, shape_of
from sim.inputs.shipped import OPTIONS, all_expansions, expansions_of, shipped_rulebook

# The keys that get a column, in a table that has them.
COLUMNS = ("build", "pay", "goods", "energy", "capacity", "price", "cost", "value", "ship_value", "points")
InPlay = dict[str, dict[int, Card]]  # by id and player count
ROLE_ORDER = (DEAD, IDLE, NICHE, HEALTHY, CORE, MUST_HAVE)


@dataclass(frozen=True)
class Row:
    id: str
    name: str
    card: Data
    cells: dict[str, str]
    status: str  # "new", "changed", "removed", or empty
    figures: dict[int, Figures]  # by player count

    @property
    def gain(self) -> float | None:
        return _mean([one.gain for one in self.figures.values()])

    @property
    def roles(self) -> dict[str, list[int]]:
        """The player counts at which it has each."""
        names = dict.fromkeys(one.role for one in self.figures.values() if one.role)
        return {name: [count for count, one in self.figures.items() if one.role == name] for name in names}

    def is_probably(self, role: str) -> bool:
        return all(one.is_probable for one in self.figures.values() if one.role == role)

    def order(self, column: str) -> Any:
        if column.isdecimal():
            return self.figures.get(int(column), Figures()).value
        if column in self.cells:
            value = self.card[column]
            return sum(value.values()) if isinstance(value, dict) else value
        if column == "role":
            return _mean([ROLE_ORDER.index(role) for role in self.roles if role in ROLE_ORDER])
        if column == "worth":
            return _mean([one.value for one in self.figures.values()])
        return self.gain if column == "gain" else self.name.casefold()


class Listing:
    def __init__(self, rulebook: Rulebook, table: str, players: int | None) -> None:
        self.table, self._players = table, players
        self._rulebook, self._shape = rulebook, shape_of(type(rulebook)).tables[table].item
        options = getattr(rulebook, OPTIONS)
        shipped = shipped_rulebook(rulebook.game, expansions_of(rulebook))
        # An option's list may name a card that only the design has.
        switches = {name: value for name, value in options if not isinstance(value, list)}
        self._shipped = shipped.model_copy(update={OPTIONS: type(options)(**switches)})
        self._every_card = getattr(shipped_rulebook(rulebook.game, all_expansions(rulebook.game)), table)
        self._published = published(
            rulebook.game, frozenset(name for name, is_on in options if is_on is True)
        )
        self.columns = [key for key in COLUMNS if key in self._shape.fields]

    @cached_property
    def counts(self) -> list[int]:
        """Those for which the table has figures."""
        cards = getattr(self._shipped, self.table)
        counts = {count for card in cards for count in self._published.get(card, ())}
        return sorted(count for count in counts if self._players in (None, count))

    def row(self, key: str) -> Row | None:
        own, shipped = (getattr(one, self.table).get(key) for one in (self._rulebook, self._shipped))
        if not shipped and key in self._every_card:  # its option is off
            shipped = self._every_card[key]
            own = own or shipped
        if not (own or shipped):
            return None
        card, as_shipped = (own or shipped).model_dump(mode="json"), self._shipped_in_play.get(key, {})
        status = "removed" if not own else "" if shipped else "new"
        # A ship also changes with its type, which shows in its text.
        if not status and (
            without_credits(card) != without_credits(shipped.model_dump(mode="json"))
            or _reading(self.in_play.get(key, {})) != _reading(as_shipped)
        ):
            status = "changed"
        name = card.get("name", name_of(key))
        if as_shipped and name == shipped.name:
            name = next(iter(as_shipped.values())).name  # which tells twins apart
        figures = {} if status else self._published.get(key, {})
        return Row(
            id=key,
            name=name,
            card=card,
            cells={column: self._cell(card, column) for column in self.columns},
            status=status,
            figures={count: figures[count] for count in self.counts if count in figures},
        )

    @cached_property
    def rows(self) -> dict[str, Row]:
        keys = self._every_card | getattr(self._rulebook, self.table)
        return {key: row for key in keys if (row := self.row(key))}

    @cached_property
    def in_play(self) -> InPlay:
        return cards_in_play(self._rulebook, self.table)

    @cached_property
    def _shipped_in_play(self) -> InPlay:
        return cards_in_play(self._shipped, self.table)

    @cached_property
    def highest(self) -> float:
        return max([1, *(one.value for one in self._figures if one.value)])

    @cached_property
    def has_gains(self) -> bool:
        return any(one.gain is not None for one in self._figures)

    @cached_property
    def has_roles(self) -> bool:
        return any(one.role for one in self._figures)

    @cached_property
    def _figures(self) -> list[Figures]:
        cards = getattr(self._shipped, self.table)
        return [one for card in cards for one in self._published.get(card, {}).values()]

    @cached_property
    def is_played(self) -> bool:
        """Whether the studies judge cards of this table."""
        return bool(self.counts or self.in_play)

    def shown(self, search: str, sort: str) -> list[Row]:
        """`sort` is a column, after a minus for the highest first. Blanks come last, or first if edited."""
        rows = [row for row in self.rows.values() if self._matches(row, search)]
        if self._players and self.is_played:
            rows = [row for row in rows if self._players in self.in_play.get(row.id, ())]
        column = sort.removeprefix("-")
        known = [row for row in rows if row.order(column) is not None]
        known.sort(key=lambda row: row.order(column), reverse=sort.startswith("-"))
        blanks = [row for row in rows if row.order(column) is None]
        return [*(row for row in blanks if row.status), *known, *(row for row in blanks if not row.status)]

    def _matches(self, row: Row, search: str) -> bool:
        texts = [card.text for card in self.in_play.get(row.id, {}).values()]
        marks = [row.card.get("group", ""), row.status, "stand-in" if row.card.get("stand_in") else ""]
        words = " ".join([row.name, *row.cells.values(), *marks, *row.roles, *texts]).casefold()
        return all(word in words for word in search.casefold().split())

    def _cell(self, card: Data, column: str) -> str:
        value = card[column]
        return "" if value != 0 and is_empty(value) else written(self._shape.fields[column], value)


def cards_in_play(rulebook: Rulebook, table: str) -> InPlay:
    return _in_play(rulebook.game, rulebook.model_dump_json(), table)


@lru_cache(maxsize=16)
def _in_play(game: str, rules: str, table: str) -> InPlay:
    """The rules are given as JSON, which can be a cache's key."""
    definition = definition_of(game)
    rulebook = definition.rulebook.model_validate_json(rules)
    found: InPlay = {}
    for count in definition.player_counts:
        for card in definition.cards(rulebook, count):
            if card.table == table:
                found.setdefault(card.id, {})[count] = card
    return found


def name_of(key: object) -> str:
    return str(key).replace("_", " ").capitalize()


def _reading(at: dict[int, Card]) -> list[tuple[str, int | None]]:
    return [(card.text, card.cost) for card in at.values()]


def _mean(values: list[Any]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
