"""A table's cells as text, wherever they came from, and the limits on them."""

import re
import unicodedata
from dataclasses import dataclass

from sim.card_tables.notation import as_key
from sim.errors import InputError

MAX_ROWS = 2_000
MAX_COLUMNS = 100
MAX_CELLS = 8_000  # that are not empty
MAX_CELL_LENGTH = 2_000

ID = "id"  # the column that every table has
# In a CSV file an apostrophe goes before text that a spreadsheet would take for a formula.
FORMULA_LIKE = re.compile(r"'*\s*[=+\-@]")


class Faulty(str):
    """Stands for a workbook's cell that has no usable value. The text is the reason."""


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a CSV file
    rows: list[list[str]]

    @property
    def header(self) -> int | None:
        """The index of the first row that names the column `id` and another one."""
        is_header = (ID in map(as_key, row) and sum(map(bool, row)) > 1 for row in self.rows)
        return next((index for index, found in enumerate(is_header) if found), None)

    def place(self, row: int, column: int | None = None) -> str:
        sheet = f"sheet '{self.name}', " if self.name else ""
        return f"{sheet}row {row + 1}" + ("" if column is None else f", column {column_letters(column)}")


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
