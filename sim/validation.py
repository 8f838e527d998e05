"""Pydantic's findings, reworded for someone who edits files and writes no code."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from sim.errors import InputError, suggestion

Model = TypeVar("Model", bound=BaseModel)


def validated(model: type[Model], data: Mapping[str, Any], source: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        lines = [f"{source}: {_describe(model, problem)}" for problem in error.errors()]
        raise InputError("\n".join(lines)) from None


def _describe(model: type[BaseModel], problem: Mapping[str, Any]) -> str:
    path = [part for part in problem["loc"] if part != "[key]"]
    place = ".".join(map(str, path))
    if problem["type"] == "extra_forbidden":
        cause = f"unknown key. {suggestion(str(path[-1]), _keys_at(model, path[:-1]))}"
    elif problem["type"] == "literal_error":
        choices = problem["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        cause = f"{problem['input']!r} is not allowed. {suggestion(str(problem['input']), choices)}"
    elif problem["type"] == "missing":
        cause = "this key is missing."
    elif problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    else:
        cause = f"{problem['msg'].replace('Input should', 'must')}, not {problem['input']!r}."
    return f"{place}: {cause}" if place else cause


def _keys_at(annotation: Any, path: Sequence[Any]) -> set[str]:
    keys: set[str] = set()
    for model in _models_in(annotation):
        rest = list(path)
        while rest and rest[0] not in model.model_fields:
            # A card's id, a list index or a kind: none of them is a field.
            rest.pop(0)
        keys |= (
            _keys_at(model.model_fields[rest[0]].annotation, rest[1:]) if rest else set(model.model_fields)
        )
    return keys


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    elif get_origin(annotation) is not Literal:
        for argument in get_args(annotation):
            yield from _models_in(argument)
