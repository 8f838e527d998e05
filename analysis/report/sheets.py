"""The report for spreadsheet programs. No text becomes a formula, and no seed loses a digit."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import polars as pl
import xlsxwriter

from analysis.lab.findings import MISSING
from analysis.report.exhibits import Cell, Grid
from analysis.report.text import one_line
from analysis.report.writing import Report

FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
OWN_SHEETS = ("Findings", "Summary", "History")  # Excel keeps the last for itself
LONGEST_SHEET_NAME, LONGEST_HEADING = 31, 255
LONGEST_EXACT_NUMBER = 10**15 - 1  # a spreadsheet keeps 15 digits
HEADER = {"bold": True, "bg_color": "#E8EEF2", "bottom": 1, "text_wrap": True, "valign": "top"}
WRAPPED = {"text_wrap": True, "valign": "top"}
_NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")


def findings_csv(findings: pl.DataFrame) -> bytes:
    """A leading apostrophe marks as text what a spreadsheet would otherwise run."""
    as_text = pl.col(pl.Categorical, pl.Enum).cast(pl.String)
    guarded = pl.col(pl.String).str.replace(FORMULA_START, "'${1}")
    text = findings.with_columns(as_text).with_columns(guarded).write_csv()
    # Excel needs the byte-order mark for accents. Some programs trip over it, so plain ASCII has none.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def new_workbook(buffer: io.BytesIO) -> Any:
    book = xlsxwriter.Workbook(
        buffer, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    )
    # A fixed date makes the same content the same file.
    book.set_properties({"created": datetime(2000, 1, 1)})
    return book


def workbook(report: Report) -> bytes:
    """It opens on the report's first table."""
    buffer, grids = io.BytesIO(), report.grids()
    titles = [" ".join(_NOT_IN_NAMES.sub(" ", grid.title).split()) or "Table" for grid in grids]
    with new_workbook(buffer) as book:
        for name, grid in zip(_unique(titles, OWN_SHEETS, LONGEST_SHEET_NAME), grids, strict=True):
            _write_sheet(book, name, list(_grid_columns(grid)))
        _write_sheet(book, "Findings", [_findings_column(column) for column in report.findings])
        _write_summary(book, report)
    return buffer.getvalue()


def _unique(names: Iterable[str], reserved: Iterable[str], longest: int) -> Iterator[str]:
    taken = {name.lower() for name in reserved}
    for stem in names:
        name, count = stem[:longest].strip(), 1
        while name.lower() in taken:
            count += 1
            name = f"{stem[: longest - 4].strip()} {count}"
        taken.add(name.lower())
        yield name


def _write_summary(book: Any, report: Report) -> None:
    sheet, bold, wrapped = book.add_worksheet("Summary"), book.add_format(HEADER), book.add_format(WRAPPED)
    sheet.set_column(0, 0, 14)
    sheet.set_column(1, 1, 110)
    rows = [("Report", report.title), ("Finding", report.claim), ("Limits", report.plain("limits"))]
    rows += [("Played", report.played), ("Command", report.command)]
    for row, (label, text) in enumerate(rows):
        sheet.write_string(row, 0, label, bold)
        sheet.write_string(row, 1, one_line(text), wrapped)


class _Column(NamedTuple):
    label: str
    values: Sequence[float | str | None]
    formats: Sequence[str]


def _findings_column(column: pl.Series) -> _Column:
    if column.dtype == pl.Boolean:
        column = column.replace_strict({True: "yes", False: "no"}, return_dtype=pl.String)
    return _Column(column.name, column.to_list(), [""] * len(column))


def _grid_columns(grid: Grid) -> Iterator[_Column]:
    """The ends of the intervals follow the columns that the page shows."""
    ends = []
    for index, column in enumerate(grid.head):
        label, cells = column.full_label or grid.title, [row[index] for row in grid.body]
        formats = [cell.format for cell in cells]
        yield _Column(label, [_value(cell) for cell in cells], formats)
        if any(cell.interval for cell in cells):
            lows, highs = zip(*(cell.interval or (None, None) for cell in cells), strict=True)
            ends += [_Column(f"{label}, low", lows, formats), _Column(f"{label}, high", highs, formats)]
    yield from ends


def _value(cell: Cell) -> float | str | None:
    if cell.number is not None and not cell.struck:
        return cell.number
    if cell.text in ("", MISSING):
        return None
    text = f"probably {cell.text}" if cell.is_probable else cell.text
    return f"{cell.struck} \N{RIGHTWARDS ARROW} {text}" if cell.struck else text


def _write_sheet(book: Any, name: str, columns: Sequence[_Column]) -> None:
    sheet, header = book.add_worksheet(name), book.add_format(HEADER)
    format_of = cache(lambda spec: book.add_format({"num_format": _excel_format(spec)}) if spec else None)
    labels = _unique((column.label for column in columns), (), LONGEST_HEADING)
    for index, (label, column) in enumerate(zip(labels, columns, strict=True)):
        sheet.write_string(0, index, label, header)
        for row, (value, spec) in enumerate(zip(column.values, column.formats, strict=True), 1):
            if value is None:
                continue
            if not isinstance(value, str) and abs(value) <= LONGEST_EXACT_NUMBER:
                sheet.write_number(row, index, value, format_of(spec))
            else:
                sheet.write_string(row, index, str(value))
        widest = max((len(value) for value in column.values if isinstance(value, str)), default=0)
        sheet.set_column(index, index, min(60, max(widest, min(len(label), 16), 8) + 3))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(columns[0].values), len(columns) - 1)


def _excel_format(spec: str) -> str:
    found = re.fullmatch(r"(\+?)(,?)(?:\.(\d))?([df%])", spec)
    if not found:
        return "General"
    sign, thousands, digits, kind = found.groups()
    number = ("#,##0" if thousands else "0") + ("." + "0" * int(digits or 0)).rstrip(".")
    number += "%" if kind == "%" else ""
    return f"+{number};-{number};{number}" if sign else number
