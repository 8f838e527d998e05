"""What a table's author may have meant otherwise than it is read. Each is a warning, and changes nothing."""

import re
from collections.abc import Container, Iterator
from typing import Any

from sim.inputs.card_tables.layout import TABLE, Block, Row
from sim.inputs.card_tables.notation import OR, Unreadable, as_key, is_text, read, read_lines, written
from sim.inputs.card_tables.sheets import ID, Cell, Sheet, is_commented, is_struck
from sim.inputs.problems import SIGNED, Problem, quoted
from sim.inputs.shapes import Shape

SIGN = re.compile(r"(?:^|[=:,;|(]| and | or )[\s$€£]*\+")
MARKED_ID = re.compile(r"^[^\w'\"]|[^\w'\".)]$")
MARKED_HEADING = re.compile(r"[#%+±~]|//")
NO_NAME = re.compile(r"""[?."]+|none|same|unchanged""", re.IGNORECASE)
HOW_TO_SKIP = f"To leave a row out, put # before its {ID}."


def sheet_doubts(sheet: Sheet, first: Block, ids: Container[str]) -> Iterator[Problem]:
    for cause in sheet.doubts:
        yield Problem((), cause, f"sheet '{sheet.name}'")
    if is_commented(sheet.name):
        yield Problem((), "a # before its name does not keep it from being read.", f"sheet '{sheet.name}'")
    for index, cells in enumerate(sheet.rows[: first.header]):
        filled = list(filter(None, cells))
        if filled[1:] and any(as_key(text) in ids and not is_commented(text) for text in filled[:2]):
            yield Problem((), "it is above the header, so it is not read.", sheet.place(index))


def header_doubts(block: Block, known: Container[str]) -> Iterator[Problem]:
    columns = {key: index for key, index in block.columns.items() if key in known}
    for key, index in columns.items():
        text, place = block.headings[index], block.sheet.place(block.header, index)
        if index and key != ID and MARKED_HEADING.search(text):
            yield Problem((), f"the column {quoted(text)} is read as '{key}'.", place)
    body = [Row(block.sheet, index, columns) for index in range(block.header, block.end)]
    for gap in range(min(columns.values(), default=0), max(columns.values(), default=0)):
        if block.headings[gap + 1] and not any(row.at(gap) for row in body):
            cause = (
                "the columns on both sides of this empty one are read as one table. Put a second table below."
            )
            yield Problem((), cause, block.sheet.place(block.header, gap))


def commented_header_doubts(block: Block, known: Container[str]) -> Iterator[Problem]:
    """Rows that look like a second header, between the rows of one table."""
    live = [row.index for row in block.rows(known) if not is_struck(row.text(ID))]
    for index in range(min(live, default=0), max(live, default=0)):
        cells = block.sheet.rows[index]
        pairs = zip(map(as_key, cells), map(as_key, block.headings), strict=False)
        if any(key in known and key not in (own, ID) for key, own in pairs) and index not in live:
            cause = f"this header is left out, so the rows below are read under row {block.header + 1}."
            yield Problem((), cause, block.sheet.place(index))


def row_doubts(row: Row) -> Iterator[Problem]:
    text = row.text(ID)
    if MARKED_ID.search(text):
        yield Problem((), f"{quoted(text)} is read as '{as_key(text)}'. {HOW_TO_SKIP}", row.place(ID))
    elif is_commented(row.at(0)) and not re.fullmatch(r"#\d+", row.at(0)):
        cause = f"it starts with {quoted(row.at(0))}, and is read all the same. {HOW_TO_SKIP}"
        yield Problem((), cause, row.sheet.place(row.index))
    for column in row.columns:
        if isinstance(cell := row.text(column), Cell):
            yield from (Problem((), cause, row.place(column)) for cause in cell.doubts)
        if column != TABLE and is_struck(cell):
            yield Problem((), "it is struck out, so it is not read and changes nothing.", row.place(column))


def cell_doubts(row: Row, column: str, shape: Shape, current: Any, free: Container[int]) -> Iterator[Problem]:
    """`free` holds the columns that take any text."""
    text, place = row.text(column), row.place(column)
    if column == "name" and text != row.typed(column):
        yield Problem((), f"{quoted(row.typed(column))} counts as an empty cell, not as a name.", place)
    if not text:
        return
    if column == "name" and text != current and NO_NAME.fullmatch(text):
        yield Problem((), f"{quoted(text)} is read as a name. An empty cell keeps the old one.", place)
    lines = text.lines if isinstance(text, Cell) else [text]
    if not is_text(shape) and any(map(SIGN.search, lines)):
        yield Problem((), f"{quoted(text)}: {SIGNED}", place)
    is_fee_of_two = shape.is_either and len(fee := read_lines(shape, lines)) > 1
    if is_fee_of_two and fee != current and not OR.search(text):
        yield Problem((), f"{quoted(text)} is read as {quoted(written(shape, fee))}.", place)
    beside, delimiter = row.columns[column] + 1, row.sheet.delimiter
    if delimiter and beside in free and (rest := row.at(beside)):
        is_cut = _is_cut(row, text, rest) if is_text(shape) else _goes_on(shape, text, delimiter, rest)
        if is_cut:
            cause = f"{quoted(rest)} is not read as part of '{column}'. If it is, quote the whole."
            yield Problem((), cause, row.sheet.place(row.index, beside))


def _is_cut(row: Row, text: str, rest: str) -> bool:
    """A comma within a text has a space after it. So that tells, unless the header's commas have one too."""

    def is_spaced(*cells: str) -> bool:
        return f"{row.sheet.delimiter} ".join(cells) in row.sheet.text

    header = row.sheet.rows[row.sheet.header or 0]
    return is_spaced(text, rest) and not is_spaced(*header[:2])


def _goes_on(shape: Shape, text: str, delimiter: str, rest: str) -> bool:
    """Whether two cells of a CSV file would make sense as one."""
    if rest.isdecimal() and text[-1].isdecimal() and delimiter == ",":
        return True
    try:
        return read(shape, f"{text}{delimiter} {rest}") != read(shape, text)
    except Unreadable:
        return False
