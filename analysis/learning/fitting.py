"""`expert`'s network in floating point, and its fit to lessons by Adam. It knows no game."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sim.bots.network import (
    FIRST_BITS,
    FIRST_UNITS,
    HIGHEST_UNIT,
    LARGEST_WEIGHT,
    SECOND_UNITS,
    UNIT_BITS,
    WEIGHT_BITS,
    Inputs,
    Network,
)

Array = NDArray[Any]
LAYERS = ("first", "first_bias", "second", "second_bias", "last")
LESSONS_A_STEP = 256
MOMENTUM, SQUARES_KEPT, AVERAGE_KEPT = 0.9, 0.999, 0.99
LARGEST_ERROR = 1.5  # a larger one pulls no harder, as a few games are wild
_TOP = HIGHEST_UNIT / (1 << UNIT_BITS)
_LARGEST = {"first": 1.99, "second": LARGEST_WEIGHT / (1 << WEIGHT_BITS), "last": 30.0}


class Fit:
    """`arrays` is all its state: each layer with its moments and running average, and the ramps' means."""

    def __init__(self, inputs: Inputs, arrays: Mapping[str, Array]) -> None:
        self.inputs, self.arrays = inputs, dict(arrays)

    @classmethod
    def starting(cls, inputs: Inputs, network: Network | None, dice: np.random.Generator) -> Self:
        places, low, high = inputs.ramps
        if network is None:
            layers = {
                "first": dice.normal(0, 0.03, (len(places), FIRST_UNITS)),
                "first_bias": np.full(FIRST_UNITS, 0.1),
                "second": dice.normal(0, 0.12, (SECOND_UNITS + 1, FIRST_UNITS)),
                "second_bias": np.zeros(SECOND_UNITS + 1),
                "last": np.zeros(SECOND_UNITS),
            }
            layers["second"][-1] = 0
        else:
            layers = {
                name: getattr(network, name) / scale for name, scale in _scales((high - low)[:, None]).items()
            }
        arrays = {"steps": np.array(0), "means": np.zeros(len(places), np.float32)}
        for name, layer in layers.items():
            arrays |= {name: layer.astype(np.float32), f"{name}_average": layer.astype(np.float32)}
            arrays |= {f"{name}_{moment}": np.zeros(layer.shape, np.float32) for moment in ("mean", "square")}
        return cls(inputs, arrays)

    def network(self, game: str) -> Network:
        _, low, high = self.inputs.ramps
        layers = {name: self.arrays[f"{name}_average"].astype(float) for name in LAYERS}
        layers["first_bias"] -= self.arrays["means"] @ layers["first"]
        whole: dict[str, Any] = {
            name: np.round(layers[name] * scale).astype(np.int32 if name.endswith("bias") else np.int16)
            for name, scale in _scales((high - low)[:, None]).items()
        }
        return Network(game, self.inputs.signature, **whole)

    def learn(self, described: Array, targets: Array, rate: float, dice: np.random.Generator) -> float:
        """One pass over positions [lesson, input]. Returns the root mean square of the errors met."""
        places, low, _ = self.inputs.ramps
        if self.arrays["steps"] == 0:
            self._centre(self._heights(described[:20_000], np.arange(len(places))).mean(axis=0))
        # Ramps that never rise here, such as those of absent seats, would only cost time.
        live = np.flatnonzero((described.max(axis=0)[places] > low) | (self.arrays["means"] > 0))
        part = Fit(self.inputs, self.arrays)
        by_ramp = [
            "means",
            *(name for name in self.arrays if name.startswith("first") and "bias" not in name),
        ]
        part.arrays |= {name: self.arrays[name][live] for name in by_ramp}
        squares = 0.0
        for chosen in np.array_split(dice.permutation(len(targets)), max(1, len(targets) // LESSONS_A_STEP)):
            heights = self._heights(described[chosen], live)
            heights -= part.arrays["means"]
            squares += part._step(heights, targets[chosen].astype(np.float32), rate)
        for name in by_ramp:
            self.arrays[name][live] = part.arrays[name]
        return float(np.sqrt(squares / len(targets)))

    def _heights(self, described: Array, ramps: Array) -> Array:
        places, low, high = self.inputs.ramps[:, ramps].astype(np.int16)
        steps = described.take(places, axis=1)
        steps -= low
        np.maximum(steps, 0, out=steps)
        np.minimum(steps, high - low, out=steps)
        return steps * (1 / (high - low)).astype(np.float32)

    def _centre(self, means: Array) -> None:
        """Centred inputs are learnt much faster. A network that has learnt already keeps its values."""
        self.arrays["means"] = means.astype(np.float32)
        if self.arrays["last"].any():
            for suffix in ("", "_average"):
                self.arrays[f"first_bias{suffix}"] += means @ self.arrays[f"first{suffix}"]

    def _step(self, heights: Array, targets: Array, rate: float) -> float:
        first, first_bias, second, second_bias, last = (self.arrays[name] for name in LAYERS)
        units = np.clip(heights @ first + first_bias, 0, _TOP)
        sums = units @ second.T + second_bias
        upper = np.maximum(sums[:, :-1], 0)
        errors = upper @ last + sums[:, -1] - targets
        pull = np.clip(errors, -LARGEST_ERROR, LARGEST_ERROR)[:, None] / len(errors)
        at_sums = np.hstack([pull * last * (upper > 0), pull])
        at_units = (at_sums @ second) * ((units > 0) & (units < _TOP))
        slopes = (
            heights.T @ at_units,
            at_units.sum(axis=0),
            at_sums.T @ units,
            at_sums.sum(axis=0),
            pull[:, 0] @ upper,
        )
        self.arrays["steps"] += 1
        for name, slope in zip(LAYERS, slopes, strict=True):
            self._descend(name, slope, rate)
        return float(errors @ errors)

    def _descend(self, name: str, slope: Array, rate: float) -> None:
        layer, mean, square, average = (
            self.arrays[name + end] for end in ("", "_mean", "_square", "_average")
        )
        steps = int(self.arrays["steps"])
        mean += (1 - MOMENTUM) * (slope - mean)
        slope *= slope
        square += (1 - SQUARES_KEPT) * (
            slope + 1e-14 - square
        )  # the floor keeps the numbers normal, and fast
        warmth = min(1.0, steps / 100) * (1 - SQUARES_KEPT**steps) ** 0.5
        layer -= rate * warmth * mean / np.sqrt(square)
        if name in _LARGEST:
            np.clip(layer, -_LARGEST[name], _LARGEST[name], out=layer)
        average += (1 - AVERAGE_KEPT) * (layer - average)


def _scales(widths: Array) -> dict[str, Any]:
    """What 1.0 is in each layer of a `Network`, whose first weights are for one step of a ramp."""
    return {
        "first": (1 << FIRST_BITS) / widths,
        "first_bias": 1 << FIRST_BITS,
        "second": 1 << WEIGHT_BITS,
        "second_bias": 1 << (UNIT_BITS + WEIGHT_BITS),
        "last": 1 << WEIGHT_BITS,
    }
