"""What a table's author may have meant otherwise than it is read. Each is a warning, and changes nothing."""

import re
from collections.abc import Container, Iterator

from sim.inputs.card_tables.layout import TABLE, Block, Row
from sim.inputs.card_tables.notation import Unreadable, as_key, read
from sim.inputs.card_tables.sheets import ID, Cell, Sheet, is_commented, is_struck
from sim.inputs.problems import SIGNED, Problem, quoted
from sim.inputs.shapes import Shape

SIGN = re.compile(r"(?:^|[=:,;|(])[\s$€£]*\+")
MARKED_ID = re.compile(r"^[^\w'\"]|[^\w'\".)]$")
MARKED_HEADING = re.compile(r"[#%+±~]|//")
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


def cell_doubts(row: Row, column: str, shape: Shape, free: Container[int]) -> Iterator[Problem]:
    """`free` holds the columns that take any text."""
    text, beside = row.text(column), row.columns[column] + 1
    if shape.form == "text" or (shape.form == "list" and shape.item.form == "text"):
        return
    if SIGN.search(text):
        yield Problem((), f"{quoted(text)}: {SIGNED}", row.place(column))
    if row.sheet.delimiter and beside in free and _goes_on(shape, text, row.sheet.delimiter, row.at(beside)):
        cause = f"{quoted(row.at(beside))} is not read as part of '{column}'. If it is, quote the whole."
        yield Problem((), cause, row.sheet.place(row.index, beside))


def _goes_on(shape: Shape, text: str, delimiter: str, rest: str) -> bool:
    """Whether two cells of a CSV file would make sense as one."""
    if rest.isdecimal() and text[-1].isdecimal() and delimiter == ",":
        return True
    try:
        return bool(rest) and read(shape, f"{text}{delimiter} {rest}") != read(shape, text)
    except Unreadable:
        return False
