"""A rulebook as rows and columns, and those as a CSV file."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from analysis.report.card_export.guide import allowed
from sim.contract import Rulebook
from sim.inputs.card_tables.layout import FLAG, HEADING, NOTES, RULES, TABLE, VALUE, rules_of
from sim.inputs.card_tables.notation import written
from sim.inputs.card_tables.sheets import FORMULA_LIKE, ID
from sim.inputs.problems import dotted
from sim.inputs.shapes import NOTHING, Shape, is_empty, shape_of
from sim.inputs.variants import REMOVED, VARIANT_FORMAT

Cell = str | int | float


@dataclass(frozen=True)
class Grid:
    columns: Mapping[str, Shape | None]
    rows: list[dict[str, Cell]]


def grids_of(shipped: Rulebook, rulebook: Rulebook) -> dict[str, Grid]:
    """Each table of cards, then the rule numbers."""
    shape, old, new = (
        shape_of(type(rulebook)),
        shipped.model_dump(mode="json"),
        rulebook.model_dump(mode="json"),
    )
    grids = {name: _card_grid(table.item, old[name], new[name]) for name, table in shape.tables.items()}
    rows: list[dict[str, Cell]] = [
        {ID: "format", VALUE: VARIANT_FORMAT, NOTES: "The version of this file's layout. Leave it as it is."},
        {ID: "game", VALUE: rulebook.game, NOTES: "The game that this file is for."},
    ]
    for (path, field, value), (_, _, before) in zip(rules_of(shape, new), rules_of(shape, old), strict=True):
        about = field.about or (shape.at(path[:-1]) or field).about
        rows.append(
            {
                ID: dotted(path),
                VALUE: _cell(field, value, is_empty(before)),
                NOTES: f"{about} {allowed(field)}".strip(),
            }
        )
    return grids | {RULES: Grid(dict.fromkeys((ID, VALUE, NOTES)), rows)}


def _card_grid(card: Shape, old: Mapping[str, Any], new: Mapping[str, Any]) -> Grid:
    # What a designer edits comes first, and the credits last.
    last = [key for key in ("stand_in", "provenance", "sources", "note") if key in card.fields]
    fields = {key: card.fields[key] for key in [*(key for key in card.fields if key not in last), *last]}
    rows: list[dict[str, Cell]] = []
    for card_id in {**old, **new}:
        before = old.get(card_id, {key: field.default for key, field in fields.items()})
        values = new.get(card_id, before)
        needed = card.required if card_id not in old else []
        cells = {
            key: _cell(field, values[key], key not in needed and is_empty(before[key]))
            for key, field in fields.items()
        }
        rows.append({ID: card_id, **cells, REMOVED: "" if card_id in new else written(FLAG, True)})
    return Grid({ID: None, **fields, REMOVED: FLAG}, rows)


def _cell(shape: Shape, value: Any, may_be_blank: bool) -> Cell:
    if is_empty(value) and (shape.form == "text" or (may_be_blank and value is not False)):
        return ""
    if shape.form in ("whole", "number") and value is not None:
        return int(value) if value == int(value) else value
    return written(shape, value)


def rulebook_csv(shipped: Rulebook, rulebook: Rulebook) -> bytes:
    """All tables under one header. The byte-order mark makes Excel read it as UTF-8."""
    grids = grids_of(shipped, rulebook)
    buffer = io.StringIO()
    writer = csv.DictWriter(
        buffer, list({TABLE: None} | {k: None for g in grids.values() for k in g.columns})
    )
    writer.writeheader()
    rows = [(name, row) for name, grid in grids.items() for row in grid.rows]
    # Polars takes a column's type from its first 100 rows, so those with text among numbers go first.
    for name, row in sorted(rows, key=lambda pair: not _leads(grids[pair[0]], pair[1])):
        writer.writerow({TABLE: name} | {key: _guarded(cell) for key, cell in row.items()})
    text = buffer.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _leads(grid: Grid, row: Mapping[str, Cell]) -> bool:
    if REMOVED not in grid.columns:
        return row[ID] in HEADING
    numbers = (key for key, shape in grid.columns.items() if shape and shape.form in ("whole", "number"))
    return any(row[key] == NOTHING for key in numbers)


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA_LIKE.match(cell) else cell
