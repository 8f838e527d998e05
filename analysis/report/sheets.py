"""The report for spreadsheet programs. No text becomes a formula, and no seed loses a digit."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import polars as pl
import xlsxwriter

from analysis.report.cells import is_missing, shown
from analysis.report.document import Column, DataTable, Report, plain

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
    buffer = io.BytesIO()
    every_finding = DataTable(
        "Findings", report.findings, [Column(key, key) for key in report.findings.columns]
    )
    tables = [every_finding, *report.workbook_tables()]
    names = _sheet_names([table.title for table in tables])
    with new_workbook(buffer) as book:
        _write_summary(book, report, dict(zip(names, tables, strict=True)))
        for name, table in zip(names, tables, strict=True):
            _write_table(book, book.add_worksheet(name), table)
    return buffer.getvalue()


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


def _write_summary(book: Any, report: Report, tables: dict[str, DataTable]) -> None:
    sheet, bold, wrapped = book.add_worksheet("Summary"), book.add_format(HEADER), book.add_format(WRAPPED)
    sheet.set_column(0, 0, 32)
    sheet.set_column(1, 1, 110)
    for row, (label, text) in enumerate(_summary_rows(report, tables)):
        sheet.write_string(row, 0, label, bold)
        sheet.write_string(row, 1, text, wrapped)


def _summary_rows(report: Report, tables: dict[str, DataTable]) -> Iterator[tuple[str, str]]:
    yield "Report", report.title
    yield "Played", report.subtitle
    yield from (("Notice", plain(notice)) for notice in report.notices)
    yield from ((f"Finding {rank}", plain(text)) for rank, text in enumerate(report.headlines, 1))
    yield from (("Limit", plain(limit)) for limit in (report.caveat, *report.limits) if limit)
    yield "Reproduce", report.command
    for name, table in tables.items():
        about = [f"{column.label}: {column.about}" for column in table.columns if column.about]
        yield f"Sheet: {name}", "\n".join(filter(None, [table.title, plain(table.caption), *about]))


def _sheet_columns(table: DataTable) -> Iterator[Column]:
    for column in table.columns:
        yield column
        for key, end in zip(column.interval or (), ("low", "high"), strict=False):
            yield Column(key, f"{column.label}, {end}", column.format)


def _write_table(book: Any, sheet: Any, table: DataTable) -> None:
    columns, header = list(_sheet_columns(table)), book.add_format(HEADER)
    for index, column in enumerate(columns):
        values = table.frame[column.key].to_list()
        number_format = book.add_format({"num_format": _excel_format(column.format)})
        sheet.write_string(0, index, column.label, header)
        for row, value in enumerate(values, 1):
            if _is_number(column.key, value):
                sheet.write_number(row, index, value, number_format)
            elif not is_missing(value):
                sheet.write_string(row, index, shown(value))
        widest = max((len(shown(value, column.format)) for value in values), default=0)
        sheet.set_column(index, index, min(60, max(widest, min(len(column.label), 16), 8) + 3))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, table.frame.height, len(columns) - 1)


def _is_number(key: str, value: Any) -> bool:
    if isinstance(value, bool) or key.split("_")[-1] == "seed":
        return False
    if isinstance(value, int):
        return abs(value) <= LONGEST_EXACT_NUMBER
    return isinstance(value, float) and math.isfinite(value)


def _excel_format(spec: str) -> str:
    found = re.fullmatch(r"(\+?)(,?)(?:\.(\d))?([df%])", spec)
    if not found:
        return "General"
    sign, thousands, digits, kind = found.groups()
    number = ("#,##0" if thousands else "0") + ("." + "0" * int(digits or 0)).rstrip(".")
    number += "%" if kind == "%" else ""
    return f"+{number};-{number};{number}" if sign else number
