"""One sheet of a workbook as a person sees it: with what is merged, struck out, hidden or formatted."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape

from sim.inputs.card_tables.notation import BECAME_DATE, SEPARATORS, as_key
from sim.inputs.card_tables.sheets import (
    ID,
    MAX_COLUMNS,
    MAX_ROWS,
    Cell,
    Faulty,
    Sheet,
    cell_of,
    column_letters,
    is_blank,
    listed,
)
from sim.inputs.problems import quoted

# Colours, currencies and padding, which say nothing about the number.
DECORATION = re.compile(r"\[[^\]]*\]|[_*].")
SEPARATOR = r"[,;|]|\b(?:and|or)\b"
LITERAL = re.compile(r'"[^"]*"|\\.')


def sheet_of(results: Any, formulas: Any, is_calculated: bool) -> Sheet:
    area = (1, min(results.max_row, MAX_ROWS), 1, min(results.max_column, MAX_COLUMNS))
    typed = formulas.iter_rows(*area)
    computed = {cell.coordinate for row in typed for cell in row if cell.data_type == "f"}
    rows = [[_cell(cell, computed, is_calculated) for cell in row] for row in results.iter_rows(*area)]
    _fill_merged(rows, results.merged_cells.ranges)
    return Sheet(_unescaped(results.title), rows, doubts=list(_doubts(results, rows)))


def _cell(cell: Any, formulas: set[str], is_calculated: bool) -> str:
    value, is_formula = cell.value, bool(formulas) and cell.coordinate in formulas
    # A program that calculates nothing saves 0, or no text, in place of the result.
    if is_formula and ((value is None and cell.data_type == "n") or not (is_calculated or value)):
        return Faulty("a formula with no saved result. Save the file from a spreadsheet program.")
    if value is None and not cell.comment:
        return ""
    if cell.data_type == "e":
        return Faulty(f"the cell holds the error {value}.")
    if cell.data_type == "d":
        return Faulty(BECAME_DATE)
    if isinstance(value, float) and abs(value - round(value)) < 1e-9:
        value = round(value)  # a formula's 2.9999999999999996 is shown as 3
    text = _unstruck("" if value is None else value, cell.font)
    if isinstance(value, CellRichText) and any(_is_raised(run) for run in value):
        text.doubts += (f"its raised or lowered text is read as part of {quoted(text)}.",)
    if is_formula and not is_calculated:
        text.doubts += (f"no spreadsheet has calculated its formula, so it is read as the saved {text}.",)
    if cell.comment:
        text.doubts += (f"its comment {quoted(cell_of(cell.comment.text))} is not read.",)
    if text and not _shows_plainly(cell.number_format, value):
        text.doubts += (
            f"it is read as {text}, which its format {quoted(cell.number_format)} shows otherwise.",
        )
    return text


def _is_raised(run: Any) -> bool:
    return hasattr(run, "font") and run.font.vertAlign in ("superscript", "subscript")


def _unstruck(value: Any, font: Any) -> Cell:
    """A run of text with no font of its own has the cell's."""
    runs = value if isinstance(value, CellRichText) else [value]
    kept = "".join(str(run) for run in runs if not getattr(run, "font", font).strike)
    whole, rest = cell_of(_unescaped(str(value))), cell_of(_closed_up(_unescaped(kept)))
    if kept == str(value):
        return whole
    whole.is_struck = bool(whole)
    return rest or whole


def _closed_up(text: str) -> str:
    """Without the separators of the items that are gone. Of two in a row, the looser stays."""

    def loosest(found: re.Match[str]) -> str:
        before, after = text[: found.start()].strip(), text[found.end() :].strip()
        if before[-1:] in ("", ":", "=", "(") or after[:1] in ("", ")"):
            return " "
        marks = re.findall(SEPARATOR, found[0])
        return f" {max(marks, key=SEPARATORS.find)} " if marks[1:] else found[0]

    return re.sub(rf"(?:(?:{SEPARATOR})\s*)+", loosest, text)


def _unescaped(text: str) -> str:
    """ "_x000D_" and the like, of which a pair may stand for one character."""
    return str(unescape(text)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _shows_plainly(number_format: str, value: Any) -> bool:
    if number_format == ";;;":
        return False
    if isinstance(value, bool) or not isinstance(value, int | float):
        return True
    sections = DECORATION.sub("", number_format).split(";")
    section = sections[1 if value < 0 and sections[1:] else 2 if value == 0 and sections[2:] else 0]
    digits = LITERAL.sub("", section)
    # A percentage, a sign that the number does not have, or thousands left out.
    if (
        "%" in section
        or re.search(r"[0#],+(?![0#?,])", digits)
        or (value > 0 and re.search(r"(?<![Ee])[-+]", section))
    ):
        return False
    if value == 0 or re.search(r"(?i)general|[@/]|e[-+]", digits):
        return True
    places = len(re.findall(r"[0#?]", digits.partition(".")[2]))
    return bool(re.search(r"[0#?]", digits)) and abs(round(value, places) - value) < 1e-9


def _fill_merged(rows: list[list[str]], ranges: Any) -> None:
    """A merged cell counts for each row and column that it covers, unless it is a title or a heading."""
    spans = [
        (
            range(span.min_row - 1, min(span.max_row, len(rows))),
            range(span.min_col - 1, min(span.max_col, len(rows[0]))),
        )
        for span in ranges
    ]
    spans = [(ys, xs) for ys, xs in spans if ys and xs and rows[ys[0]][xs[0]]]
    for ys, xs in spans:
        for y in ys[1:]:
            rows[y][xs[0]] = _copy(rows[ys[0]][xs[0]])
    header = Sheet("", rows).header
    if header is None:
        return
    id_column = list(map(as_key, rows[header])).index(ID)
    for ys, xs in spans:
        for y in ys:
            if y > header and id_column not in xs and as_key(rows[y][id_column]) != ID:
                doubt = f"it is merged with column {column_letters(xs[0])}, and is read as the same."
                rows[y][xs[1:].start : xs.stop] = [_copy(rows[ys[0]][xs[0]], doubt) for _ in xs[1:]]


def _copy(text: str, *doubts: str) -> str:
    cell = copy.copy(text)
    if isinstance(cell, Cell):
        cell.is_copy, cell.doubts = True, doubts
    return cell


def _doubts(sheet: Any, rows: list[list[str]]) -> Iterator[str]:
    if sheet.sheet_state != "visible":
        yield "the sheet is hidden, and is read all the same. Delete it if it should not count."
    filled = [(y, x) for y, row in enumerate(rows, 1) for x, text in enumerate(row, 1) if not is_blank(text)]
    hidden_rows = {y for y, row in sheet.row_dimensions.items() if row.hidden or row.height == 0}
    spans = [span for span in sheet.column_dimensions.values() if span.hidden or span.width == 0]
    if numbers := sorted({y for y, _ in filled} & hidden_rows):
        yield f"row {listed(list(map(str, numbers)))}: hidden or filtered out, and read all the same."
    if numbers := [x for x in sorted({x for _, x in filled}) if any(s.min <= x <= s.max for s in spans)]:
        yield f"column {listed([column_letters(x - 1) for x in numbers])}: hidden, and read all the same."
    for cells in sheet.conditional_formatting:
        if any(rule.dxf and rule.dxf.font and rule.dxf.font.strike for rule in cells.rules):
            yield f"cells {cells.sqref}: what a conditional format strikes out is read all the same."
