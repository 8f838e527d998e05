"""A table's values as the text that the page and the Markdown show."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from analysis.report.document import Column, DataTable

MISSING = "\N{EN DASH}"
SIGNED_ZERO = re.compile(r"^[-+](?=0\.?0*%?$)")


@dataclass(frozen=True)
class Cell:
    text: str
    interval: str = ""
    order: float | None = None  # what a number sorts by
    link: str | None = None


def is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def shown(value: Any, spec: str = "") -> str:
    if is_missing(value):
        return MISSING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(shown(item, spec) for item in value)
    if not isinstance(value, int | float):
        return str(value)
    if isinstance(value, float):
        spec = re.sub("d$", ".0f", spec) or ",.2f"
    return SIGNED_ZERO.sub("", format(value, spec))


def numeric_columns(table: DataTable) -> list[bool]:
    return [table.frame.schema[column.key].is_numeric() for column in table.columns]


def name_column(table: DataTable) -> int:
    """The index of the column that says whose row it is. It stays in sight while the table scrolls."""
    keys = [column.key for column in table.columns]
    if "name" in keys[:2]:
        return keys.index("name")
    return int(keys[:1] == ["rank"] and len(keys) > 1)


def rows_of(table: DataTable) -> list[list[Cell]]:
    return [[_cell(row, column) for column in table.columns] for row in table.frame.iter_rows(named=True)]


def _cell(row: Mapping[str, Any], column: Column) -> Cell:
    value = row[column.key]
    ends = [row[key] for key in column.interval or ()]
    has_interval = not any(is_missing(number) for number in (value, *ends))
    return Cell(
        text=shown(value, column.format),
        interval=" to ".join(shown(end, column.format) for end in ends) if has_interval else "",
        order=float(value) if isinstance(value, int | float) and not is_missing(value) else None,
        link=row[column.link] if column.link else None,
    )
