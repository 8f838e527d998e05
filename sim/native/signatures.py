"""The compiled types of a kernel, from its annotations and from what it is called with."""

import inspect
from functools import cache
from typing import Any, get_type_hints

from numba.core import types

_SCALARS: dict[Any, Any] = {int: types.int64, float: types.float64, bool: types.boolean}


class KernelError(RuntimeError):
    """A kernel does not compile. Not a Numba error, which every caller would retry and wrap again."""


def declared_arguments(function: Any, given: Any, named: Any) -> tuple[Any, ...]:
    try:
        bound = inspect.signature(function).bind(*given, **named).arguments
    except TypeError as error:
        raise KernelError(f"{function.__name__}: {error}") from None
    declared = _declared(function)
    for name, value in bound.items():
        if isinstance(value, types.Float) and declared.get(name, types.float64) is not types.float64:
            raise KernelError(f"{function.__name__}: '{name}' is given a float")
    return tuple(declared.get(name, types.unliteral(value)) for name, value in bound.items())


def declared_return(function: Any) -> Any:
    """None leaves it to Numba."""
    return _declared(function).get("return")


@cache
def _declared(function: Any) -> dict[str, Any]:
    return {name: _SCALARS[hint] for name, hint in get_type_hints(function).items() if hint in _SCALARS}
