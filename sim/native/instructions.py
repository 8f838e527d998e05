"""The instructions that the helpers of `kernel` and `vectors` compile to.

Each takes 64-bit numbers and arrays, the latter as pointers to their first items, and gives 64 bits.
"""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from sim.native.kernel import count_bits, lesser_lanes, lowest_bit
from sim.native.vectors import NARROW, WIDE, add_lanes, add_rows, differing_lanes, dot, rectify

_SHORT, _INT, _LONG = (ir.IntType(bits) for bits in (16, 32, 64))
_NOTHING = ir.Constant(_LONG, 0)


def _lanes(builder: Any, pointer: Any, count: int, start: Any = _NOTHING) -> Any:
    return builder.bitcast(
        builder.gep(pointer, [start]), ir.VectorType(pointer.type.pointee, count).as_pointer()
    )


def _load(builder: Any, pointer: Any, count: int, start: Any = _NOTHING) -> Any:
    return builder.load(_lanes(builder, pointer, count, start), align=2)


def _pick(builder: Any, vector: Any, lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INT, len(lanes)), list(lanes)))


def _spread(builder: Any, number: Any, count: int) -> Any:
    one = builder.insert_element(
        ir.Constant(ir.VectorType(_INT, 1), None), builder.trunc(number, _INT), _INT(0)
    )
    return _pick(builder, one, [0] * count)


def _widened(builder: Any, vector: Any) -> Any:
    return builder.sext(vector, ir.VectorType(_INT, vector.type.count))


def _emit_lesser_lanes(builder: Any, first: Any, second: Any) -> Any:
    left, right = (builder.bitcast(value, ir.VectorType(_SHORT, 4)) for value in (first, second))
    return builder.bitcast(builder.select(builder.icmp_unsigned("<", left, right), left, right), first.type)


def _emit_add_rows(builder: Any, sums: Any, table: Any, rows: Any, factors: Any, count: Any) -> Any:
    """Half the lanes at a time, as that many sums fit the registers."""
    half = WIDE // 2
    for start in map(_LONG, (0, half)):
        total = cgutils.alloca_once_value(builder, _load(builder, sums, half, start))
        with cgutils.for_range(builder, count) as loop:
            row, factor = (
                builder.sext(builder.load(builder.gep(numbers, [loop.index])), _LONG)
                for numbers in (rows, factors)
            )
            weights = _load(builder, table, half, builder.add(builder.mul(row, _LONG(WIDE)), start))
            scaled = builder.mul(_widened(builder, weights), _spread(builder, factor, half))
            builder.store(builder.add(builder.load(total), scaled), total)
        builder.store(builder.load(total), _lanes(builder, sums, half, start), align=2)
    return _NOTHING


def _emit_rectify(builder: Any, sums: Any, units: Any, shift: Any, top: Any) -> Any:
    shifted = builder.ashr(_load(builder, sums, WIDE), _spread(builder, shift, WIDE))
    for sign, bound in (("<", _spread(builder, _NOTHING, WIDE)), (">", _spread(builder, top, WIDE))):
        shifted = builder.select(builder.icmp_signed(sign, shifted, bound), bound, shifted)
    builder.store(builder.trunc(shifted, ir.VectorType(_SHORT, WIDE)), _lanes(builder, units, WIDE), align=2)
    return _NOTHING


def _emit_dot(builder: Any, first: Any, second: Any) -> Any:
    """Neighbouring products are added first, which x86 does in the multiplying instruction."""
    total = ir.Constant(ir.VectorType(_INT, NARROW // 2), None)
    for start in map(_LONG, range(0, WIDE, NARROW)):
        products = builder.mul(
            *(_widened(builder, _load(builder, row, NARROW, start)) for row in (first, second))
        )
        total = builder.add(
            total, builder.add(*(_pick(builder, products, range(n, NARROW, 2)) for n in (0, 1)))
        )
    while (half := total.type.count // 2) > 0:
        total = builder.add(_pick(builder, total, range(half)), _pick(builder, total, range(half, 2 * half)))
    return builder.sext(builder.extract_element(total, _INT(0)), _LONG)


def _emit_add_lanes(builder: Any, total: Any, start: Any, part: Any, part_start: Any) -> Any:
    added = builder.add(_load(builder, total, NARROW, start), _load(builder, part, NARROW, part_start))
    builder.store(added, _lanes(builder, total, NARROW, start), align=2)
    return _NOTHING


def _emit_differing_lanes(builder: Any, first: Any, second: Any, start: Any) -> Any:
    differ = builder.icmp_signed("!=", *(_load(builder, row, 2 * NARROW, start) for row in (first, second)))
    return builder.zext(builder.bitcast(differ, _INT), _LONG)


INSTRUCTIONS: dict[Callable[..., int], Callable[..., Any]] = {
    lowest_bit: lambda builder, mask: builder.cttz(mask, ir.Constant(ir.IntType(1), 0)),
    count_bits: lambda builder, mask: builder.ctpop(mask),
    lesser_lanes: _emit_lesser_lanes,
    add_rows: _emit_add_rows,
    rectify: _emit_rectify,
    dot: _emit_dot,
    add_lanes: _emit_add_lanes,
    differing_lanes: _emit_differing_lanes,
}


def signature_of(given: Sequence[Any]) -> Any:
    return types.int64(*(kind if isinstance(kind, types.Array) else types.int64 for kind in given))


def lowering_of(function: Callable[..., int]) -> Callable[..., Any]:
    def lower(context: Any, builder: Any, called: Any, values: Any) -> Any:
        operands = (
            cgutils.create_struct_proxy(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(called.args, values, strict=True)
        )
        return INSTRUCTIONS[function](builder, *operands)

    return lower
