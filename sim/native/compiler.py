"""Compiles a kernel and all that it calls into one native function.

`numba.njit` on each kernel would optimise a leaf again at every level of the call tree. Here the kernels are
lowered into one module, made private to it and optimised once, which compiles faster and gives faster code.
This builds on Numba's inner classes, so `compile_cache` uses it only with the releases it was tried on.
"""

import gc
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from llvmlite import binding, ir
from numba.core import compiler, errors, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.cpu_options import FastMathOptions
from numba.core.registry import cpu_target

from sim.native.instructions import INSTRUCTIONS, lowering_of, signature_of
from sim.native.kernel import INLINED, KERNELS, RARE
from sim.native.passes import Pipeline, register_call
from sim.native.signatures import KernelError, declared_arguments, declared_return


class _WholeProgram(JITCodeLibrary):
    """A library that waits for the whole program before it optimises."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.rare_functions: set[str] = set()

    def add_ir_module(self, ir_module: Any) -> None:
        """Says that all of a record can be read, so that a choice between its fields needs no jump."""
        for function in ir_module.functions:
            for argument in () if function.is_declaration else function.args:
                pointee = getattr(argument.type, "pointee", None)
                if isinstance(pointee, ir.ArrayType) and pointee.element == ir.IntType(8):
                    argument.attributes.dereferenceable = pointee.count
        super().add_ir_module(ir_module)

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            is_wrapper = function.name.startswith("_ZN7cpython")
            if not function.is_declaration and not is_wrapper:
                function.linkage = "internal"
            for attribute in ("cold", "noinline", "optsize") if function.name in self.rare_functions else ():
                function.add_function_attribute(attribute)
        # Kernels loop over a few goods at a time. Loops of fixed length get unrolled, and SLP vectorises
        # them. The others are too short for the loop vectoriser, whose set-up would cost more than it saves.
        for level in (1, 3):
            passes, builder = self._codegen._module_pass_manager(
                opt=level, loop_vectorize=False, slp_vectorize=level == 3
            )
            passes.run(self._final_module, builder)

    def _finalize_final_module(self) -> None:
        """LLVM would turn choices back into jumps, but ours hang on the deal and cannot be predicted."""
        _convert_choices_to_jumps(False)
        try:
            super()._finalize_final_module()
        finally:
            _convert_choices_to_jumps(True)


def _convert_choices_to_jumps(is_wanted: bool) -> None:
    if binding.get_process_triple().startswith("x86_64"):
        binding.set_option("portsim", f"-x86-cmov-converter={int(is_wanted)}")


def _cannot_overlap(arguments: tuple[Any, ...]) -> bool:
    """Records of different types never share memory. An array may be a field of any of them."""
    records = [argument for argument in arguments if not isinstance(argument, types.Number | types.Boolean)]
    return all(isinstance(record, types.Record) for record in records) and len(set(records)) == len(records)


@dataclass
class _Build:
    check_bounds: bool
    library: Any
    lowered: dict[tuple[Any, ...], Any] = field(default_factory=dict)

    def lower(self, function: Any, arguments: tuple[Any, ...], is_entry: bool = False) -> Any:
        if (function, arguments) not in self.lowered:
            try:
                self.lowered[function, arguments] = compiler.compile_extra(
                    cpu_target.typing_context,
                    cpu_target.target_context,
                    function,
                    arguments,
                    declared_return(function),
                    self._flags(function, arguments, is_entry),
                    {},
                    library=self.library,
                    pipeline_class=Pipeline,
                )
            except errors.NumbaError as error:
                raise KernelError(f"{function.__module__}.{function.__name__}: {error}") from None
            if function in RARE:
                self.library.rare_functions.add(self.lowered[function, arguments].fndesc.mangled_name)
        return self.lowered[function, arguments]

    def _flags(self, function: Any, arguments: tuple[Any, ...], is_entry: bool) -> Any:
        flags: Any = compiler.Flags()
        flags.nrt = False
        flags.error_model = "numpy"
        flags.fastmath = FastMathOptions(False)
        flags.boundscheck = self.check_bounds
        flags.forceinline = function in INLINED
        flags.noalias = _cannot_overlap(arguments)
        flags.no_cfunc_wrapper = True
        flags.no_cpython_wrapper = flags.no_compile = not is_entry
        flags.release_gil = is_entry
        return flags


# Numba calls back without context. Its compiler lock keeps this to one build at a time.
_builds: list[_Build] = []
_registered: set[Any] = set()


def _register_kernel(function: Any) -> None:
    parameters = inspect.signature(function)

    def typing(args: Any, kws: Any) -> Any:
        arguments = declared_arguments(function, args, kws)
        return _builds[-1].lower(function, arguments).signature.replace(pysig=parameters)

    def call(context: Any, builder: Any, called: Any, values: Any) -> Any:
        lowered = _builds[-1].lower(function, called.args)
        return context.call_internal(builder, lowered.fndesc, called, values)

    register_call(function, typing, call)


for _function in INSTRUCTIONS:
    register_call(_function, lambda args, kws: signature_of(args), lowering_of(_function))


def compile_entry(entry: Callable[..., Any], arguments: tuple[Any, ...], check_bounds: bool) -> Any:
    """Numba's compile result for `entry`, which releases the GIL while it runs."""
    with global_compiler_lock:
        for function in KERNELS - _registered:
            _register_kernel(function)
            _registered.add(function)
        library = _WholeProgram(cpu_target.target_context.codegen(), entry.__name__)
        library.enable_object_caching()
        _builds.append(_Build(check_bounds, library))
        # Compiling makes millions of objects that all stay alive, so collecting only costs time.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return _builds[-1].lower(entry, arguments, is_entry=True)
        finally:
            if was_collecting:
                gc.enable()
            _builds.pop()
