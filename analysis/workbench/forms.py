"""The form of a card or a group of rules, built from its model.

A draft is the data in the form, right or wrong. Within an effect it has only the keys that the form shows.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from analysis.workbench.design import CREDITS
from sim.errors import InputError
from sim.inputs.problems import KeyPath
from sim.inputs.shapes import Shape

KIND, ROOT = "kind", "card"
NUMBERS = ("whole", "number")
FEW_KEYS = 4  # a record with more shows only those in use, and offers the others in a menu
ALWAYS_SHOWN = ("when", "give", "get")


@dataclass(frozen=True, eq=False)
class Field:
    shape: Shape
    value: Any
    path: KeyPath = ()
    can_drop: bool = False

    @property
    def name(self) -> str:
        return ".".join(map(str, (ROOT, *self.path)))

    @property
    def key(self) -> str | int:
        return self.path[-1]

    @property
    def record(self) -> Shape:
        return self.shape.record_of(self.value)

    @property
    def control(self) -> str:
        """The shape's form, or "row" for a list of a fixed length, or "players" for one of player counts."""
        if self.shape.form != "list":
            return self.shape.form
        if self.shape.shortest == self.shape.longest:
            return "row"
        return "players" if self.shape.item.form in NUMBERS else "list"

    @cached_property
    def parts(self) -> list["Field"]:
        if self.value is None or self.control == "players":
            return []
        if self.shape.form in ("list", "map"):
            keys = self.value if self.shape.form == "map" else range(len(self.value))
            return [self._part(self.shape.item, key, self.control != "row") for key in keys]
        has_menu = bool(self.path) and len(self.record.fields) > FEW_KEYS
        return [
            self._part(shape, key, has_menu and key not in self.record.required)
            for key, shape in self.record.fields.items()
            if key in self.value and key != KIND
        ]

    @property
    def menu(self) -> dict[str, str]:
        """What can be added, each with its explanation. The key of a plain new item is empty."""
        if self.value is None:
            return {"": ""}
        if self.shape.form in ("record", "kinds"):
            fields = self.record.fields.items()
            return {key: shape.about for key, shape in fields if self.path and key not in self.value}
        if self.control not in ("list", "map") or len(self.value) == self.shape.longest:
            return {}
        if self.shape.form == "map":
            return {key: "" for key in self.shape.keys if key not in self.value}
        return _kinds_of(self.shape.item) or dict.fromkeys(self.shape.item.choices or [""], "")

    @property
    def kinds(self) -> dict[str, str]:
        return _kinds_of(self.shape)

    @property
    def is_unbegun(self) -> bool:
        """Whether it is a record as it was added, but for what is picked from a list, such as a trigger."""
        if self.shape.form not in ("record", "kinds") or not self.path:
            return False
        start = blank(self.record)
        return all(
            part.shape.form == "choice" or part.value == start.get(str(part.key)) for part in self.parts
        )

    def walk(self) -> Iterator["Field"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def nearest(self, path: KeyPath) -> "Field":
        """The field at that path, or else the one that would hold it."""
        inner = next((part for part in self.parts if path[:1] == (part.key,)), None)
        return inner.nearest(path[1:]) if inner else self

    def _part(self, shape: Shape, key: str | int, can_drop: bool) -> "Field":
        return Field(shape, self.value[key], (*self.path, key), can_drop)


def _kinds_of(shape: Shape) -> dict[str, str]:
    return {kind: record.about for kind, record in shape.kinds.items()}


def draft_of(shape: Shape, part: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _trimmed(field, part[key]) for key, field in shape.fields.items() if key not in CREDITS}


def _trimmed(shape: Shape, value: Any) -> Any:
    if shape.form == "list":
        return [_trimmed(shape.item, item) for item in value]
    if value is None or shape.form not in ("record", "kinds"):
        return value
    record = shape.record_of(value)
    return {
        key: _trimmed(field, value[key])
        for key, field in record.fields.items()
        if _is_basic(record, key) or value[key] != field.default
    }


def _is_basic(record: Shape, key: str) -> bool:
    return len(record.fields) <= FEW_KEYS or key in (KIND, *ALWAYS_SHOWN, *record.required, *record.shorthand)


def blank(shape: Shape, choice: str = "") -> Any:
    """A value to start from, of the kind or the choice given."""
    if shape.form == "kinds":
        kind = choice or next(iter(shape.kinds))
        return blank(shape.kinds[kind]) | {KIND: kind}
    if shape.form == "record":
        keys = [key for key in shape.fields if _is_basic(shape, key)]
        return {key: _usual(shape.fields[key], key in shape.required) for key in keys}
    if shape.form in NUMBERS:
        return int(max(shape.low or 0, 1))
    if shape.form == "list":
        return [blank(shape.item) for _ in range(shape.shortest)]
    if shape.form == "map":
        return {key: blank(shape.item) for key in shape.keys[:1]}
    if shape.form == "choice":
        return choice or shape.choices[0]
    return True if shape.form == "flag" else ""


def _usual(shape: Shape, is_required: bool) -> Any:
    return blank(shape) if is_required else _trimmed(shape, shape.default)


def read(shape: Shape, form: Mapping[str, Any], name: str = ROOT) -> Any:
    """Every field sends its name. That of a record holds its kind, and is empty if there is no record."""
    text = str(form.get(name, ""))
    if shape.form in NUMBERS:
        return None if shape.optional and not text else number_in(text)
    if shape.form == "flag":
        return bool(text)
    if shape.form in ("text", "choice"):
        return None if shape.optional and not text else text.strip()
    keys = [key.removeprefix(f"{name}.") for key in form if key.rpartition(".")[0] == name]
    if shape.form == "list":
        return [read(shape.item, form, f"{name}.{key}") for key in keys]
    if shape.form == "map":
        return {key: read(shape.item, form, f"{name}.{key}") for key in keys if key in shape.keys}
    if not text:
        return None
    fields = shape.kinds.get(text, shape).fields
    parts = {key: read(fields[key], form, f"{name}.{key}") for key in keys if key in fields}
    return parts | {KIND: text} if KIND in fields else parts


def number_in(text: str) -> int | float | str:
    """What is no number stays text, for the model to refuse."""
    try:
        number = float(text)
    except ValueError:
        return text
    if not math.isfinite(number):
        return text
    return int(number) if number.is_integer() else number


def reshape(root: Field, how: str, name: str, choice: str) -> KeyPath:
    """Adds, drops, raises or changes a part of the draft in place. Returns where the cursor goes."""
    field = next((field for field in root.walk() if field.name == name and field.path), None)
    if field is None:
        raise InputError("That part of the card is no longer there.")
    holder, key = root.nearest(field.path[:-1]).value, field.key
    if how == "add" and choice in field.menu:
        return _add(field, holder, choice)
    if how == KIND and choice in field.shape.kinds:
        holder[key] = blank(field.shape, choice)
    elif how == "raise" and isinstance(key, int) and key > 0:
        holder[key - 1], holder[key] = holder[key], holder[key - 1]
        return (*field.path[:-1], key - 1)
    elif how == "drop" and field.can_drop:
        del holder[key]
        return field.path[:-1]
    elif how == "drop" and field.shape.optional:
        holder[key] = None
    return field.path


def _add(field: Field, holder: Any, choice: str) -> KeyPath:
    if field.value is None:
        holder[field.key] = blank(field.shape)
        return field.path
    if field.shape.form == "list":
        field.value.append(blank(field.shape.item, choice))
        return (*field.path, len(field.value) - 1)
    if field.shape.form == "map":
        field.value[choice] = blank(field.shape.item)
    else:
        shape = field.record.fields[choice]
        field.value[choice] = _usual(shape, is_required=shape.optional)
    return (*field.path, choice)


def numbers_in(root: Field) -> dict[str, Field]:
    """Those that can be swept, by their keys, with the card's own first. A list's entries count from 1."""
    return {
        ".".join(str(step + 1) if isinstance(step, int) else step for step in field.path): field
        for field in sorted(root.walk(), key=lambda field: len(field.path))
        if field.shape.form in NUMBERS
    }
