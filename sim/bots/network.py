"""A small network that values a position, in integers. It knows no game.

A game describes a position as whole numbers, its *inputs*. Each is spread over *ramps*: a ramp rises from 0
to 1 between two knots. Two layers of rectified units follow, and the value also has a term straight from the
first.
"""

import hashlib
import io
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import pairwise
from typing import Any, Self
from zipfile import BadZipFile
from zlib import error as ZlibError

import numpy as np
from numpy.typing import NDArray

from sim.contract import MAX_PLAYERS
from sim.errors import InputError
from sim.formats import check_format
from sim.native.kernel import bit, count_bits, inlined, kernel, lowest_bit
from sim.native.records import Ints, Record, Shorts, shape
from sim.native.vectors import (
    NARROW,
    WIDE,
    add_rows,
    climb,
    count_up,
    dot,
    lanes_below,
    list_differing,
    multiply,
    rectify,
)

NETWORK_FORMAT = 1
MOST_INPUTS, MOST_RAMPS = 768, 1536
MEMORY = 384  # numbers after the inputs, in which a game may keep parts of its description
FIRST_UNITS, SECOND_UNITS = WIDE, 2 * NARROW
MOST_BYTES = 2_000_000
_PADDED_RAMPS = MOST_RAMPS + 2 * NARROW  # as whole vectors are read and written

# What 1.0 is in each layer's integers. Within these bounds no sum can overflow.
FIRST_BITS, UNIT_BITS, WEIGHT_BITS = 14, 8, 10
HIGHEST_UNIT, LARGEST_WEIGHT = (8 << UNIT_BITS) - 1, 4 << WEIGHT_BITS
VALUE_SCALE = 1 << (UNIT_BITS + 2 * WEIGHT_BITS)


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

    @cached_property
    def signature(self) -> str:
        return hashlib.sha256(repr((self._names, self.knots)).encode()).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Network:
    game: str
    signature: str  # of the inputs that it was trained on
    first: NDArray[np.int16]  # [ramp, unit], for each step of the ramp's input
    first_bias: NDArray[np.int32]
    second: NDArray[np.int16]  # [second unit, first unit]; the last row is the straight term
    second_bias: NDArray[np.int32]
    last: NDArray[np.int16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def digest(self) -> str:
        arrays = (self.first, self.first_bias, self.second, self.second_bias, self.last)
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16]

    def to_bytes(self) -> bytes:
        """Plain arrays in NumPy's .npz format."""
        buffer = io.BytesIO()
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        np.savez_compressed(buffer, allow_pickle=False, format=NETWORK_FORMAT, **parts)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, raw: bytes, game: str, inputs: Inputs, source: str) -> Self:
        parts = _arrays_in(raw, source)
        check_format(source, parts["format"].tolist(), NETWORK_FORMAT)
        if str(parts["game"]) != game:
            raise InputError(f"{source}: this network is for '{parts['game']}', not for '{game}'.")
        if str(parts["signature"]) != inputs.signature:
            raise InputError(f"{source}: this network was trained on other inputs than this portsim gives.")
        expected = {
            "first": (np.int16, (inputs.ramps.shape[1], FIRST_UNITS)),
            "first_bias": (np.int32, (FIRST_UNITS,)),
            "second": (np.int16, (SECOND_UNITS + 1, FIRST_UNITS)),
            "second_bias": (np.int32, (SECOND_UNITS + 1,)),
            "last": (np.int16, (SECOND_UNITS,)),
        }
        for name, form in expected.items():
            if (parts[name].dtype, parts[name].shape) != form:
                raise InputError(f"{source}: the network is damaged: '{name}' has the wrong size or type.")
        if np.abs(parts["second"].astype(int)).max() > LARGEST_WEIGHT:
            raise InputError(f"{source}: the network is damaged: 'second' has a weight out of range.")
        return cls(game, inputs.signature, **{name: parts[name] for name in expected})


def _arrays_in(raw: bytes, source: str) -> dict[str, Any]:
    names = ("format", *(field.name for field in fields(Network)))
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(raw), allow_pickle=False) as stored:
            entries = stored.zip.infolist() if stored.zip else []
            if sum(entry.file_size for entry in entries) > MOST_BYTES:
                raise InputError(f"{source}: unpacked, it is larger than the limit of {MOST_BYTES:,} bytes.")
            return {name: np.asarray(stored[name]) for name in names}
    except InputError:
        raise
    except KeyError:
        raise InputError(f"{source}: not a network that `portsim train` wrote.") from None
    except (BadZipFile, ZlibError, ValueError, EOFError, MemoryError, NotImplementedError):
        raise InputError(f"{source}: the file is damaged, or is not a network of portsim's.") from None


class Evaluator(Record):
    """A network, and for each seat the first layer's sums for the inputs that it last saw."""

    first: Shorts = shape(MOST_RAMPS, FIRST_UNITS)
    second: Shorts = shape(FIRST_UNITS // 2, SECOND_UNITS, 2)
    straight: Shorts = shape(FIRST_UNITS)
    units: Shorts = shape(FIRST_UNITS)
    inputs: Shorts = shape(MOST_INPUTS + MEMORY)  # where a game describes a position
    seen: Shorts = shape(MAX_PLAYERS, MOST_INPUTS)
    sums: Ints = shape(MAX_PLAYERS, FIRST_UNITS)
    second_sums: Ints = shape(SECOND_UNITS)
    low: Shorts = shape(_PADDED_RAMPS)
    high: Shorts = shape(_PADDED_RAMPS)
    changed: Shorts = shape(MOST_INPUTS)  # scratch: the inputs that changed,
    moved: Shorts = shape(_PADDED_RAMPS)  # the ramps that they moved on,
    steps: Shorts = shape(_PADDED_RAMPS)  # and by how many steps
    last: Shorts = shape(SECOND_UNITS)
    second_bias: Ints = shape(SECOND_UNITS + 1)
    input_count: int
    first_ramp: Shorts = shape(MOST_INPUTS + 2)


def load_evaluator(evaluator: Evaluator, network: Network, inputs: Inputs) -> None:
    places, low, high = inputs.ramps
    evaluator.first[: len(places)], evaluator.sums[:] = network.first, network.first_bias
    evaluator.second[:] = network.second[:-1].reshape(SECOND_UNITS, -1, 2).swapaxes(0, 1)
    evaluator.straight[:], evaluator.second_bias[:] = network.second[-1], network.second_bias
    evaluator.low[: len(places)], evaluator.high[: len(places)] = low, high
    evaluator.first_ramp[:] = np.searchsorted(places, np.arange(MOST_INPUTS + 2))
    evaluator.last[:] = network.last
    evaluator.input_count = len(inputs.knots) + -len(inputs.knots) % (2 * NARROW)  # in whole vectors


@inlined
def _list_moved_ramps(evaluator: Evaluator, seen: Shorts) -> int:
    """An input moves on a run of its ramps. A whole vector is written for each, so that no jump is needed."""
    low, high, moved = evaluator.low, evaluator.high, 0
    for index in range(list_differing(evaluator.inputs, seen, evaluator.input_count, evaluator.changed)):
        place = evaluator.changed[index]
        old, new, first = int(seen[place]), int(evaluator.inputs[place]), int(evaluator.first_ramp[place])
        seen[place] = new
        run = lanes_below(low, first, max(old, new)) & ~lanes_below(high, first, min(old, new) + 1)
        run &= bit(evaluator.first_ramp[place + 1] - first) - 1
        first += lowest_bit(run | bit(NARROW))
        count_up(evaluator.moved, moved, first)
        climb(evaluator.steps, moved, low, high, first, old, new)
        moved += count_bits(run)
    evaluator.moved[moved] = evaluator.steps[moved] = 0
    return moved + moved % 2


@kernel
def evaluate(evaluator: Evaluator, seat: int) -> float:
    """The value of `evaluator.inputs`. Only those that changed are added in, and integers do not drift."""
    moved = _list_moved_ramps(evaluator, evaluator.seen[seat])
    add_rows(evaluator.sums[seat], evaluator.first, evaluator.moved, evaluator.steps, moved)
    rectify(evaluator.sums[seat], evaluator.units, FIRST_BITS - UNIT_BITS, HIGHEST_UNIT)
    multiply(evaluator.second_sums, evaluator.second, evaluator.units)
    value = dot(evaluator.units, evaluator.straight) + int(evaluator.second_bias[SECOND_UNITS]) << WEIGHT_BITS
    for unit in range(SECOND_UNITS):
        second = int(evaluator.second_sums[unit]) + int(evaluator.second_bias[unit])
        value += max(0, second) * int(evaluator.last[unit])
    return value / VALUE_SCALE
