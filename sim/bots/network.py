"""A small network that values a position, in integers, and its file. It knows no game.

A second layer of rectified units follows the first, and the value also has a term straight from the first.

The file is plain arrays in NumPy's `.npz` form. Integers make a network play the same games everywhere.
"""

import hashlib
import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self
from zipfile import BadZipFile
from zlib import error as ZlibError

import numpy as np

from sim.bots.first_layer import (
    FIRST_UNITS,
    LARGEST_WEIGHT,
    UNIT_BITS,
    WEIGHT_BITS,
    FirstLayer,
    Inputs,
    Layers,
    in_pairs,
    load_first_layer,
    update_units,
)
from sim.bots.prior import Features, Prior
from sim.errors import InputError
from sim.formats import check_format
from sim.native.kernel import kernel
from sim.native.records import Ints, Shorts, shape
from sim.native.vectors import NARROW, dot, multiply

NETWORK_FORMAT = 2  # which may have a prior
SECOND_UNITS = 2 * NARROW
MOST_BYTES = 2_000_000
VALUE_SCALE = 1 << (UNIT_BITS + 2 * WEIGHT_BITS)
_PRIOR = "prior_"  # before the names of its parts in the file


@dataclass(frozen=True, eq=False)
class Network:
    game: str
    signature: str  # of the inputs that it was trained on
    first: Shorts  # [ramp, unit], for each step of the ramp's input
    first_bias: Ints
    second: Shorts  # [second unit, first unit]; the last row is the straight term
    second_bias: Ints
    last: Shorts
    prior: Prior | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def digest(self) -> str:
        arrays = (part for part in self._parts().values() if isinstance(part, np.ndarray))
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16]

    def _parts(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in self.__dataclass_fields__ if name != "prior"}
        return own | {_PRIOR + name: part for name, part in (vars(self.prior) if self.prior else {}).items()}

    def to_bytes(self) -> bytes:
        """Plain arrays in NumPy's .npz format."""
        buffer = io.BytesIO()
        np.savez_compressed(buffer, allow_pickle=False, format=NETWORK_FORMAT, **self._parts())
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, raw: bytes, game: str, inputs: Inputs, features: Features, source: str) -> Self:
        parts = _arrays_in(raw, source)
        check_format(source, parts["format"].tolist(), NETWORK_FORMAT)
        if str(parts["game"]) != game:
            raise InputError(f"{source}: this network is for '{parts['game']}', not for '{game}'.")
        own = _checked(parts, "", inputs.signature, _layers(inputs), source)
        if not any(name.startswith(_PRIOR) for name in parts):
            return cls(game, **own)
        return cls(
            game, **own, prior=Prior(**_checked(parts, _PRIOR, features.signature, features.layers, source))
        )


def _layers(inputs: Inputs) -> Layers:
    return inputs.first_layers | {
        "second": (np.int16, (SECOND_UNITS + 1, FIRST_UNITS), LARGEST_WEIGHT),
        "second_bias": (np.int32, (SECOND_UNITS + 1,), None),
        "last": (np.int16, (SECOND_UNITS,), None),
    }


def _checked(
    parts: Mapping[str, Any], prefix: str, signature: str, layers: Layers, source: str
) -> dict[str, Any]:
    if str(parts.get(f"{prefix}signature")) != signature:
        raise InputError(f"{source}: this network was trained on other inputs than this portsim gives.")
    for name, (dtype, lengths, largest) in layers.items():
        part, damaged = parts.get(prefix + name), f"{source}: the network is damaged: '{prefix}{name}'"
        if part is None or (part.dtype, part.shape) != (dtype, lengths):
            raise InputError(f"{damaged} has the wrong size or type.")
        if largest and np.abs(part.astype(int)).max() > largest:
            raise InputError(f"{damaged} has a weight out of range.")
    return {"signature": signature} | {name: parts[prefix + name] for name in layers}


def _arrays_in(raw: bytes, source: str) -> dict[str, Any]:
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(raw), allow_pickle=False) as stored:
            entries = stored.zip.infolist() if stored.zip else []
            if sum(entry.file_size for entry in entries) > MOST_BYTES:
                raise InputError(f"{source}: unpacked, it is larger than the limit of {MOST_BYTES:,} bytes.")
            return {name: np.asarray(stored[name]) for name in ("format", "game", "signature", *stored)}
    except InputError:
        raise
    except KeyError:
        raise InputError(f"{source}: not a network that `portsim train` wrote.") from None
    except (BadZipFile, ZlibError, ValueError, EOFError, MemoryError, NotImplementedError):
        raise InputError(f"{source}: the file is damaged, or is not a network of portsim's.") from None


class Evaluator(FirstLayer):
    second: Shorts = shape(FIRST_UNITS // 2, SECOND_UNITS, 2)
    straight: Shorts = shape(FIRST_UNITS)
    second_sums: Ints = shape(SECOND_UNITS)
    last: Shorts = shape(SECOND_UNITS)
    second_bias: Ints = shape(SECOND_UNITS + 1)


def load_evaluator(evaluator: Evaluator, network: Network, inputs: Inputs) -> None:
    load_first_layer(evaluator, network.first, network.first_bias, inputs)
    evaluator.second[:], evaluator.straight[:] = in_pairs(network.second[:-1]), network.second[-1]
    evaluator.second_bias[:], evaluator.last[:] = network.second_bias, network.last


@kernel
def evaluate(evaluator: Evaluator, seat: int) -> float:
    """The value of `evaluator.inputs`."""
    update_units(evaluator, seat)
    multiply(evaluator.second_sums, evaluator.second, evaluator.units)
    value = dot(evaluator.units, evaluator.straight) + int(evaluator.second_bias[SECOND_UNITS]) << WEIGHT_BITS
    for unit in range(SECOND_UNITS):
        second = int(evaluator.second_sums[unit]) + int(evaluator.second_bias[unit])
        value += max(0, second) * int(evaluator.last[unit])
    return value / VALUE_SCALE
