"""Pydantic's findings, reworded for someone who edits files and writes no code."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from sim.errors import suggestion
from sim.inputs.problems import MAX_PROBLEMS_SHOWN, KeyPath, Problem, quoted, refusal
from sim.inputs.shapes import Shape, part_of, shape_of

Model = TypeVar("Model", bound=BaseModel)

OUT_OF_RANGE = ("greater_than_equal", "less_than_equal")
EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "dict": "a table of keys and values",
    "model": "a table of keys and values",
    "list": "a list",
    "tuple": "a list",
}


def validated(model: type[Model], data: Mapping[str, Any], source: str) -> Model:
    """Refuses with every problem at once, each with its line if `data` came from `read_toml`."""
    result, problems = attempt(model, data)
    if result is None:
        raise refusal(source, problems, data)
    return result


def attempt(model: type[Model], data: Mapping[str, Any]) -> tuple[Model | None, list[Problem]]:
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        found = error.errors(include_url=False)[: MAX_PROBLEMS_SHOWN + 1]
        return None, [_problem(shape_of(model), data, finding) for finding in found]


def _problem(root: Shape, data: Mapping[str, Any], finding: Mapping[str, Any]) -> Problem:
    path = _key_path(data, finding["loc"])
    shape, parent = root.at(path, data) or root, root.at(path[:-1], data) or root
    if finding["loc"][-1:] == ("[key]",):
        if parent.keys:
            return Problem(
                path, f"unknown name. {suggestion(str(path[-1]), parent.keys, parent.key.in_short)}"
            )
        return Problem(path, f"not allowed as an id: {_cause(finding, shape)}")
    if finding["type"] == "extra_forbidden":
        return Problem(path, f"unknown key. {suggestion(str(path[-1]), parent.fields)}")
    if finding["type"].startswith("union_tag"):
        kind = part_of(finding["input"], "kind")
        cause = "this key is missing." if kind is None else f"{quoted(kind)} is not a kind of effect."
        return Problem((*path, "kind"), f"{cause} {suggestion(str(kind or ''), shape.kinds)}")
    return Problem(path, _cause(finding, shape))


def _key_path(data: Any, location: Sequence[str | int]) -> KeyPath:
    """Pydantic's location, less its steps that are not keys: an effect's kind, and the mark of a bad key."""
    steps = [step for step in location if step != "[key]"]
    if steps and steps[0] == part_of(data, "kind"):
        steps.pop(0)
    return (steps[0], *_key_path(part_of(data, steps[0]), steps[1:])) if steps else ()


def _cause(finding: Mapping[str, Any], shape: Shape) -> str:
    kind, given, context = finding["type"], finding["input"], finding.get("ctx", {})
    if kind == "missing":
        return "this key is missing."
    if kind == "value_error":
        return str(context["error"])
    if kind in ("literal_error", "enum") and shape.choices:
        advice = suggestion(str(given), map(str, shape.choices), shape.in_short)
        return f"{quoted(given)} is not allowed. {advice}"
    if kind in OUT_OF_RANGE and shape.low is not None and shape.high is not None:
        return f"must be from {shape.low:,.10g} to {shape.high:,.10g}, not {quoted(given)}."
    if kind.endswith(("too_short", "too_long")):
        is_long = kind.endswith("long")
        bound = f"at most {context['max_length']}" if is_long else f"at least {context['min_length']}"
        unit = "characters" if isinstance(given, str) else "entries"
        return f"the number of {unit} must be {bound}, not {context.get('actual_length') or len(given)}."
    if kind == "string_pattern_mismatch":
        return f"{quoted(given)} must be short, and have only the letters a to z, digits and underscores."
    if expected := EXPECTED.get(kind.partition("_")[0]):
        return f"must be {expected}, not {quoted(given)}."
    return f"{finding['msg'].replace('Input should', 'must')}, not {quoted(given)}."
