"""Reads a workbook's cells, after checking on its raw XML that it is within the limits."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from sim.card_tables.sheets import MAX_COLUMNS, MAX_ROWS, Faulty, Sheet, check_size, tidied
from sim.errors import InputError

MAX_UNPACKED_BYTES = 5_000_000
MAX_SHEETS = 30
CELL_END = re.compile(rb"</(?:\w+:)?c>")
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]{0,200}?\br="([A-Z]{1,9})([0-9]{1,12})"[^<>]{0,200}(?<!/)>')


def read_workbook(raw: bytes, source: str) -> list[Sheet]:
    try:
        _check_limits(raw, source)
        with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
            return list(_sheets(raw, source))
    except InputError:
        raise
    except Exception:  # a damaged archive can fail in any of the zip, XML and workbook readers
        raise InputError(f"{source}: not a workbook that can be read. Save it as .xlsx or as CSV.") from None


def _check_limits(raw: bytes, source: str) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{source}: unpacked, it is larger than the limit of {MAX_UNPACKED_BYTES:,} bytes."
            )
        # Reading no more than the declared size fails at once if the declaration is false.
        xml = b"".join(archive.open(member).read(member.file_size + 1) for member in archive.infolist())
    if b"<!ENTITY" in xml:
        raise ValueError("Entities can expand past the limits, and no spreadsheet writes them.")
    check_size(source, 0, 0, len(CELL_END.findall(xml)))
    cells = FILLED_CELL.findall(xml)
    rows = max((int(row) for _, row in cells), default=0)
    check_size(source, rows, max((_column_number(letters) for letters, _ in cells), default=0), 0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _sheets(raw: bytes, source: str) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    # One reading gives each formula's saved result, and the other tells which cells are formulas.
    results, formulas = (
        load_workbook(io.BytesIO(raw), read_only=True, data_only=saved, keep_links=False).worksheets
        for saved in (True, False)
    )
    if len(results) > MAX_SHEETS:
        raise InputError(f"{source}: the limit is {MAX_SHEETS} sheets, and the file has {len(results)}.")
    for sheets in zip(results, formulas, strict=True):
        rows = zip(*(sheet.iter_rows(1, MAX_ROWS, 1, MAX_COLUMNS) for sheet in sheets), strict=True)
        yield Sheet(sheets[0].title, [list(map(_text, *row)) for row in rows])


def _text(cell: Any, as_typed: Any) -> str:
    value = cell.value
    if value is None:
        is_unsaved = as_typed.data_type == "f" and cell.data_type != "str"
        return (
            Faulty("a formula with no saved result. Save the file from a spreadsheet program.")
            if is_unsaved
            else ""
        )
    if cell.data_type == "e":
        return Faulty(f"the cell holds the error {value}.")
    if cell.data_type == "d":
        return Faulty("the spreadsheet turned this into a date. Format the cell as text and type it again.")
    if isinstance(value, float):
        # A formula's 2.9999999999999996 is shown as 3.
        return str(round(value)) if abs(value - round(value)) < 1e-9 else repr(value)
    return tidied(str(value))
