"""A rulebook as a workbook: a sheet for each table, one for the rule numbers, and a guide."""

import io
from typing import Any

from analysis.report.card_export.guide import allowed, guide_of
from analysis.report.card_export.tables import Grid, grids_of
from analysis.report.sheets import HEADER, WRAPPED, new_workbook
from sim.contract import Rulebook
from sim.inputs.card_tables.layout import GUIDE
from sim.inputs.shapes import Shape

WIDEST_COLUMN = 70
SPARE_ROWS = 100  # below the cards, which offer the same choices
LONGEST_CHOICE_LIST = 255  # characters; a limit of Excel


def rulebook_workbook(shipped: Rulebook, rulebook: Rulebook) -> bytes:
    buffer = io.BytesIO()
    with new_workbook(buffer) as book:
        for name, grid in grids_of(shipped, rulebook).items():
            _write_grid(book, book.add_worksheet(name), grid)
        _write_guide(book, book.add_worksheet(GUIDE), rulebook)
    return buffer.getvalue()


def _write_grid(book: Any, sheet: Any, grid: Grid) -> None:
    header, for_numbers = book.add_format(HEADER), book.add_format(WRAPPED | {"align": "left"})
    # In a cell formatted as text, a spreadsheet does not turn "1, 2" into a date or a decimal.
    for_text = book.add_format(WRAPPED | {"num_format": "@"})
    for index, (key, shape) in enumerate(grid.columns.items()):
        cells = [row[key] for row in grid.rows]
        width = min(WIDEST_COLUMN, max(len(str(cell)) for cell in [key, *cells]) + 4)
        takes_numbers = shape is None or shape.form in ("whole", "number")
        sheet.set_column(index, index, width, for_numbers if takes_numbers else for_text)
        sheet.write_string(0, index, key, header)
        for row, cell in enumerate(cells, 1):
            if not isinstance(cell, str):
                sheet.write_number(row, index, cell)
            elif cell:
                sheet.write_string(row, index, cell, for_text)
        if shape:
            _offer_help(sheet, index, len(cells) + SPARE_ROWS, shape)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(grid.rows), len(grid.columns) - 1)


def _offer_help(sheet: Any, column: int, rows: int, shape: Shape) -> None:
    sheet.write_comment(
        0, column, f"{shape.about}\n\n{allowed(shape)}".strip(), {"width": 320, "height": 160}
    )
    choices = ["yes", "no"] if shape.form == "flag" else [str(choice) for choice in shape.choices]
    if 0 < len(",".join(choices)) <= LONGEST_CHOICE_LIST:
        sheet.data_validation(1, column, rows, column, {"validate": "list", "source": choices})


def _write_guide(book: Any, sheet: Any, rulebook: Rulebook) -> None:
    header, wrapped = book.add_format(HEADER), book.add_format(WRAPPED)
    widths = (36, 70, 70, 22)
    for index, width in enumerate(widths):
        sheet.set_column(index, index, width, wrapped)
    row = 0
    for topic in guide_of(rulebook):
        sheet.write_row(row, 0, [topic.title] + [""] * (len(widths) - 1), header)
        for offset, texts in enumerate(topic.rows, 1):
            sheet.write_row(row + offset, 0, texts)
        row += len(topic.rows) + 2
