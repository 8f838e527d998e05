"""The passes that take one kernel from bytecode to LLVM's code.

Kernels count no references, and have no closures, array expressions or `raise`, so most of Numba's own passes
would only cost time.
"""

import operator
from collections.abc import Callable
from typing import Any

from numba.core import compiler, ir, typed_passes, types, untyped_passes
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.imputils import lower_builtin
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.cpython.builtins import do_minmax


def register_call(function: Any, typing: Callable[[Any, Any], Any], lowering: Callable[..., Any]) -> None:
    """`typing` gives the signature of a call from its arguments and keywords."""

    class Template(AbstractTemplate):
        key = function

        def generic(self, args: Any, kws: Any) -> Any:
            return typing(args, kws)

    infer_global(function, types.Function(Template))
    lower_builtin(function, types.VarArg(types.Any))(lowering)


def _extreme(compare: Callable[[Any, Any], bool]) -> Callable[[], None]:
    def stand_in() -> None: ...

    def typing(args: Any, kws: Any) -> Any:
        numbers = [types.unliteral(number) for number in args]
        return cpu_target.typing_context.unify_types(*numbers)(*numbers)

    register_call(
        stand_in,
        typing,
        lambda context, builder, called, values: do_minmax(context, builder, called.args, values, compare),
    )
    return stand_in


def _whole() -> None: ...


def _whole_typing(args: Any, kws: Any) -> Any:
    given = types.unliteral(args[0])
    return (given if isinstance(given, types.Integer) else types.intp)(given)


register_call(
    _whole,
    _whole_typing,
    lambda context, builder, called, values: context.cast(builder, *values, *called.args, called.return_type),
)
_STAND_INS = {min: _extreme(operator.lt), max: _extreme(operator.gt), int: _whole}


@register_pass(mutates_CFG=False, analysis_only=False)
class _PlainBuiltins(FunctionPass):
    """Numba would compile and link a function for each mix of types that these are called with."""

    _name = "portsim_plain_builtins"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for assignment in block.find_insts(ir.Assign):
                for builtin, stand_in in _STAND_INS.items():
                    if isinstance(assignment.value, ir.Global) and assignment.value.value is builtin:
                        assignment.value.value = stand_in
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndexes(FunctionPass):
    """Drops the test for counting from the end at every array access.

    So a kernel's variable index must not be negative; with bounds checking on, one that is raises.
    """

    _name = "portsim_unsigned_indexes"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, called in list(state.calltypes.items()):
            is_access = isinstance(node, ir.SetItem) or getattr(node, "op", None) == "getitem"
            if is_access and isinstance(called.args[0], types.Array):
                array, index, *value = called.args
                del state.calltypes[node]
                state.calltypes[node] = called.replace(args=(array, _unsigned(index), *value))
        return True


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        parts: Any = index
        return types.BaseTuple.from_types([_unsigned(part) for part in parts])
    return types.uint64 if isinstance(index, types.Integer) else index


class _Passes(PassManager):
    def _runPass(self, index: int, one: Any, state: Any) -> None:
        """Numba's own spells out the types of the arguments for each pass, and a record's run to pages."""
        one.run_pass(state)


class Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = _Passes("portsim")
        for one in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.GenericRewrites,
            _PlainBuiltins,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            _UnsignedIndexes,
            typed_passes.AnnotateTypes,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(one)
        passes.finalize()
        return [passes]
