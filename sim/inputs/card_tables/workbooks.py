"""Reads a workbook's cells, after checking on its raw XML that it is within the limits."""

import io
import logging
import math
import re
import warnings
import zipfile
from collections.abc import Iterator

from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from sim.errors import InputError
from sim.inputs.card_tables.sheets import Sheet, check_size
from sim.inputs.card_tables.worksheets import sheet_of

log = logging.getLogger("portsim")

MAX_UNPACKED_BYTES = 5_000_000
MAX_SHEETS = 30
MAX_SPANNED_CELLS = 200_000  # in merged ranges and links, each of which is made in memory
STRICT_NAMESPACE = b'="http://purl.oclc.org/ooxml/spreadsheetml/main"'
SPAN = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref=["']([^"'<>]*)""")
# How a program that calculates nothing asks a spreadsheet to. Openpyxl assumes it of a file that is silent.
UNCALCULATED = re.compile(
    rb"""<(?:\w+:)?calcPr [^<>]*?(?:fullCalcOnLoad=["'](?:1|true)|calc(?:OnSave|Completed)=["'](?:0|false))"""
)
CELL_END = re.compile(rb"</(?:\w+:)?c>")
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]{0,200}?\br="([A-Z]{1,9})([0-9]{1,12})"[^<>]{0,200}(?<!/)>')


def read_workbook(raw: bytes, source: str) -> list[Sheet]:
    try:
        is_calculated = not UNCALCULATED.search(_xml_within_limits(raw, source))
        with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
            sheets = list(_sheets(raw, source, is_calculated))
        if _has_text_box(raw):
            log.warning("%s: what its text boxes say is not read.", source)
        return sheets
    except InputError:
        raise
    except Exception:  # a damaged archive can fail in any of the zip, XML and workbook readers
        raise InputError(f"{source}: not a workbook that can be read. Save it as .xlsx or as CSV.") from None


def _has_text_box(raw: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        drawings = (name for name in archive.namelist() if name.startswith("xl/drawings/drawing"))
        return any(b"<a:t>" in archive.read(name) for name in drawings)


def _xml_within_limits(raw: bytes, source: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{source}: unpacked, it is larger than the limit of {MAX_UNPACKED_BYTES:,} bytes."
            )
        # Reading no more than the declared size fails at once if the declaration is false.
        xml = b"".join(archive.open(member).read(member.file_size + 1) for member in archive.infolist())
    if b"<!ENTITY" in xml:
        raise ValueError("Entities can expand past the limits, and no spreadsheet writes them.")
    if STRICT_NAMESPACE in xml:
        raise InputError(
            f"{source}: it is saved as Strict Open XML, which is not read. "
            "Save it as an ordinary workbook: Excel Workbook (.xlsx)."
        )
    check_size(source, 0, 0, len(CELL_END.findall(xml)))
    cells = FILLED_CELL.findall(xml)
    rows = max((int(row) for _, row in cells), default=0)
    check_size(source, rows, max((_column_number(letters) for letters, _ in cells), default=0), 0)
    if sum(map(_cells_in, SPAN.findall(xml))) > MAX_SPANNED_CELLS:
        raise InputError(f"{source}: the limit is {MAX_SPANNED_CELLS:,} merged or linked cells.")
    return xml


def _cells_in(span: bytes) -> int:
    return math.prod(CellRange(span.decode()).size.values())


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _sheets(raw: bytes, source: str, is_calculated: bool) -> Iterator[Sheet]:
    # One reading gives each formula's saved result, and the other tells which cells are formulas.
    formulas = load_workbook(io.BytesIO(raw), read_only=True, keep_links=False).worksheets
    if len(formulas) > MAX_SHEETS:
        raise InputError(f"{source}: the limit is {MAX_SHEETS} sheets, and the file has {len(formulas)}.")
    results = load_workbook(io.BytesIO(raw), data_only=True, rich_text=True, keep_links=False).worksheets
    return (sheet_of(*readings, is_calculated) for readings in zip(results, formulas, strict=True))
