"""Turns a table's rows into a variant. A row is a card, or in the table `rules` one rule number."""

import difflib
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sim.contract import Rulebook
from sim.errors import InputError, suggestion
from sim.inputs.card_tables.doubts import (
    cell_doubts,
    commented_header_doubts,
    header_doubts,
    row_doubts,
    sheet_doubts,
)
from sim.inputs.card_tables.layout import (
    FLAG,
    GUIDE,
    HEADING,
    NOTE_COLUMNS,
    NOTES,
    RULES,
    TABLE,
    VALUE,
    Block,
    Row,
    blocks_of,
    heading_of,
    rules_of,
)
from sim.inputs.card_tables.notation import Unreadable, as_key, is_text, read_lines, written
from sim.inputs.card_tables.sheets import (
    ID,
    MAX_CELL_LENGTH,
    Cell,
    Faulty,
    Sheet,
    is_blank,
    is_commented,
    is_struck,
    listed,
    tidied,
)
from sim.inputs.problems import MAX_PROBLEMS_SHOWN, Entries, KeyPath, Problem, dotted, quoted, refusal
from sim.inputs.shapes import NOTHING, Shape, is_empty, shape_of
from sim.inputs.shipped import option_advice
from sim.inputs.variants import REMOVED, heading_problems


def variant_of(sheets: Sequence[Sheet], rulebook: Rulebook, source: str) -> Entries:
    tables = [sheet for sheet in sheets if as_key(sheet.name) != GUIDE and sheet.header is not None]
    if not tables:
        raise InputError(f"{source}: no header found: one row must name the column '{ID}' and the others.")
    heading = heading_of(tables)
    if fatal := list(heading_problems(heading, rulebook.game)):
        raise refusal(source, fatal, heading)
    reader = _Reader(rulebook)
    for sheet in sheets:
        if sheet in tables:
            reader.read_sheet(sheet)
        elif as_key(sheet.name) != GUIDE and any(map(any, sheet.rows)):
            reader.skip_sheet(sheet)
    reader.warn_of_deleted_rows()
    return reader.variant


class _Reader:
    def __init__(self, rulebook: Rulebook) -> None:
        shape, self.current = shape_of(type(rulebook)), rulebook.model_dump(mode="json")
        self.rulebook, self.variant = rulebook, Entries({}, {})
        self.free_columns: set[int] = set()  # those that take any text, under the current header
        self.cards = {name: table.item for name, table in shape.tables.items()}
        self.rules = {as_key(dotted(rule[0])): rule for rule in rules_of(shape, self.current)}
        self.ids = {name: set(self.current[name]) for name in self.cards} | {RULES: {*self.rules, *HEADING}}
        self.headings = {ID, TABLE, VALUE, REMOVED}.union(*(card.fields for card in self.cards.values()))
        self.texts = {key for card in self.cards.values() for key, f in card.fields.items() if is_text(f)}

    def refuse(self, place: str, cause: str, path: KeyPath = ()) -> None:
        self.variant.places.setdefault((place,), place)  # which keeps the problems in the file's order
        self.variant.problems.append(Problem(path, cause, place))

    def doubt(self, place: str, cause: str) -> None:
        self.variant.doubts.append(Problem((), cause, place))

    def skip_sheet(self, sheet: Sheet) -> None:
        if as_key(sheet.name) in self.ids:
            self.refuse(f"sheet '{sheet.name}'", f"no header found: one row must name the column '{ID}'.")
        else:
            self.doubt("", f"sheet '{sheet.name}' has no column '{ID}', so it is not read.")

    def read_sheet(self, sheet: Sheet) -> None:
        blocks = blocks_of(sheet, self.headings)
        self.variant.doubts += sheet_doubts(sheet, blocks[0], set().union(*self.ids.values()))
        for block in blocks:
            self._read_block(block)

    def _read_block(self, block: Block) -> None:
        known, sheet = self._known_columns(block), block.sheet
        self.variant.doubts += header_doubts(block, known)
        self.variant.doubts += commented_header_doubts(block, self.headings)
        self.free_columns = {
            i for i, text in enumerate(block.headings) if as_key(text) not in known - self.texts
        }
        rows = list(block.rows(known))
        usual_table = self._usual_table(sheet, rows)
        for row in rows:
            if len(self.variant.problems) > MAX_PROBLEMS_SHOWN:
                return
            if is_struck(row.text(ID)) or is_struck(row.text(TABLE)):
                advice = f"To take a card out of the game, put yes under '{REMOVED}'."
                self.doubt(row.place(ID), f"the row is struck out, so it is not read. {advice}")
            elif any(sheet.rows[row.index][len(block.headings) :]):
                cause = "more cells than the header has. Put a cell with the separator in it in quotes."
                self.refuse(sheet.place(row.index), cause)
            else:
                self._read_row(row, usual_table)

    def _known_columns(self, block: Block) -> set[str]:
        columns = block.columns
        known, absent = self.headings & set(columns), self.headings - set(columns)
        body = [Row(block.sheet, index, columns) for index in range(block.header + 1, block.end)]
        for index, text in enumerate(block.headings):
            key, place = as_key(text), block.sheet.place(block.header, index)
            if is_struck(text) and key != ID and columns.get(key) == index:
                known.discard(key)
                self.doubt(place, f"the column {quoted(text)} is struck out, so it is not read.")
            elif key in NOTE_COLUMNS or (key in self.headings and columns[key] == index):
                continue
            elif key in self.headings:
                advice = " Put a second table below the first, or on a sheet of its own." if key == ID else ""
                self.refuse(place, f"the column '{key}' is there twice.{advice}")
            elif near := difflib.get_close_matches(key[:100], absent, n=1, cutoff=0.75):
                cause = f"unknown column {quoted(text)}. The nearest valid name is '{near[0]}'."
                self.refuse(place, f"{cause} Call a column of your own '{NOTES}'.")
            elif any(not is_blank(row.at(index)) and not is_commented(row.text(ID)) for row in body):
                what = f"{quoted(text)} is unknown" if text else "has no heading"
                self.doubt(place, f"the column {what}, so it is not read.")
        return known

    def _usual_table(self, sheet: Sheet, rows: Sequence[Row]) -> str | None:
        """For a row that names no table: the sheet's, or that of most ids, or the one with these columns."""
        if as_key(sheet.name) in self.ids:
            return as_key(sheet.name)
        if not rows or TABLE in rows[0].columns:
            return None
        votes = Counter(name for row in rows for name, ids in self.ids.items() if as_key(row.text(ID)) in ids)
        columns = set(rows[0].columns) - {ID, REMOVED}
        fitting = [name for name, card in self.cards.items() if columns <= set(card.fields)]
        return votes.most_common(1)[0][0] if votes else fitting[0] if len(fitting) == 1 else None

    def _read_row(self, row: Row, usual_table: str | None) -> None:
        key = as_key(row.text(ID))
        homes = [name for name, ids in self.ids.items() if key in ids]
        table = as_key(row.text(TABLE)) or (homes[0] if len(homes) == 1 else usual_table)
        if len(row.filled) == 1 and not homes:
            self._skip_remark(row, row.filled[0])
            return
        self.variant.doubts += row_doubts(row)
        if isinstance(row.text(ID), Faulty):
            self.refuse(row.place(ID), row.text(ID))
        elif not key:
            self.refuse(row.place(ID), "the row has no id.")
        elif table is None:
            known = suggestion(key, set().union(*self.ids.values()))
            unknown = f"unknown id {quoted(key)} (a new card needs a '{TABLE}'). {known}"
            self.refuse(row.place(ID), option_advice(self.rulebook, key) or unknown)
        elif table not in self.ids:
            self.refuse(row.place(TABLE), f"unknown table {quoted(table)}. {suggestion(table, self.ids)}")
        elif table != RULES:
            self._read_card(row, table, key)
        elif key not in HEADING:
            self._read_rule(row, key)

    def _skip_remark(self, row: Row, column: str) -> None:
        """A lone cell is a subtitle or a footnote, unless it is a whole row typed with another separator."""
        first, *rest = re.split("[,;|]", row.text(column))
        if rest and any(as_key(first) in names for names in (self.ids, *self.ids.values())):
            self.refuse(
                row.place(column), "the whole row is in one cell. Separate its cells as the header does."
            )
        elif column != ID and as_key(first) in self.headings - {column} and not rest:
            self.refuse(row.place(column), f"this looks like a second header. Give it the column '{ID}' too.")
        else:
            self.doubt("", f"{row.sheet.place(row.index)} has a single cell, so it is not read.")

    def _is_first(self, row: Row, path: KeyPath, column: str) -> bool:
        if path in self.variant.places:
            self.refuse(row.place(ID), f"given twice: it is also in {self.variant.places[path]}.", path)
            return False
        self.variant.places[path] = row.place(column)
        return True

    def _read_rule(self, row: Row, key: str) -> None:
        if key not in self.rules:
            names = [dotted(path) for path, _, _ in self.rules.values()]
            self.refuse(
                row.place(ID), f"unknown rule {quoted(row.text(ID))}. {suggestion(row.text(ID), names)}"
            )
        elif self._is_first(row, self.rules[key][0], VALUE):
            self._read_cell(row, VALUE, *self.rules[key])
            self._refuse_other_columns(row, {VALUE}, RULES)

    def _read_card(self, row: Row, table: str, card_id: str) -> None:
        if not self._is_first(row, (table, card_id), ID):
            return
        card = self.variant.setdefault(table, {}).setdefault(card_id, {})
        self._read_cell(row, REMOVED, (table, card_id, REMOVED), FLAG, None)
        if card.get(REMOVED) and card_id in self.current[table]:
            return
        fields, current = self.cards[table].fields, self.current[table].get(card_id, {})
        if card.get(REMOVED) and "name" in fields:  # a new card that is left out may be unfinished
            card |= {"name": row.text("name")} if row.text("name") else {}
            return
        for column in row.columns:
            if column in fields:
                self._read_cell(row, column, (table, card_id, column), fields[column], current.get(column))
        self._refuse_other_columns(row, {*fields, REMOVED}, table)

    def _refuse_other_columns(self, row: Row, own: set[str], table: str) -> None:
        for column in row.columns:
            if (
                column not in {*own, ID, TABLE, *NOTE_COLUMNS}
                and column in row.filled
                and not is_struck(row.text(column))
            ):
                self.refuse(
                    row.place(column), f"the table '{table}' has no '{column}'. Leave the cell empty."
                )

    def _read_cell(self, row: Row, column: str, path: KeyPath, shape: Shape, current: Any) -> None:
        text = row.text(column)
        self.variant.places[path] = row.place(column)
        if is_struck(text):
            return
        try:
            if not text:
                _check_may_be_empty(shape, current, row.typed(column))
            elif isinstance(text, Faulty):
                raise Unreadable(text)
            elif len(text) > MAX_CELL_LENGTH:
                raise Unreadable(f"the limit is {MAX_CELL_LENGTH:,} characters in a cell.")
            elif is_empty(current) or text != tidied(written(shape, current)):
                self._store(path, read_lines(shape, text.lines if isinstance(text, Cell) else [text]))
            self.variant.doubts += cell_doubts(row, column, shape, current, self.free_columns)
        except Unreadable as error:
            self.refuse(row.place(column), str(error), path)

    def _store(self, path: KeyPath, value: Any) -> None:
        table: dict[Any, Any] = self.variant
        for key in path[:-1]:
            table = table.setdefault(key, {})
        table[path[-1]] = value

    def warn_of_deleted_rows(self) -> None:
        """A table with most of its cards was probably a full one, from which rows were deleted."""
        for table in self.cards:
            absent = [
                card_id for card_id in self.current[table] if card_id not in self.variant.get(table, ())
            ]
            if 0 < len(absent) < len(self.current[table]) / 2 and not self.variant.problems:
                advice = f"Such a card stays in the game; to take it out, put yes under '{REMOVED}'."
                self.doubt("", f"no row for {listed(absent)}. {advice}")


def _check_may_be_empty(shape: Shape, current: Any, typed: str) -> None:
    """Someone who clears a cell, or types a dash, may mean "nothing" or "as it was"."""
    if is_empty(current) or shape.form == "text" or (current == 0 and not shape.optional):
        return
    can_be_nothing = (
        shape.optional or shape.form in ("list", "map") or NOTHING in [*shape.choices, *shape.kinds]
    )
    instead = NOTHING if can_be_nothing else "no" if shape.form == "flag" else "a new value"
    had = quoted(written(shape, current))
    empty = f"{quoted(typed)} counts as an empty cell" if typed else "the cell is empty"
    raise Unreadable(f"{empty}, but the game has {had} here. Write that, or {instead}.")
