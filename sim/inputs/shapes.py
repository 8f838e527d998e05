"""What each key of a file may hold, read from its model's JSON schema."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Literal

from pydantic import BaseModel

Form = Literal["whole", "number", "flag", "text", "choice", "list", "map", "record", "kinds"]
FORMS: dict[str, Form] = {
    "integer": "whole",
    "number": "number",
    "boolean": "flag",
    "string": "text",
    "array": "list",
}
NOTHING = "none"  # how a file says that an optional key has no value


class Shape:
    """A record has fixed keys, a map has free ones, and "kinds" is one of several records, told by `kind`."""

    def __init__(self, node: Mapping[str, Any], definitions: Mapping[str, Any]) -> None:
        alternatives = [other for other in node.get("anyOf", ()) if other.get("type") != "null"]
        self.optional = len(alternatives) < len(node.get("anyOf", ()))
        if len(alternatives) == 1:
            node = {**alternatives[0], **{key: node[key] for key in node if key != "anyOf"}}
        if "$ref" in node:
            node = {**definitions[node["$ref"].rpartition("/")[2]], **node}
        self._node, self._definitions = node, definitions
        self._alternatives = node.get("oneOf") or [n for n in node.get("anyOf", ()) if "$ref" in n]
        self.about: str = " ".join(node.get("description", "").split())
        self.default: Any = node.get("default")
        self.choices: list[Any] = node.get("enum", [node["const"]] if "const" in node else [])
        self.required: list[str] = node.get("required", [])
        self.low: float | None = node.get("minimum", node.get("exclusiveMinimum"))
        self.high: float | None = node.get("maximum", node.get("exclusiveMaximum"))
        # The keys of a record whose value, given alone, stands for all of it.
        self.shorthand: list[str] = node.get("shorthand", [])
        self.in_short: str = node.get("in_short", "")  # stands for a long list of choices
        self.is_either: bool = node.get("either", False)  # amounts of which only one is paid
        self.shortest: int = node.get("minItems", 0)
        self.longest: int | None = node.get("maxItems", node.get("maxProperties", node.get("maxLength")))

    @cached_property
    def form(self) -> Form:
        if self._alternatives:
            return "kinds"
        if self.choices:
            return "choice"
        if self._node.get("type") == "object":
            return "record" if "properties" in self._node else "map"
        return FORMS.get(self._node.get("type", ""), "text")

    @cached_property
    def fields(self) -> dict[str, "Shape"]:
        return {key: self._inner(node) for key, node in self._node.get("properties", {}).items()}

    @cached_property
    def kinds(self) -> dict[str, "Shape"]:
        records = [self._inner(node) for node in self._alternatives]
        return {kind: record for record in records for kind in record.fields["kind"].choices}

    @cached_property
    def item(self) -> "Shape":
        """A list's items or a map's values."""
        node = self._node
        places = [
            node.get("items"),
            *node.get("prefixItems", ()),
            *node.get("patternProperties", {}).values(),
        ]
        found = (place for place in [*places, node.get("additionalProperties")] if isinstance(place, dict))
        return self._inner(next(found, {}))

    @cached_property
    def key(self) -> "Shape":
        return self._inner(self._node.get("propertyNames", {}))

    @cached_property
    def keys(self) -> list[str]:
        """The keys that a map allows. Empty if they are free."""
        return [str(key) for key in self.key.choices]

    @cached_property
    def tables(self) -> dict[str, "Shape"]:
        """A rulebook's tables of cards."""
        return {key: shape for key, shape in self.fields.items() if shape.is_table}

    @property
    def is_table(self) -> bool:
        return self.form == "map" and self.item.form == "record"

    def record_of(self, value: Any) -> "Shape":
        """The record of the value's kind, if this shape has kinds and that is one."""
        kind = value.get("kind") if isinstance(value, Mapping) else None
        return self.kinds.get(kind, self) if isinstance(kind, str) else self

    def at(self, path: Sequence[str | int], data: Any = None) -> "Shape | None":
        """The shape at a path into `data`, which tells the kind of each effect on the way."""
        shape = self.record_of(data)
        if not path:
            return shape
        inner = shape.item if shape.form in ("list", "map") else shape.fields.get(str(path[0]))
        return inner and inner.at(path[1:], part_of(data, path[0]))

    def _inner(self, node: Mapping[str, Any]) -> "Shape":
        return Shape(node, self._definitions)


@cache
def shape_of(model: type[BaseModel]) -> Shape:
    schema = model.model_json_schema()
    return Shape(schema, schema.get("$defs", {}))


def part_of(data: Any, key: str | int) -> Any:
    if isinstance(data, Mapping):
        return data.get(key)
    is_index = isinstance(data, list | tuple) and isinstance(key, int) and 0 <= key < len(data)
    return data[key] if is_index else None


def is_empty(value: Any) -> bool:
    """Whether an empty cell would say the same."""
    return value is None or value is False or value in ("", [], {})
