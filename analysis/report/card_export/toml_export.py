"""A rulebook as a TOML variant."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from sim.contract import Rulebook
from sim.inputs.shapes import NOTHING, Shape, part_of, shape_of
from sim.inputs.shipped import expansions_of, with_expansions
from sim.inputs.variants import FROM_VARIANT, REMOVED, VARIANT_FORMAT

PREFACE = f"""\
# Edit this file and give it as --variant. `portsim check FILE` lists its problems, or what it changes.
# A card or key that is not here stays as shipped. To take a card out, give it `{REMOVED} = true`.
# To add one, copy a card and change its id and name. "{NOTHING}" takes away an optional number."""


def variant_toml(before: Rulebook, after: Rulebook) -> str:
    """Only what turns `before` into `after`."""
    before = with_expansions(before, dict.fromkeys(expansions_of(after), True))
    return _document(before, after, everything=False)


def rulebook_toml(shipped: Rulebook, rulebook: Rulebook) -> str:
    return f"{PREFACE}\n{_document(shipped, rulebook, everything=True)}"


def _document(before: Rulebook, after: Rulebook, everything: bool) -> str:
    shape, old, new = shape_of(type(after)), before.model_dump(mode="json"), after.model_dump(mode="json")
    entries = {"format": VARIANT_FORMAT, "game": after.game} | _entries(shape, old, new, everything)
    document = tomlkit.document()
    for key, value in entries.items():
        field = shape.fields.get(key)
        if field and field.is_table:
            document[key] = {
                name: _section(card) for name, card in _cards(field, old[key], new[key], everything)
            }
        elif field and field.form == "record" and isinstance(value, Mapping):
            document[key] = _section(value)
        else:
            document[key] = inline(value)
    return tomlkit.dumps(document)


def _cards(
    table: Shape, old: Mapping[str, Any], new: Mapping[str, Any], everything: bool
) -> Iterator[tuple[str, dict[str, Any]]]:
    for card_id in {**old, **new}:
        if card_id not in new:
            yield card_id, {REMOVED: True}
        elif everything or old.get(card_id) != new[card_id]:
            entries = _entries(table.item, old.get(card_id), new[card_id], everything)
            is_implied = entries.get("provenance") == FROM_VARIANT and "stand_in" not in entries
            if is_implied and len(entries) > 1 and not everything:
                del entries["provenance"]
            yield card_id, entries


def _entries(shape: Shape, old: Any, new: Mapping[str, Any], everything: bool) -> dict[str, Any]:
    """The keys that differ from `old`, and with `everything` also those that are not at their default."""
    record = shape.record_of(new)
    old = old if old and shape.record_of(old) is record else None
    entries = {}
    for key, field in sorted(record.fields.items(), key=lambda item: item[0] != "kind"):
        is_stated = (
            key in record.required or new[key] != field.default or (key == "kind" and shape.form == "kinds")
        )
        if (old and old[key] != new[key]) or (is_stated and (everything or not old)):
            entries[key] = (
                new[key] if field.is_table else _value(field, part_of(old, key), new[key], everything)
            )
    return entries


def _value(shape: Shape, old: Any, new: Any, everything: bool) -> Any:
    if new is None:
        return NOTHING
    if shape.form == "list":
        return [_value(shape.item, None, item, everything) for item in new]
    return _entries(shape, old, new, everything) if shape.form in ("record", "kinds") else new


def _section(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: inline(value) for key, value in values.items()}


def inline(value: Any) -> Any:
    """On one line, where every set of goods would otherwise get a table of its own."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update(_section(value))
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    return int(value) if isinstance(value, float) and value.is_integer() else value
