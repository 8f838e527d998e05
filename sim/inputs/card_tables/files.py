"""Opens a variant file, telling its format by its content where its name may mislead."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from sim.errors import InputError
from sim.inputs.card_tables.sheets import ERROR_VALUE, FORMULA_LIKE, ID, Faulty, Sheet, cell_of, check_size
from sim.inputs.problems import Entries
from sim.inputs.toml_files import decoded, parse_toml, read_bytes

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
DELIMITERS = ",;\t|"
ROWS_ABOVE_HEADER = 50
END_MARK = "\0"


def open_variant(path: Path) -> Entries | list[Sheet]:
    raw, source, suffix = read_bytes(path), str(path), path.suffix.lower()
    no_header = InputError(f"{source}: no header found: one row must name the column '{ID}' and the others.")
    if raw.startswith(ZIP):
        from sim.inputs.card_tables.workbooks import read_workbook

        sheets = read_workbook(raw, source)
        if all(sheet.header is None for sheet in sheets):
            raise no_header
        return sheets
    if raw.startswith(OLD_OFFICE):
        raise InputError(f"{source}: an old or locked workbook. Save it as .xlsx, with no password.")
    text = decoded(raw, source)
    delimiter = None if suffix == ".toml" else _delimiter_of(text)
    if delimiter:
        return [_read_csv(text, delimiter, source)]
    if suffix in TABLE_SUFFIXES:
        raise no_header
    return parse_toml(text, source)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _delimiter_of(text: str) -> str | None:
    """The one that gives the earliest header."""
    headers = {}
    for delimiter in DELIMITERS:
        top = list(islice(_records(text[: csv.field_size_limit()], delimiter), ROWS_ABOVE_HEADER))
        if (header := Sheet("", top).header) is not None:
            headers[delimiter] = header
    return min(headers, key=headers.__getitem__, default=None)


def _read_csv(text: str, delimiter: str, source: str) -> Sheet:
    rows: list[list[str]] = []
    try:
        rows.extend(_records(f"{text}\n{END_MARK}", delimiter))
    except csv.Error:
        rows.append([])
    # A quote that is never closed swallows the rest of the file, and the end mark with it.
    if rows.pop() != [END_MARK]:
        raise InputError(f"{source}: row {len(rows) + 1}: a quote is not closed, or a cell is far too long.")
    filled = [(y, x) for y, row in enumerate(rows, 1) for x, cell in enumerate(row, 1) if cell.strip()]
    check_size(source, filled[-1][0], max(x for _, x in filled), len(filled))
    return Sheet("", [list(map(_cell, row)) for row in rows[: filled[-1][0]]], delimiter, text=text)


def _cell(text: str) -> str:
    cell = cell_of(text)
    if ERROR_VALUE.fullmatch(cell):
        return Faulty(f"the cell holds the error {cell}.")
    return cell_of(cell.removeprefix("'")) if cell.startswith("'") and FORMULA_LIKE.match(cell) else cell
