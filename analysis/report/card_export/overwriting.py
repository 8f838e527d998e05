"""Finds a user's own work in a file that `portsim cards` is about to overwrite."""

import io
import tomllib
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText

from analysis.report.card_export.export import exported
from analysis.report.card_export.guide import EXAMPLE, allowed
from analysis.report.card_export.toml_export import PREFACE
from sim.errors import InputError
from sim.inputs.card_tables.files import ZIP, open_variant
from sim.inputs.card_tables.layout import (
    GUIDE,
    HEADING,
    NOTES,
    TABLE,
    VALUE,
    Row,
    blocks_of,
    heading_of,
    rules_of,
)
from sim.inputs.card_tables.notation import YES, as_key
from sim.inputs.card_tables.sheets import ID, MAX_COLUMNS, MAX_ROWS, Sheet, is_blank, tidied
from sim.inputs.card_tables.workbooks import read_workbook
from sim.inputs.problems import dotted, quoted
from sim.inputs.rulebooks import game_named_by, load_rulebook
from sim.inputs.shapes import shape_of
from sim.inputs.toml_files import comments_in, read_bytes, read_text
from sim.inputs.variants import REMOVED

NOT_OURS = "content that portsim did not write"
PICTURES = ("xl/media/", "xl/charts/", "xl/drawings/drawing", "xl/pivotTables/")


def check_may_overwrite(
    path: Path, content: bytes, game: str, variants: Sequence[Path], replace: bool
) -> None:
    """`replace` gives up edited cards and rule numbers, and nothing else."""
    if not path.exists() or not path.stat().st_size or path.read_bytes() == content:
        return
    is_source = any(path.samefile(variant) for variant in variants)
    try:
        own = next(_own_work(path, game, is_source), None)
    except InputError:
        own = "content that portsim cannot read"
    if own:
        raise InputError(
            f"{path} is there already and holds {own}, which would be lost. Not even --replace overwrites "
            "that: choose another name, or delete the file yourself."
        )
    if not replace and not _is_same_toml(path, content):
        raise InputError(
            f"{path} is there already and may hold your edits. Choose another name, or give --replace."
        )


def _is_same_toml(path: Path, content: bytes) -> bool:
    """Releases differ in their spacing."""
    return path.suffix.lower() == ".toml" and open_variant(path) == tomllib.loads(content.decode())


def _own_work(path: Path, game: str, is_source: bool) -> Iterator[str]:
    """The cards of a file that is also a source are written again, whoever wrote it."""
    content = open_variant(path)
    if isinstance(content, list):
        if not is_source and set(heading_of(content)) != set(HEADING):
            yield NOT_OURS
        yield from _in_tables(read_bytes(path), content, game_named_by([path]) or game)
        return
    text = read_text(path)
    if not is_source and not text.startswith(PREFACE):
        yield NOT_OURS
    yield from (f"a comment (line {line})" for line, comment in comments_in(text) if comment not in PREFACE)
    shipped = load_rulebook(game_named_by([path]) or game)
    for table in shape_of(type(shipped)).tables:
        for card_id, card in content[table].items() if isinstance(content.get(table), dict) else ():
            if isinstance(card, dict) and card.get(REMOVED) and card_id not in getattr(shipped, table):
                yield f"the card {quoted(card_id)}, which is left out of the game"


def _in_tables(raw: bytes, sheets: list[Sheet], game: str) -> Iterator[str]:
    """Every cell that is neither a card's or a rule's value nor one of portsim's own texts."""
    shipped = load_rulebook(game)
    tables = shape_of(type(shipped)).tables
    columns = {ID, TABLE, VALUE, REMOVED}.union(*(table.item.fields for table in tables.values()))
    ids = {card_id for table in tables for card_id in getattr(shipped, table)}
    rules = list(rules_of(shape_of(type(shipped)), shipped.model_dump(mode="json")))
    ids |= {as_key(dotted(path)) for path, _, _ in rules}
    ranges = tuple(f". {allowed(field)}" for _, field, _ in rules)
    fresh = exported(shipped, ".xlsx")
    ours = {text for sheet in read_workbook(fresh, game) for row in sheet.rows for text in row}
    for sheet in sheets:
        values = {
            (row.index, position)
            for block in blocks_of(sheet, columns)
            for row in block.rows(columns)
            if as_key(row.text(ID)) in ids or _is_in_game(row)
            for position in row.columns.values()
        }
        headers = {block.header for block in blocks_of(sheet, columns)}
        for y, cells in enumerate(sheet.rows):
            for x, text in enumerate(cells):
                is_heading = y in headers and as_key(text) in {*columns, NOTES}
                if as_key(sheet.name) == GUIDE:
                    is_help = _is_of_guide(cells, x, ours)
                else:
                    is_help = _is_rules_note(text, ours, ranges)
                if not (is_blank(text) or (y, x) in values or is_heading or is_help):
                    yield f"{quoted(text)} ({sheet.place(y, x)})"
    if raw.startswith(ZIP):
        yield from _in_workbook(raw, fresh, sheets)


def _is_of_guide(row: list[str], column: int, ours: set[str]) -> bool:
    """Another release may explain a key in other words."""
    text = row[column]
    return text in ours or text.startswith(EXAMPLE) or (column == 1 and row[0] in ours - {""})


def _is_rules_note(text: str, ours: set[str], ranges: tuple[str, ...]) -> bool:
    """Whether it is portsim's note on a rule, as any release words it, with nothing of the user's added."""
    if text in ours:
        return text.endswith(".")
    return text.endswith(ranges) and not any(text.endswith(note) for note in ours if note.endswith(ranges))


def _is_in_game(row: Row) -> bool:
    return len(row.filled) > 1 and row.text(REMOVED).lower() not in YES


def _in_workbook(raw: bytes, fresh: bytes, sheets: list[Sheet]) -> Iterator[str]:
    if any(name.startswith(PICTURES) for name in zipfile.ZipFile(io.BytesIO(raw)).namelist()):
        yield "a picture, a chart or a text box"
    with warnings.catch_warnings(action="ignore"):  # about styles that are not read
        ours, book = (load_workbook(io.BytesIO(data), rich_text=True) for data in (fresh, raw))
    helps = {tidied(cell.comment.text) for sheet in ours for cell in sheet[1] if cell.comment}
    # Another release words a column's help otherwise, but as its own guide does.
    helps |= {tidied(" ".join(row[1:3])) for one in sheets if as_key(one.name) == GUIDE for row in one.rows}
    for sheet in book:
        if sheet.title not in ours.sheetnames:
            yield f"the sheet {quoted(sheet.title)}"
        for cell in (
            cell
            for row in sheet.iter_rows(1, min(sheet.max_row, MAX_ROWS), 1, min(sheet.max_column, MAX_COLUMNS))
            for cell in row
        ):
            place = f"sheet '{sheet.title}', cell {cell.coordinate}"
            if cell.comment and tidied(cell.comment.text) not in helps:
                yield f"a comment ({place})"
            if cell.data_type == "f" or cell.hyperlink:
                yield f"a formula or a link ({place})"
            is_marked = cell.fill.fill_type and not cell.font.bold  # headings are bold, and coloured
            if (
                is_marked
                or (cell.value is not None and cell.font.strike)
                or isinstance(cell.value, CellRichText)
            ):
                yield f"a coloured or struck-out cell ({place})"
