"""Compiles each kernel with `numba.njit`, for the releases of Numba that `compiler` does not know."""

import dis
import inspect
from collections.abc import Callable
from functools import cache
from types import CellType, FunctionType
from typing import Any, get_type_hints

import numba
from numba.extending import intrinsic

from sim.native.instructions import INSTRUCTIONS, lowering_of, signature_of
from sim.native.kernel import INLINED, KERNELS

_SCALARS: dict[Any, Any] = {int: numba.int64, float: numba.float64, bool: numba.boolean}


def compile_entry(entry: Callable[..., Any], arguments: tuple[Any, ...], check_bounds: bool) -> Any:
    """Numba's compile result for `entry`, which releases the GIL while it runs."""
    dispatcher = _jitted(entry, check_bounds, is_entry=True)
    dispatcher.compile(arguments)
    return dispatcher.overloads[arguments]


@cache
def _jitted(function: Any, check_bounds: bool, is_entry: bool = False) -> Any:
    """A copy that calls compiled kernels, so that the function itself stays plain Python."""
    loaded = {step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"}
    read = loaded & function.__globals__.keys()
    names = function.__globals__ | {name: _native(function.__globals__[name], check_bounds) for name in read}
    cells = tuple(CellType(_native(cell.cell_contents, check_bounds)) for cell in function.__closure__ or ())
    declared = {name: _SCALARS[hint] for name, hint in get_type_hints(function).items() if hint in _SCALARS}
    options: dict[str, Any] = {
        "locals": {name: scalar for name, scalar in declared.items() if name != "return"},
        "nogil": is_entry,
        "boundscheck": check_bounds,
        "error_model": "numpy",
        "forceinline": function in INLINED,
        "no_cpython_wrapper": not is_entry,
        "no_cfunc_wrapper": True,
        "_nrt": False,  # kernels allocate nothing, so no references need counting
    }
    return numba.njit(**options)(FunctionType(function.__code__, names, None, function.__defaults__, cells))


def _native(value: Any, check_bounds: bool) -> Any:
    if not isinstance(value, FunctionType):
        return value
    if value in INSTRUCTIONS:
        return _instruction(value)
    return _jitted(value, check_bounds) if value in KERNELS else value


@cache
def _instruction(function: Any) -> Any:
    lower = lowering_of(function)

    def typer(context: Any, *given: Any) -> Any:
        return signature_of(given), lower

    # Numba reads the number of operands off the parameters.
    operands = inspect.signature(function).parameters.values()
    vars(typer)["__signature__"] = inspect.Signature(
        [inspect.signature(typer).parameters["context"], *operands]
    )
    return intrinsic(typer)
