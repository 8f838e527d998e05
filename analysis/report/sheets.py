"""The report for spreadsheet programs. No text becomes a formula, and no seed loses a digit."""

import io
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any

import polars as pl
import xlsxwriter

from analysis.lab.findings import MISSING
from analysis.report.exhibits import Cell, Grid, number
from analysis.report.writing import Report

FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
LONGEST_SHEET_NAME = 31
LONGEST_EXACT_NUMBER = 10**15 - 1  # a spreadsheet keeps 15 digits
HEADER = {"bold": True, "bg_color": "#E8EEF2", "bottom": 1, "text_wrap": True, "valign": "top"}
WRAPPED = {"text_wrap": True, "valign": "top"}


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
    buffer, grids = io.BytesIO(), [*report.grids(), _as_grid(report.findings)]
    with new_workbook(buffer) as book:
        for name, grid in zip(_sheet_names([grid.title for grid in grids]), grids, strict=True):
            _write_grid(book, book.add_worksheet(name), grid)
        _write_summary(book, report)
    return buffer.getvalue()


def _as_grid(findings: pl.DataFrame) -> Grid:
    def cell(value: Any) -> Cell:
        if isinstance(value, bool):
            return Cell("yes" if value else "no")
        return number(value, "") if isinstance(value, int | float) else Cell(value or "")

    return Grid("Findings", findings.columns, [list(map(cell, row)) for row in findings.iter_rows()])


def _sheet_names(titles: Sequence[str]) -> list[str]:
    taken, names = {"summary", "history"}, []  # Excel keeps "History" for itself
    for title in titles:
        stem = " ".join(re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", title).split()) or "Table"
        name, count = stem[:LONGEST_SHEET_NAME].strip(), 1
        while name.lower() in taken:
            count += 1
            name = f"{stem[: LONGEST_SHEET_NAME - 4].strip()} {count}"
        taken.add(name.lower())
        names.append(name)
    return names


def _write_summary(book: Any, report: Report) -> None:
    sheet, bold, wrapped = book.add_worksheet("Summary"), book.add_format(HEADER), book.add_format(WRAPPED)
    sheet.set_column(0, 0, 14)
    sheet.set_column(1, 1, 110)
    rows = [("Report", report.title), ("Finding", report.claim), *(("Notice", one) for one in report.notices)]
    rows += [("Limits", report.plain("limits")), ("Played", report.played), ("Command", report.command)]
    for row, (label, text) in enumerate(rows):
        sheet.write_string(row, 0, label, bold)
        sheet.write_string(row, 1, text, wrapped)


def _sheet_columns(grid: Grid) -> Iterator[tuple[str, Sequence[Cell]]]:
    """The ends of the intervals follow the columns that the page shows."""
    labels = [f"{column.group}: {column.label}".strip(": ") or grid.title for column in grid.head]
    columns = list(zip(labels, list(zip(*grid.body, strict=True)) or [()] * len(labels), strict=True))
    yield from columns
    for label, cells in (column for column in columns if any(cell.interval for cell in column[1])):
        for end, name in enumerate(("low", "high")):
            yield (
                f"{label}, {name}",
                [number(cell.interval and cell.interval[end], cell.format) for cell in cells],
            )


def _write_grid(book: Any, sheet: Any, grid: Grid) -> None:
    columns, header = list(_sheet_columns(grid)), book.add_format(HEADER)
    format_of = cache(lambda spec: book.add_format({"num_format": _excel_format(spec)}))
    for index, (label, cells) in enumerate(columns):
        sheet.write_string(0, index, label, header)
        for row, cell in enumerate(cells, 1):
            if cell.number is not None and abs(cell.number) <= LONGEST_EXACT_NUMBER:
                sheet.write_number(row, index, cell.number, format_of(cell.format))
            elif cell.text not in ("", MISSING):
                sheet.write_string(row, index, "probably " * cell.is_probable + cell.text)
        widest = max((len(cell.text) for cell in cells), default=0)
        sheet.set_column(index, index, min(60, max(widest, min(len(label), 16), 8) + 3))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(grid.rows), len(columns) - 1)


def _excel_format(spec: str) -> str:
    found = re.fullmatch(r"(\+?)(,?)(?:\.(\d))?([df%])", spec)
    if not found:
        return "General"
    sign, thousands, digits, kind = found.groups()
    number = ("#,##0" if thousands else "0") + ("." + "0" * int(digits or 0)).rstrip(".")
    number += "%" if kind == "%" else ""
    return f"+{number};-{number};{number}" if sign else number
