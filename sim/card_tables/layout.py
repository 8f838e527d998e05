"""What the rows and columns of a card table mean, for reading and for writing one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sim.card_tables.notation import Unreadable, as_key, read_number
from sim.card_tables.sheets import ID, Sheet
from sim.problems import Entries, KeyPath
from sim.shapes import Shape

TABLE, VALUE, NOTES = "table", "value", "notes"  # columns; `value` holds a rule's number
RULES, GUIDE = "rules", "guide"  # the table of rule numbers, and the sheet that explains the others
HEADING = ("game", "format")  # the rows of `rules` that say what the file is
FLAG = Shape({"type": "boolean"}, {})


@dataclass(frozen=True)
class Row:
    sheet: Sheet
    index: int
    columns: Mapping[str, int]

    def text(self, column: str) -> str:
        cells, position = self.sheet.rows[self.index], self.columns.get(column)
        return cells[position] if position is not None and position < len(cells) else ""

    def place(self, column: str) -> str:
        return self.sheet.place(self.index, self.columns.get(column))


def columns_of(sheet: Sheet) -> dict[str, int]:
    """The first column of each heading."""
    headings = [] if sheet.header is None else sheet.rows[sheet.header]
    return {as_key(text): index for index, text in reversed(list(enumerate(headings))) if as_key(text)}


def rows_of(sheet: Sheet, columns: Mapping[str, int]) -> Iterator[Row]:
    rows = (Row(sheet, index, columns) for index in range((sheet.header or 0) + 1, len(sheet.rows)))
    return (row for row in rows if any(map(row.text, columns)) and as_key(row.text(ID)) != ID)


def rules_of(
    shape: Shape, data: Mapping[str, Any], path: KeyPath = ()
) -> Iterator[tuple[KeyPath, Shape, Any]]:
    """Every rule number outside the tables of cards: its path, its shape and its value."""
    for key, field in shape.fields.items():
        if field.form == "record" and not field.optional:
            yield from rules_of(field, data[key], (*path, key))
        elif path or not (field.is_table or key == "game"):
            yield (*path, key), field, data[key]


def dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))


def heading_of(sheets: Sequence[Sheet]) -> Entries:
    """The rows `game` and `format`, which can be read without knowing the game."""
    heading = Entries({}, {})
    for sheet in sheets:
        for row in rows_of(sheet, columns_of(sheet)):
            key, text = as_key(row.text(ID)), row.text(VALUE)
            if key in HEADING and text and as_key(row.text(TABLE)) in ("", RULES):
                heading[key], heading.places[key,] = as_key(text).replace("_", "-"), row.place(VALUE)
                with suppress(Unreadable):
                    heading[key] = read_number(text, whole=True)
    return heading
