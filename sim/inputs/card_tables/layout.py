"""What the rows and columns of a card table mean, for reading and for writing one."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from sim.inputs.card_tables.notation import Unreadable, as_key, read_number
from sim.inputs.card_tables.sheets import (
    ID,
    PLACEHOLDER,
    Sheet,
    is_blank,
    is_commented,
    is_copy,
    is_crossed_out,
    is_struck,
    names_columns,
)
from sim.inputs.problems import Entries, KeyPath
from sim.inputs.shapes import Shape

TABLE, VALUE, NOTES = "table", "value", "notes"  # columns; `value` holds a rule's number
RULES, GUIDE = "rules", "guide"  # the table of rule numbers, and the sheet that explains the others
HEADING = ("game", "format")  # the rows of `rules` that say what the file is
FLAG = Shape({"type": "boolean"}, {})
NOTE_COLUMNS = {NOTES, "note", "comment", "comments", "remark", "remarks"}
COMMON_COLUMNS = frozenset({ID, TABLE, VALUE, "name"})  # known without knowing the game


@dataclass(frozen=True)
class Row:
    sheet: Sheet
    index: int
    columns: Mapping[str, int]

    def at(self, position: int | None) -> str:
        cells = self.sheet.rows[self.index]
        return cells[position] if position is not None and position < len(cells) else ""

    def text(self, column: str) -> str:
        text = self.typed(column)
        return "" if (column == ID and is_copy(text)) or PLACEHOLDER.fullmatch(text) else text

    def typed(self, column: str) -> str:
        return self.at(self.columns.get(column))

    def place(self, column: str) -> str:
        return self.sheet.place(self.index, self.columns.get(column))

    @property
    def filled(self) -> list[str]:
        """The columns in which something was typed for this very row."""
        return [key for key in self.columns if not (is_blank(self.text(key)) or is_copy(self.text(key)))]


@dataclass(frozen=True)
class Block:
    """A header and the rows down to the next one."""

    sheet: Sheet
    header: int
    headings: list[str]
    end: int

    @property
    def columns(self) -> dict[str, int]:
        """The first column of each heading, from left to right."""
        keys = list(map(as_key, self.headings))
        return {key: keys.index(key) for key in keys if key}

    def rows(self, known: Container[str] | None = None) -> Iterator[Row]:
        """Those that have something in a known column and are not commented out."""
        columns = {key: index for key, index in self.columns.items() if known is None or key in known}
        for index in range(self.header + 1, self.end):
            row = Row(self.sheet, index, columns)
            is_comment = is_commented(row.text(ID)) or is_commented(row.text(TABLE))
            if row.filled and not is_comment and as_key(row.text(ID)) != ID:
                yield row


def blocks_of(sheet: Sheet, known: Container[str] = COMMON_COLUMNS) -> list[Block]:
    if sheet.header is None:
        return []
    blocks = [Block(sheet, sheet.header, sheet.rows[sheet.header], len(sheet.rows))]
    for index in range(sheet.header + 1, len(sheet.rows)):
        cells, last = sheet.rows[index], blocks[-1]
        if not names_columns(cells) or is_crossed_out(cells):
            continue
        # With a card's id in it, it is that card's row, and "id" is its name or heads a table beside it.
        under_id = as_key(Row(sheet, index, last.columns).text(ID))
        if under_id and under_id not in known and under_id not in {*last.columns, *NOTE_COLUMNS}:
            continue
        blocks[-1] = replace(last, end=index)
        if index == last.header + 1 and under_id in ("", ID):
            # A header of two rows: either may be a group's title or a translation.
            pairs = zip_longest(blocks.pop().headings, cells, fillvalue="")
            lower_keys = set(map(as_key, cells))
            cells = [
                upper
                if as_key(upper) not in lower_keys
                and (not lower or (as_key(upper) in known and as_key(lower) not in known))
                else lower
                for upper, lower in pairs
            ]
        blocks.append(Block(sheet, index, cells, len(sheet.rows)))
    return blocks


def rows_of(sheets: Sequence[Sheet]) -> Iterator[Row]:
    rows = (row for sheet in sheets for block in blocks_of(sheet) for row in block.rows())
    return (row for row in rows if not is_struck(row.text(ID)))


def rules_of(
    shape: Shape, data: Mapping[str, Any], path: KeyPath = ()
) -> Iterator[tuple[KeyPath, Shape, Any]]:
    """Every rule number outside the tables of cards: its path, its shape and its value."""
    for key, field in shape.fields.items():
        if field.form == "record" and not field.optional:
            yield from rules_of(field, data[key], (*path, key))
        elif path or not (field.is_table or key == "game"):
            yield (*path, key), field, data[key]


def heading_of(sheets: Sequence[Sheet]) -> Entries:
    """The rows `game` and `format`, which can be read without knowing the game."""
    heading = Entries({}, {})
    for row in rows_of(sheets):
        key, text = as_key(row.text(ID)), row.text(VALUE)
        if key in HEADING and text and as_key(row.text(TABLE)) in ("", RULES):
            heading[key], heading.places[key,] = as_key(text).replace("_", "-"), row.place(VALUE)
            with suppress(Unreadable):
                heading[key] = read_number(text, whole=True)
    return heading
