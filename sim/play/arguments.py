"""What Python callers pass, made plain. Whatever cannot be is refused under the argument's name."""

import io
import math
import os
import reprlib
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Number, Real
from typing import Any

import numpy as np

from sim.contract import Rulebook
from sim.errors import InputError
from sim.inputs.rulebooks import load_rulebook
from sim.native.process_state import SETTINGS_LOCK
from sim.play.runner import ThreadRunner

MAX_ITEMS, MAX_DEPTH, MAX_THREADS = 10_000, 20, 1024


def whole(name: str, given: Any, low: int, high: int) -> int:
    value = _unwrapped(given)
    if not (_is_number(value) and low <= value <= high and value == int(value)):
        raise _refusal(name, f"a whole number from {low} to {high:,}", given)
    return int(value)


def positive(name: str, given: Any) -> float:
    value = _unwrapped(given)
    if not (_is_number(value) and 0 < value <= math.nextafter(math.inf, 0)):
        raise _refusal(name, "a number above 0", given)
    return float(value)


def switch(name: str, given: Any) -> bool:
    value = _unwrapped(given)
    if not (value is None or (isinstance(value, int) and value in (0, 1))):
        raise _refusal(name, "True or False", given)
    return bool(value)


def text(name: str, given: Any) -> str:
    value = _unwrapped(given)
    if not isinstance(value, str):
        raise _refusal(name, "a name in a string", given)
    return value


def path(name: str, given: Any, wanted: str = "a path") -> str:
    value = _unwrapped(given)
    if not isinstance(value, str | bytes | os.PathLike) or "\0" in os.fsdecode(value):
        raise _refusal(name, wanted, given)
    return os.fsdecode(value)


def several(name: str, given: Any) -> list[Any]:
    """None is no item, and anything but a collection is one. So is a data frame, and an open file."""
    value = _unwrapped(given)
    if value is None:
        return []
    if not _is_collection(value):
        return [value]
    items = list(islice(value, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise _refusal(name, f"at most {MAX_ITEMS:,} items", given)
    return items


def policies(given: Any) -> list[str]:
    return [path("policies", item, "names or files of policies") for item in several("policies", given)]


def variants(given: Any) -> list[str | dict[str, Any]]:
    wanted = "a file, a dict, or a list of those"
    if isinstance(given, set | frozenset):  # their order matters, and a set has none
        raise _refusal("variant", wanted, given)
    return [
        _plain("variant", item) if isinstance(item, Mapping) else path("variant", item, wanted)
        for item in several("variant", given)
    ]


def options(given: Any) -> dict[str, Any]:
    try:
        if isinstance(given, Mapping):
            pairs = dict(given)
        else:
            pairs = dict(several("options", item) for item in several("options", given))
    except (TypeError, ValueError):
        raise _refusal("options", "a dict of options and their values", given) from None
    return _plain("options", pairs)


def runner(threads: Any) -> ThreadRunner:
    return ThreadRunner(None if threads is None else whole("threads", threads, 1, MAX_THREADS))


def rulebook(game: Any, layers: list[str | dict[str, Any]], chosen: dict[str, Any]) -> Rulebook:
    with SETTINGS_LOCK:  # a workbook is read with warnings switched off
        return load_rulebook(text("game", game), layers, chosen)


def _plain(name: str, given: Any, depth: int = 0) -> Any:
    """As a file would give it: with strings for keys, and Python's own numbers and lists."""
    value = _unwrapped(given)
    if depth > MAX_DEPTH:
        raise _refusal(name, f"nested at most {MAX_DEPTH} deep", given)
    if isinstance(value, Mapping):
        return {str(_unwrapped(key)): _plain(name, item, depth + 1) for key, item in value.items()}
    if _is_collection(value):
        return [_plain(name, item, depth + 1) for item in several(name, value)]
    if value is None or isinstance(value, str | Number):
        return value
    raise _refusal(name, "made of dicts, lists, strings, numbers and switches", given)


def _is_collection(value: Any) -> bool:
    is_single = isinstance(value, str | bytes | bytearray | Mapping | io.IOBase) or _is_frame(value)
    return isinstance(value, Iterable) and not is_single


def _is_frame(value: Any) -> bool:
    """Of pandas, polars or Arrow."""
    return hasattr(type(value), "columns")


def _unwrapped(given: Any) -> Any:
    return given.tolist() if isinstance(given, np.ndarray | np.generic) else given


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _refusal(name: str, wanted: str, given: Any) -> InputError:
    shown = "a data frame" if _is_frame(given) else " ".join(reprlib.repr(given).split())
    return InputError(f"{name}: must be {wanted}, not {shown}.")
