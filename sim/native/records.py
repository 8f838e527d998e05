"""Structured records, declared as annotated classes so that mypy and NumPy read one declaration."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray

Mask = Annotated[int, "64 bits"]
Ints = Annotated[NDArray[Any], "32 bits"]
Shorts = Annotated[NDArray[Any], "16 bits"]
Masks = Annotated[NDArray[Any], "64 bits"]
Floats = Annotated[NDArray[Any], "floating point"]

LINE = 64  # bytes in a cache line
_CACHE_LINES = 2 * LINE  # processors fetch them in pairs
_LARGE = 16 * LINE  # from this size on, a record fills whole lines
_STORAGE: dict[Any, str] = {
    int: "i4",
    float: "f8",
    Mask: "i8",
    Shorts: "i2",
    Ints: "i4",
    Masks: "i8",
    Floats: "f8",
}


class Record:
    """Base of a record declaration. Its instances are rows of `new_records`, never Python objects."""


R = TypeVar("R", bound=Record)


class Records(Protocol[R]):
    """A one-dimensional array of records. Assigning to a slot copies the record."""

    def __getitem__(self, index: int) -> R: ...
    def __setitem__(self, index: int, record: R) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[R]: ...


@dataclass(frozen=True)
class _Shape:
    lengths: tuple[int, ...]


def shape(*lengths: int) -> Any:
    """Declares an array field: `goods: Ints = shape(PLAYERS, GOODS)`."""
    return _Shape(lengths)


@cache
def dtype_of(declaration: type) -> np.dtype[Any]:
    fields = []
    for name, annotation in get_type_hints(declaration, include_extras=True).items():
        if hasattr(np.record, name) or hasattr(np.recarray, name):
            raise TypeError(f"{declaration.__name__}.{name} would be hidden by a NumPy attribute")
        default = getattr(declaration, name, None)
        fields.append((name, _STORAGE[annotation], default.lengths if isinstance(default, _Shape) else ()))
    plain = np.dtype(fields, align=True)
    size = plain.itemsize + (-plain.itemsize % LINE if plain.itemsize >= _LARGE else 0)
    offsets = [plain.fields[name][1] for name, *_ in fields] if plain.fields else []
    layout = {"names": plain.names, "formats": [plain[name] for name, *_ in fields], "offsets": offsets}
    padded: Any = layout | {"itemsize": size, "aligned": True}
    return np.dtype((np.record, np.dtype(padded)))


def lines_of(declaration: type, first: str, end: str | None = None) -> tuple[int, int]:
    """The cache lines of a large record that hold its fields from `first` up to, but without, `end`."""
    dtype: Any = dtype_of(declaration)
    assert dtype.itemsize >= _LARGE
    return dtype.fields[first][1] // LINE, -(-(dtype.fields[end][1] if end else dtype.itemsize) // LINE)


def new_records(declaration: type[R], count: int) -> Records[R]:
    """Zeroed, and on cache lines of their own: NumPy would pack small arrays beside another thread's."""
    hashable: type = declaration
    dtype = dtype_of(hashable)
    size = count * dtype.itemsize
    memory = np.zeros(size + 2 * _CACHE_LINES, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINES
    zeroed: Any = memory[start : start + size].view(dtype)
    return zeroed


class _Opened:
    def __init__(self, record: Any) -> None:
        self.__dict__["_record"] = record

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = np.void.__getitem__(self._record, name)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        self._record[name] = value
        self.__dict__.pop(name, None)


def opened(record: R) -> R:
    """The same record for uncompiled code. It looks each field up once, as NumPy takes microseconds to.

    While it is in use, the record must be changed only through it.
    """
    view: Any = _Opened(record)
    return view


def opened_copy(record: Any) -> Any:
    """Of a record, or of an opened one."""
    source = record._record if isinstance(record, _Opened) else record
    return _Opened(np.frombuffer(bytearray(source.data), source.dtype)[0])


def extended(records: Any, declaration: type[R]) -> Records[R]:
    """Copies of the records, in a declaration that has their fields and more."""
    copies: Any = new_records(declaration, len(records))
    for name in records.dtype.names:
        copies[name] = records[name]
    return copies
