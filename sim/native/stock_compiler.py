"""Compiles each kernel with `numba.njit`, for the releases of Numba that `compiler` does not know.

A plain call between such functions links the callee's whole tree into the caller, which optimises it again.
So here a kernel calls another by its symbol alone, and only the entry links them all.
"""

import dis
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CellType, FunctionType
from typing import Any

import numba
from llvmlite import binding
from numba.extending import intrinsic

from sim.native.instructions import INSTRUCTIONS, lowering_of, signature_of
from sim.native.kernel import INLINED, KERNELS
from sim.native.signatures import declared_arguments, declared_return


def compile_entry(entry: Callable[..., Any], arguments: tuple[Any, ...], check_bounds: bool) -> Any:
    """Numba's compile result for `entry`, which releases the GIL while it runs."""
    return _Build(entry, check_bounds).compiled(entry, arguments)


@dataclass
class _Build:
    entry: Any
    check_bounds: bool
    results: dict[tuple[Any, ...], Any] = field(default_factory=dict)
    called_by_entry: set[str] = field(default_factory=set)  # symbols
    is_linked: bool = False

    def compiled(self, function: Any, arguments: tuple[Any, ...]) -> Any:
        if (function, arguments) not in self.results:
            options: dict[str, Any] = {
                "nogil": function is self.entry,
                "boundscheck": self.check_bounds,
                "error_model": "numpy",
                "forceinline": function in INLINED,
                "no_cpython_wrapper": function is not self.entry,
                "no_cfunc_wrapper": True,
                "_nrt": False,  # kernels allocate nothing, so no references need counting
            }
            dispatcher, returned = numba.njit(**options)(self._copy(function)), declared_return(function)
            dispatcher.compile(returned(*arguments) if returned else arguments)
            self.results[function, arguments] = dispatcher.overloads[arguments]
        return self.results[function, arguments]

    def _copy(self, function: Any) -> Any:
        """One that calls compiled code, so that the function itself stays plain Python."""

        def native(value: Any) -> Any:
            is_native = isinstance(value, FunctionType) and (value in KERNELS or value in INSTRUCTIONS)
            return self._stand_in(value, in_entry=function is self.entry) if is_native else value

        loaded = {step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"}
        names = function.__globals__
        names = names | {name: native(names[name]) for name in loaded & names.keys()}
        cells = tuple(CellType(native(cell.cell_contents)) for cell in function.__closure__ or ())
        return FunctionType(function.__code__, names, None, None, cells)

    def _stand_in(self, function: Any, in_entry: bool) -> Any:
        def typer(context: Any, *given: Any, **named: Any) -> Any:
            if function in INSTRUCTIONS:
                return signature_of(given), lowering_of(function)
            result = self.compiled(function, declared_arguments(function, given, named))
            if in_entry:
                self.called_by_entry.add(result.fndesc.mangled_name)
            return result.signature, call

        def call(context: Any, builder: Any, called: Any, values: Any) -> Any:
            if in_entry and not self.is_linked:
                context.active_code_library.add_llvm_module(self._all_kernels())
                self.is_linked = True
            return context.call_internal(builder, self.compiled(function, called.args).fndesc, called, values)

        # Numba reads the number of operands off the parameters.
        operands = inspect.signature(function).parameters.values()
        vars(typer)["__signature__"] = inspect.Signature(
            [inspect.signature(typer).parameters["context"], *operands]
        )
        return intrinsic(typer)

    def _all_kernels(self) -> Any:
        """As private copies, or calls would reach the slow ones that this process compiled one by one."""
        module, *others = (
            binding.parse_assembly(one.library.get_llvm_str()) for one in self.results.values()
        )
        for other in others:
            module.link_in(other)
        for function in module.functions:
            if not function.is_declaration and function.name not in self.called_by_entry:
                function.linkage = "internal"
        return module
