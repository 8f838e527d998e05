"""The instructions that the helpers of `kernel` and `vectors` compile to.

Each takes 64-bit numbers and arrays, the latter as pointers to their first items, and gives 64 bits.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from sim.native.kernel import count_bits, lesser_lanes, lowest_bit
from sim.native.records import LINE
from sim.native.vectors import (
    EMBEDDING,
    NARROW,
    ROWS_EMBEDDED,
    WIDE,
    add_lanes,
    add_rows,
    climb,
    copy_lines,
    count_up,
    dot,
    gated_sum,
    lanes_below,
    list_differing,
    multiply,
    rectify,
)

_SHORT, _INT, _LONG = (ir.IntType(bits) for bits in (16, 32, 64))
_NOTHING = ir.Constant(_LONG, 0)


def _lanes(builder: Any, pointer: Any, count: int, start: Any = _NOTHING) -> Any:
    return builder.bitcast(
        builder.gep(pointer, [start]), ir.VectorType(pointer.type.pointee, count).as_pointer()
    )


def _load(builder: Any, pointer: Any, count: int, start: Any = _NOTHING) -> Any:
    return builder.load(_lanes(builder, pointer, count, start), align=2)


def _store(builder: Any, vector: Any, pointer: Any, start: Any = _NOTHING) -> Any:
    builder.store(vector, _lanes(builder, pointer, vector.type.count, start), align=2)
    return _NOTHING


def _merge(builder: Any, vectors: Sequence[Any], lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(*vectors, ir.Constant(ir.VectorType(_INT, len(lanes)), list(lanes)))


def _pick(builder: Any, vector: Any, lanes: Sequence[int]) -> Any:
    return _merge(builder, (vector, vector), lanes)


def _spread(builder: Any, number: Any, count: int, lane: Any = _INT) -> Any:
    one = builder.insert_element(
        ir.Constant(ir.VectorType(lane, 1), None), builder.trunc(number, lane), _INT(0)
    )
    return _pick(builder, one, [0] * count)


def _clipped(builder: Any, vector: Any, low: Any, high: Any) -> Any:
    for sign, bound in (("<", low), (">", high)):
        vector = builder.select(builder.icmp_signed(sign, vector, bound), bound, vector)
    return vector


def _widened(builder: Any, vector: Any) -> Any:
    return builder.sext(vector, ir.VectorType(_INT, vector.type.count))


def _emit_lesser_lanes(builder: Any, first: Any, second: Any) -> Any:
    left, right = (builder.bitcast(value, ir.VectorType(_SHORT, 4)) for value in (first, second))
    return builder.bitcast(builder.select(builder.icmp_unsigned("<", left, right), left, right), first.type)


def _paired_products(builder: Any, first: Any, second: Any) -> Any:
    """The sums of neighbouring products, which x86 forms in the multiplying instruction."""
    products = builder.mul(_widened(builder, first), _widened(builder, second))
    return builder.add(*(_pick(builder, products, range(n, first.type.count, 2)) for n in (0, 1)))


def _spread_pair(builder: Any, pointer: Any, start: Any, count: int) -> Any:
    pair = builder.bitcast(_load(builder, pointer, 2, start), _INT)
    return builder.bitcast(_spread(builder, pair, count // 2), ir.VectorType(_SHORT, count))


def _start_of_row(builder: Any, rows: Any, index: Any, width: int) -> Any:
    return builder.mul(builder.zext(builder.load(builder.gep(rows, [index])), _LONG), _LONG(width))


def _emit_add_rows(builder: Any, sums: Any, table: Any, rows: Any, factors: Any, count: Any) -> Any:
    """Two rows at a time, over half the lanes, as that many sums fit the registers.

    The rows are interleaved four lanes at a time, as x86 does it, and the sums put back in order at the end.
    """
    half, block = WIDE // 2, 2 * NARROW
    orders = [[lane for lane in range(block) if lane // 4 % 2 == part] for part in (0, 1)]
    for start in range(0, WIDE, half):
        starts = [_LONG(start + offset) for offset in range(0, half, block)]
        totals = [
            [cgutils.alloca_once_value(builder, _pick(builder, held, order)) for order in orders]
            for held in [_load(builder, sums, block, at) for at in starts]
        ]
        with cgutils.for_range_slice(builder, _LONG(0), count, _LONG(2)) as (index, _):
            lines = [_start_of_row(builder, rows, builder.add(index, _LONG(n)), WIDE) for n in (0, 1)]
            scale = _spread_pair(builder, factors, index, block)
            for at, parts in zip(starts, totals, strict=True):
                weights = [_load(builder, table, block, builder.add(line, at)) for line in lines]
                for order, total in zip(orders, parts, strict=True):
                    mixed = _merge(builder, weights, [lane + n for lane in order for n in (0, block)])
                    added = builder.add(builder.load(total), _paired_products(builder, mixed, scale))
                    builder.store(added, total)
        for at, parts in zip(starts, totals, strict=True):
            in_order = _merge(builder, [*map(builder.load, parts)], np.argsort(np.ravel(orders)).tolist())
            _store(builder, in_order, sums, at)
    return _NOTHING


def _emit_multiply(builder: Any, sums: Any, table: Any, units: Any) -> Any:
    """In two halves, so that an addition need not wait for the one before."""
    count = 4 * NARROW
    nothing = ir.Constant(ir.VectorType(_INT, count // 2), None)
    totals = [cgutils.alloca_once_value(builder, nothing) for _ in range(2)]
    with cgutils.for_range_slice(builder, _LONG(0), _LONG(WIDE), _LONG(4)) as (index, _):
        for offset, total in zip((0, 2), totals, strict=True):
            unit = builder.add(index, _LONG(offset))
            weights = _load(builder, table, count, builder.mul(unit, _LONG(count // 2)))
            products = _paired_products(builder, weights, _spread_pair(builder, units, unit, count))
            builder.store(builder.add(builder.load(total), products), total)
    return _store(builder, builder.add(*map(builder.load, totals)), sums)


def _emit_rectify(builder: Any, sums: Any, units: Any, shift: Any, top: Any) -> Any:
    shifted = builder.ashr(_load(builder, sums, WIDE), _spread(builder, shift, WIDE))
    kept = _clipped(builder, shifted, _spread(builder, _NOTHING, WIDE), _spread(builder, top, WIDE))
    return _store(builder, builder.trunc(kept, ir.VectorType(_SHORT, WIDE)), units)


def _sum_of_lanes(builder: Any, total: Any) -> Any:
    while (half := total.type.count // 2) > 0:
        total = builder.add(_pick(builder, total, range(half)), _pick(builder, total, range(half, 2 * half)))
    return builder.sext(builder.extract_element(total, _INT(0)), _LONG)


def _emit_dot(builder: Any, first: Any, second: Any) -> Any:
    rows = (_load(builder, row, WIDE) for row in (first, second))
    return _sum_of_lanes(builder, _paired_products(builder, *rows))


def _emit_gated_sum(builder: Any, table: Any, rows: Any, gates: Any) -> Any:
    starts = (_start_of_row(builder, rows, _LONG(index), EMBEDDING) for index in range(ROWS_EMBEDDED))
    total = reduce(builder.add, (_load(builder, table, EMBEDDING, start) for start in starts))
    factors, offsets, last = (_load(builder, gates, EMBEDDING, _LONG(n * EMBEDDING)) for n in range(3))
    shifted, zeros = builder.add(total, offsets), _spread(builder, _NOTHING, EMBEDDING, _SHORT)
    rectified = builder.select(builder.icmp_signed("<", shifted, zeros), zeros, shifted)
    products = _paired_products(builder, total, factors), _paired_products(builder, rectified, last)
    return _sum_of_lanes(builder, builder.add(*products))


def _emit_add_lanes(builder: Any, total: Any, start: Any, part: Any, part_start: Any) -> Any:
    added = builder.add(_load(builder, total, NARROW, start), _load(builder, part, NARROW, part_start))
    return _store(builder, added, total, start)


def _emit_list_differing(builder: Any, first: Any, second: Any, length: Any, places: Any) -> Any:
    """With no jump that hangs on the rows: a table lists the bits of each byte of their mask."""
    bits = [sorted(range(8), key=lambda bit: -(byte >> bit & 1)) for byte in range(256)]
    listed = cgutils.create_constant_array(_SHORT, np.ravel(bits).tolist())
    table = builder.bitcast(cgutils.global_constant(builder, "bits_of_bytes", listed), _SHORT.as_pointer())
    found = cgutils.alloca_once_value(builder, _NOTHING)
    with cgutils.for_range_slice(builder, _NOTHING, length, _LONG(2 * NARROW)) as (start, _):
        rows = (_load(builder, row, 2 * NARROW, start) for row in (first, second))
        mask = builder.zext(builder.bitcast(builder.icmp_signed("!=", *rows), _INT), _LONG)
        for shift in range(0, 2 * NARROW, 8):
            byte = builder.and_(builder.lshr(mask, _LONG(shift)), _LONG(0xFF))
            lanes = _load(builder, table, 8, builder.mul(byte, _LONG(8)))
            lanes = builder.add(lanes, _spread(builder, builder.add(start, _LONG(shift)), 8, _SHORT))
            _store(builder, lanes, places, builder.load(found))
            builder.store(builder.add(builder.load(found), builder.ctpop(byte)), found)
    return builder.load(found)


def _emit_lanes_below(builder: Any, row: Any, start: Any, bound: Any) -> Any:
    below = builder.icmp_signed(
        "<", _load(builder, row, NARROW, start), _spread(builder, bound, NARROW, _SHORT)
    )
    return builder.zext(builder.bitcast(below, _SHORT), _LONG)


def _emit_count_up(builder: Any, row: Any, start: Any, first: Any) -> Any:
    lanes = ir.Constant(ir.VectorType(_SHORT, NARROW), list(range(NARROW)))
    return _store(builder, builder.add(lanes, _spread(builder, first, NARROW, _SHORT)), row, start)


def _emit_climb(
    builder: Any, steps: Any, start: Any, low: Any, high: Any, first: Any, old: Any, new: Any
) -> Any:
    ends = [_load(builder, row, NARROW, first) for row in (low, high)]
    kept = (_clipped(builder, _spread(builder, number, NARROW, _SHORT), *ends) for number in (new, old))
    return _store(builder, builder.sub(*kept), steps, start)


def _emit_copy_lines(builder: Any, records: Any, to: Any, source: Any, first: Any, last: Any) -> Any:
    """The C library's copy is slower at these sizes."""
    line = ir.VectorType(_LONG, LINE // 8).as_pointer()
    target, origin = (builder.bitcast(builder.gep(records, [slot]), line) for slot in (to, source))
    with cgutils.for_range_slice(builder, first, last, _LONG(1)) as (index, _):
        builder.store(
            builder.load(builder.gep(origin, [index]), align=8), builder.gep(target, [index]), align=8
        )
    return _NOTHING


INSTRUCTIONS: dict[Callable[..., int], Callable[..., Any]] = {
    lowest_bit: lambda builder, mask: builder.cttz(mask, ir.Constant(ir.IntType(1), 0)),
    count_bits: lambda builder, mask: builder.ctpop(mask),
    lesser_lanes: _emit_lesser_lanes,
    add_rows: _emit_add_rows,
    rectify: _emit_rectify,
    dot: _emit_dot,
    gated_sum: _emit_gated_sum,
    add_lanes: _emit_add_lanes,
    multiply: _emit_multiply,
    list_differing: _emit_list_differing,
    lanes_below: _emit_lanes_below,
    count_up: _emit_count_up,
    climb: _emit_climb,
    copy_lines: _emit_copy_lines,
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
