"""The first layer of a network, in integers. It knows no game.

A game describes a position as whole numbers, its *inputs*. Each is spread over *ramps*: a ramp rises from 0
to 1 between two knots. A layer of rectified units follows.
"""

import hashlib
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sim.contract import MAX_PLAYERS
from sim.native.kernel import bit, count_bits, inlined, lowest_bit
from sim.native.records import Ints, Record, Shorts, shape
from sim.native.vectors import NARROW, WIDE, add_rows, climb, count_up, lanes_below, list_differing, rectify

MOST_INPUTS, MOST_RAMPS = 768, 1536
MEMORY = 384  # numbers after the inputs, in which a game may keep parts of its description
FIRST_UNITS = WIDE
_PADDED_RAMPS = MOST_RAMPS + 2 * NARROW  # as whole vectors are read and written

# What 1.0 is in the integers of this layer, its units and the next. Within these bounds no sum can overflow.
FIRST_BITS, UNIT_BITS, WEIGHT_BITS = 14, 8, 10
HIGHEST_UNIT, LARGEST_WEIGHT = (8 << UNIT_BITS) - 1, 4 << WEIGHT_BITS

# By name, an array's type and shape, and the largest weight that it may have, if its type allows a larger.
Layers = dict[str, tuple[type, tuple[int, ...], int | None]]


class Inputs:
    """The inputs that a game gives, in order."""

    def __init__(self) -> None:
        self.knots: list[tuple[int, ...]] = []
        self._names: list[str] = []

    def add(self, name: str, knots: tuple[int, ...], count: int = 1) -> int:
        """Returns the place of the first of `count` like inputs."""
        assert len(knots) <= NARROW
        self._names += [name] * count
        self.knots += [knots] * count
        return len(self.knots) - count

    @cached_property
    def ramps(self) -> NDArray[np.int32]:
        """Their inputs, low knots and high knots, as three rows."""
        ramps = [(place, *ends) for place, knots in enumerate(self.knots) for ends in pairwise(knots)]
        assert len(self.knots) <= MOST_INPUTS and len(ramps) <= MOST_RAMPS
        return np.array(ramps, np.int32).T

    @property
    def first_layers(self) -> Layers:
        return {
            "first": (np.int16, (self.ramps.shape[1], FIRST_UNITS), None),
            "first_bias": (np.int32, (FIRST_UNITS,), None),
        }

    @cached_property
    def signature(self) -> str:
        return hashlib.sha256(repr((self._names, self.knots)).encode()).hexdigest()[:16]


class FirstLayer(Record):
    """Its weights, and for each seat its sums for the inputs that it last saw."""

    first: Shorts = shape(MOST_RAMPS, FIRST_UNITS)
    units: Shorts = shape(FIRST_UNITS)
    inputs: Shorts = shape(MOST_INPUTS + MEMORY)  # where a game describes a position
    seen: Shorts = shape(MAX_PLAYERS, MOST_INPUTS)
    sums: Ints = shape(MAX_PLAYERS, FIRST_UNITS)
    low: Shorts = shape(_PADDED_RAMPS)
    high: Shorts = shape(_PADDED_RAMPS)
    changed: Shorts = shape(MOST_INPUTS)  # scratch: the inputs that changed,
    moved: Shorts = shape(_PADDED_RAMPS)  # the ramps that they moved on,
    steps: Shorts = shape(_PADDED_RAMPS)  # and by how many steps
    input_count: int
    first_ramp: Shorts = shape(MOST_INPUTS + 2 * NARROW - 2)  # to the end of a cache line


def load_first_layer(layer: FirstLayer, weights: Shorts, bias: Ints, inputs: Inputs) -> None:
    places, low, high = inputs.ramps
    layer.first[: len(places)], layer.sums[:] = weights, bias
    layer.low[: len(places)], layer.high[: len(places)] = low, high
    layer.first_ramp[:] = np.searchsorted(places, np.arange(len(layer.first_ramp)))
    layer.input_count = len(inputs.knots) + -len(inputs.knots) % (2 * NARROW)  # in whole vectors


def in_pairs(weights: Shorts) -> Shorts:
    """The next layer's [unit, first unit], in the order that `multiply` reads."""
    return weights.reshape(len(weights), -1, 2).swapaxes(0, 1)


@inlined
def _list_moved_ramps(layer: FirstLayer, seen: Shorts) -> int:
    """An input moves on a run of its ramps. A whole vector is written for each, so that no jump is needed."""
    low, high, moved = layer.low, layer.high, 0
    for index in range(list_differing(layer.inputs, seen, layer.input_count, layer.changed)):
        place = layer.changed[index]
        old, new, first = int(seen[place]), int(layer.inputs[place]), int(layer.first_ramp[place])
        seen[place] = new
        run = lanes_below(low, first, max(old, new)) & ~lanes_below(high, first, min(old, new) + 1)
        run &= bit(layer.first_ramp[place + 1] - first) - 1
        first += lowest_bit(run | bit(NARROW))
        count_up(layer.moved, moved, first)
        climb(layer.steps, moved, low, high, first, old, new)
        moved += count_bits(run)
    layer.moved[moved] = layer.steps[moved] = 0
    return moved + moved % 2


@inlined
def update_units(layer: FirstLayer, seat: int) -> None:
    """To `layer.inputs`. Only those that changed are added in, and integers do not drift."""
    moved = _list_moved_ramps(layer, layer.seen[seat])
    add_rows(layer.sums[seat], layer.first, layer.moved, layer.steps, moved)
    rectify(layer.sums[seat], layer.units, FIRST_BITS - UNIT_BITS, HIGHEST_UNIT)
