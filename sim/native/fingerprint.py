"""A hash of everything that a kernel's machine code depends on.

It covers the bytecode of each kernel reached and the constants they read. Unlike a hash of files, it
describes the code that is really loaded, and a change to a comment or to narration compiles nothing.
"""

import hashlib
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sim.native.kernel import INLINED, RARE

_LIBRARY_MODULES = {"math", "numpy"}


def fingerprint(entry: Callable[..., Any]) -> str:
    return hashlib.sha256("\n".join(_describe(entry, set())).encode()).hexdigest()


def _describe(value: Any, seen: set[Any]) -> Iterator[str]:
    if isinstance(value, FunctionType):
        yield f"{value.__module__}.{value.__qualname__} {value in INLINED} {value in RARE}"
        if value not in seen:
            seen.add(value)
            yield from _describe_function(value, seen)
    elif isinstance(value, CodeType):
        yield f"{value.co_code.hex()} {value.co_names} {value.co_varnames}"
        yield from _describe(value.co_consts, seen)
    elif isinstance(value, tuple):
        yield f"tuple of {len(value)}"
        for item in value:
            yield from _describe(item, seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {value.tobytes().hex()}"
    elif isinstance(value, ModuleType):
        if value.__name__ not in _LIBRARY_MODULES:
            raise TypeError(f"A kernel reads the module {value.__name__}: import the names it needs instead")
        yield value.__name__
    else:
        yield repr(value)


def _describe_function(function: FunctionType, seen: set[Any]) -> Iterator[str]:
    yield repr(function.__annotations__)
    yield from _describe(function.__code__, seen)
    for cell in function.__closure__ or ():
        yield from _describe(cell.cell_contents, seen)
    for name in function.__code__.co_names:
        if name in function.__globals__:
            yield from _describe(function.__globals__[name], seen)
