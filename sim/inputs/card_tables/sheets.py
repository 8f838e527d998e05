"""A table's cells as text, wherever they came from, and the limits on them."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

from sim.errors import InputError
from sim.inputs.card_tables.notation import as_key

MAX_ROWS = 2_000
MAX_COLUMNS = 100
MAX_CELLS = 8_000  # that are not empty
MAX_CELL_LENGTH = 2_000
LISTED = 5  # names in one message

ID = "id"  # the column that every table has
# In a CSV file an apostrophe goes before text that a spreadsheet would take for a formula.
FORMULA_LIKE = re.compile(r"'*\s*[=+\-@]")
# What a spreadsheet writes into a CSV file for a formula that failed.
ERROR_VALUE = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!|#{3,})|Err:\d{3}")
# What people, R, pandas and databases put in a cell that has no value.
PLACEHOLDER = re.compile(r"[-\u2010-\u2015\u2212]+|NA|[Nn]/[Aa]|<NA>|NaN|nan|NULL|null")
COMMENT_MARKS = ("#", "//")


class Faulty(str):
    """Stands for a cell that has no usable value. The text is the reason."""


class Cell(str):
    """A cell's text on one line, and what else a person sees in it."""

    lines: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # said if the cell is read
    is_struck = False  # all of it
    is_copy = False  # of the first cell of a merged range


def cell_of(text: str) -> Cell:
    cell = Cell(tidied(text))
    cell.lines = tuple(filter(None, map(tidied, text.splitlines())))
    return cell


def is_struck(text: str) -> bool:
    return isinstance(text, Cell) and text.is_struck


def is_copy(text: str) -> bool:
    return isinstance(text, Cell) and text.is_copy


def is_blank(text: str) -> bool:
    """A column of tick boxes has FALSE in every row."""
    return text.lower() in ("", "false", "\N{BALLOT BOX}") or bool(PLACEHOLDER.fullmatch(text))


def is_commented(text: str) -> bool:
    return text.startswith(COMMENT_MARKS)


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a CSV file
    rows: list[list[str]]
    delimiter: str = ""  # of a CSV file
    doubts: list[str] = field(default_factory=list)  # said if the sheet is read
    text: str = ""  # of a CSV file

    @cached_property
    def header(self) -> int | None:
        """The index of the first row that names the column `id` and another one, if possible no comment."""
        headers = [index for index, row in enumerate(self.rows) if names_columns(row)]
        plain = (index for index in headers if not is_crossed_out(self.rows[index]))
        return next(plain, headers[0] if headers else None)

    def place(self, row: int, column: int | None = None) -> str:
        sheet = f"sheet '{self.name}', " if self.name else ""
        return f"{sheet}row {row + 1}" + ("" if column is None else f", column {column_letters(column)}")


def names_columns(row: list[str]) -> bool:
    return sum(map(bool, row)) > 1 and ID in map(as_key, filter(None, row))


def is_crossed_out(header: list[str]) -> bool:
    """Commented out or struck out. A heading that is only "#" is that of a column of numbers."""
    first = next(filter(None, header))
    return (is_commented(first) and first != "#") or all(map(is_struck, filter(None, header)))


def listed(names: list[str]) -> str:
    return ", ".join(names[:LISTED]) + (" and others" if names[LISTED:] else "")


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def tidied(text: str) -> str:
    visible = re.sub(r"[\x00-\x1f\x7f]", " ", re.sub(r"[\u200b\ufeff]", "", text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def check_size(source: str, rows: int, columns: int, cells: int) -> None:
    sizes = {"rows": (rows, MAX_ROWS), "columns": (columns, MAX_COLUMNS), "filled cells": (cells, MAX_CELLS)}
    for what, (count, limit) in sizes.items():
        if count > limit:
            raise InputError(f"{source}: the limit is {limit:,} {what}, and the file has {count:,}.")
