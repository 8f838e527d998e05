"""The words of the workbook's guide, from the rulebook's own descriptions and bounds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sim.contract import Rulebook
from sim.inputs.card_tables.layout import NOTES, RULES
from sim.inputs.card_tables.notation import is_amounts, written
from sim.inputs.card_tables.sheets import ID
from sim.inputs.shapes import NOTHING, Shape, shape_of
from sim.inputs.variants import PRINTED, REMOVED

EXAMPLE = "Example: "
MOST_EXAMPLES = 5
MOST_KEYS_SPELT_OUT = 4
HOW_TO = {
    "Change a card": "Edit its cells, save, and give this file to any command as --variant FILE.",
    "Check your edits": "portsim check FILE lists every problem with its cell, or else what changes.",
    "Add a card": f"Copy a row, and give it a new {ID} and name. An empty cell takes the usual value.",
    "Remove a card": f"Put yes under '{REMOVED}'. Deleting a row or a column leaves it as shipped.",
    "Take something away": f"Write {NOTHING}. An emptied cell is refused: it could mean 'as it was'.",
    "Change a rule": f"Edit its value in the sheet '{RULES}'.",
    "Replace a stand-in": f"Type in the printed card, and set its provenance to {PRINTED}.",
    "Write an effect": "kind: key = value; key = value. Leave out the keys that keep their usual value. "
    "Put | between the steps of an action that has several.",
    "Write abilities": "key = value; key = value, with | between two abilities. A value with keys of its own "
    "stands in round brackets.",
    "Keep notes": f"Add a column called '{NOTES}'. It is not read, and neither is this sheet.",
}


@dataclass(frozen=True)
class Topic:
    title: str
    rows: list[tuple[str, ...]]


def guide_of(rulebook: Rulebook) -> Iterator[Topic]:
    shape, data = shape_of(type(rulebook)), rulebook.model_dump(mode="json")
    yield Topic("How to", list(HOW_TO.items()))
    for name, table in shape.tables.items():
        limit = f" (at most {table.longest} rows)" if table.longest else ""
        yield Topic(f"Columns of '{name}'{limit}", _key_rows(table.item))
    explained: list[set[str]] = []
    for name, table in shape.tables.items():
        for column, field in table.item.fields.items():
            effect = field.item if field.form == "list" else field
            if effect.kinds and set(effect.kinds) not in explained:
                explained.append(set(effect.kinds))
                yield Topic(f"Kinds of {column}", list(_kind_rows(effect, _examples(data[name], column))))
            elif field.form == "list" and effect.form == "record":
                yield from _record_topics(column, field, [card[column] for card in data[name].values()])


def _record_topics(column: str, shape: Shape, values: list[Any]) -> Iterator[Topic]:
    """The keys of a list's records, and once each those of the records inside them."""
    examples = [("", "", f"{EXAMPLE}{written(shape, value)}") for value in values if value][:MOST_EXAMPLES]
    yield Topic(f"Keys of {column}", [("", shape.item.about), *_key_rows(shape.item), *examples])
    inner: dict[tuple[str, ...], list[str]] = {}
    for key, field in shape.item.fields.items():
        if field.form == "record":
            inner.setdefault(tuple(field.fields), []).append(key)
    for keys in inner.values():
        yield Topic(f"Keys within {' and '.join(keys)}", _key_rows(shape.item.fields[keys[0]]))


def allowed(shape: Shape) -> str:
    text = _allowed(shape) + (f", or {NOTHING}" if shape.optional else "")
    return f"{text[0].upper()}{text[1:]}."


def _allowed(shape: Shape) -> str:
    match shape.form:
        case "whole" | "number":
            has_range = shape.low is not None and shape.high is not None
            span = f" from {shape.low:g} to {shape.high:g}" if has_range else ""
            return ("a whole number" if shape.form == "whole" else "a number") + span
        case "flag":
            return "yes or no"
        case "text":
            return f"text of at most {shape.longest} characters" if shape.longest else "text"
        case "choice":
            return shape.in_short or f"one of {', '.join(map(str, shape.choices))}"
        case "kinds":
            return "an effect of one of the kinds in the guide"
        case "record" if shape.shorthand:
            return "a number, or its keys in round brackets, as the guide lists them"
        case "list" if shape.item.form == "record" and len(shape.item.fields) > MOST_KEYS_SPELT_OUT:
            return f"up to {shape.longest} items with | between them, each of the keys that the guide lists"
        case "list":
            count = f"{'' if shape.shortest == shape.longest else 'up to '}{shape.longest or 'any'} items"
            between = "|" if shape.item.form in ("list", "map", "record", "kinds") else "commas"
            return f"{count} with {between} between them, each {_allowed(shape.item)}"
        case "map" if is_amounts(shape):
            example = f"2 {shape.keys[0]}, 1 {shape.keys[-1]}"
            names = shape.key.in_short.removeprefix("one of ") or ", ".join(shape.keys)
            return f"amounts such as '{example}', of {names}; each {_allowed(shape.item)}"
    keys = [f"{key} = ({_allowed(field)})" for key, field in shape.fields.items()]
    return "; ".join(keys) or f"key = ({_allowed(shape.item)}), with ; between them"


def _key_rows(record: Shape, indent: str = "") -> list[tuple[str, ...]]:
    fields = {key: field for key, field in record.fields.items() if key != "kind"}
    return [(indent + key, field.about, allowed(field), _usual(record, key)) for key, field in fields.items()]


def _usual(record: Shape, key: str) -> str:
    field = record.fields[key]
    if key in record.required:
        return "Must be given."
    return f"Usual: {written(field, field.default)}"


def _examples(cards: Mapping[str, Any], column: str) -> dict[str, Any]:
    """Each kind's first effect among the cards."""
    values = [card[column] for card in cards.values() if card[column]]
    effects = [effect for value in values for effect in (value if isinstance(value, list) else [value])]
    return {effect["kind"]: effect for effect in reversed(effects)}


def _kind_rows(effect: Shape, examples: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    for kind, record in effect.kinds.items():
        yield kind, record.about, f"{EXAMPLE}{written(effect, examples[kind])}" if kind in examples else ""
        yield from _key_rows(record, indent="    ")
