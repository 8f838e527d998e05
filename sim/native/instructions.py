"""The single instructions that the bit helpers of `kernel` compile to. All take and give 64 bits."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from sim.native.kernel import count_bits, lesser_lanes, lowest_bit


def _emit_lesser_lanes(builder: Any, first: Any, second: Any) -> Any:
    left, right = (builder.bitcast(value, ir.VectorType(ir.IntType(16), 4)) for value in (first, second))
    return builder.bitcast(builder.select(builder.icmp_unsigned("<", left, right), left, right), first.type)


INSTRUCTIONS: dict[Callable[..., int], Callable[..., Any]] = {
    lowest_bit: lambda builder, mask: builder.cttz(mask, ir.Constant(ir.IntType(1), 0)),
    count_bits: lambda builder, mask: builder.ctpop(mask),
    lesser_lanes: _emit_lesser_lanes,
}
