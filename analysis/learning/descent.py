"""Layers in floating point and their fit by Adam, for `expert`'s network and its prior. It knows no game."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from sim.bots.first_layer import (
    FIRST_BITS,
    FIRST_UNITS,
    HIGHEST_UNIT,
    LARGEST_WEIGHT,
    UNIT_BITS,
    WEIGHT_BITS,
    Inputs,
)

Array = NDArray[Any]
# (the first layer's units, the examples that they are of): the sum of their losses, and the slopes of the
# mean loss, at the units and by later layer.
Slopes = Callable[[Array, Array], tuple[float, Array, dict[str, Array]]]

EXAMPLES_A_STEP = 512
MOMENTUM, SQUARES_KEPT, AVERAGE_KEPT = 0.9, 0.999, 0.99
_TOP = HIGHEST_UNIT / (1 << UNIT_BITS)
_STATE = ("", "_mean", "_square", "_average")
_libraries = cache(ThreadpoolController)


class Descent:
    """`arrays` is all its state: each layer with its moments and running average, and the ramps' means."""

    # By layer: what 1.0 is in its integers, and its largest weight. The first's are for a whole ramp.
    LAYERS: ClassVar[dict[str, tuple[float, float]]] = {
        "first": (1 << FIRST_BITS, 1.99),
        "first_bias": (1 << FIRST_BITS, np.inf),
        "second": (1 << WEIGHT_BITS, LARGEST_WEIGHT / (1 << WEIGHT_BITS)),
        "second_bias": (1 << UNIT_BITS + WEIGHT_BITS, np.inf),
    }

    def __init__(self, inputs: Inputs, arrays: Mapping[str, Array]) -> None:
        self.inputs, self.arrays = inputs, dict(arrays)

    @classmethod
    def starting(cls, inputs: Inputs, whole: Any, dice: np.random.Generator) -> Self:
        """From the layers of a network or a prior, or from nothing."""
        ramps = inputs.ramps.shape[1]
        if whole is None:
            layers = {
                "first": dice.normal(0, 0.03, (ramps, FIRST_UNITS)),
                "first_bias": np.full(FIRST_UNITS, 0.1),
            }
            layers |= cls._later_layers(inputs, dice)
        else:
            layers = {name: getattr(whole, name) / scale for name, scale in cls._scales(inputs).items()}
        arrays = {"steps": np.array(0), "has_learnt": np.array(whole is not None)}
        arrays["means"] = np.zeros(ramps, np.float32)
        for name, layer in layers.items():
            arrays |= {name + end: layer.astype(np.float32) * (end in ("", "_average")) for end in _STATE}
        return cls(inputs, arrays)

    @staticmethod
    def _later_layers(inputs: Any, dice: np.random.Generator) -> dict[str, Array]:
        raise NotImplementedError

    @classmethod
    def _scales(cls, inputs: Inputs) -> dict[str, Any]:
        _, low, high = inputs.ramps
        scales: dict[str, Any] = {name: scale for name, (scale, _) in cls.LAYERS.items()}
        return scales | {"first": scales["first"] / (high - low)[:, None]}

    def _whole_layers(self) -> dict[str, Any]:
        layers = {name: self.arrays[f"{name}_average"].astype(float) for name in self.LAYERS}
        layers["first_bias"] -= np.einsum("r,ru->u", self.arrays["means"], layers["first"])
        return {
            name: np.round(layers[name] * scale).astype(np.int32 if name.endswith("bias") else np.int16)
            for name, scale in self._scales(self.inputs).items()
        }

    def _pass(self, described: Array, slopes_of: Slopes, rate: float, dice: np.random.Generator) -> float:
        """Over positions [example, input], in random order. Returns the mean of the losses met."""
        places, low, _ = self.inputs.ramps
        # Threads would split the sums by the number of cores, and round them differently.
        with _libraries().limit(limits=1, user_api="blas"):
            if self.arrays["steps"] == 0:
                self._centre(self._heights(described[:20_000], np.arange(len(places))).mean(axis=0))
            # Ramps that never rise here, such as those of absent seats, would only cost time.
            live = np.flatnonzero((described.max(axis=0)[places] > low) | (self.arrays["means"] > 0))
            whole = {name: self.arrays[name] for name in ("means", *(f"first{end}" for end in _STATE))}
            self.arrays |= {name: array[live] for name, array in whole.items()}
            steps = np.array_split(
                dice.permutation(len(described)), max(1, len(described) // EXAMPLES_A_STEP)
            )
            loss = sum(
                self._step(self._heights(described[some], live), some, slopes_of, rate) for some in steps
            )
        for name, array in whole.items():
            array[live] = self.arrays[name]
        self.arrays |= whole
        return loss / len(described)

    def _heights(self, described: Array, ramps: Array) -> Array:
        places, low, high = self.inputs.ramps[:, ramps].astype(np.int16)
        steps = described.take(places, axis=1)
        steps -= low
        np.maximum(steps, 0, out=steps)
        np.minimum(steps, high - low, out=steps)
        return steps * (1 / (high - low)).astype(np.float32)

    def _centre(self, means: Array) -> None:
        """Centred inputs are learnt much faster. Layers that have learnt already keep their values."""
        self.arrays["means"] = means.astype(np.float32)
        for end in ("", "_average") if self.arrays["has_learnt"] else ():
            self.arrays[f"first_bias{end}"] += means @ self.arrays[f"first{end}"]

    def _step(self, heights: Array, examples: Array, slopes_of: Slopes, rate: float) -> float:
        heights -= self.arrays["means"]
        units = np.clip(heights @ self.arrays["first"] + self.arrays["first_bias"], 0, _TOP)
        loss, at_units, slopes = slopes_of(units, examples)
        at_units *= (units > 0) & (units < _TOP)
        self.arrays["steps"] += 1
        for name, slope in (
            slopes | {"first": heights.T @ at_units, "first_bias": at_units.sum(axis=0)}
        ).items():
            self._descend(name, slope, rate)
        return loss

    def _descend(self, name: str, slope: Array, rate: float) -> None:
        layer, mean, square, average = (self.arrays[name + end] for end in _STATE)
        steps, largest = int(self.arrays["steps"]), self.LAYERS[name][1]
        mean += (1 - MOMENTUM) * (slope + 1e-20 - mean)  # the floors keep the numbers normal, and fast
        slope *= slope
        square += (1 - SQUARES_KEPT) * (slope + 1e-14 - square)
        warmth = min(1.0, steps / 100) * (1 - SQUARES_KEPT**steps) ** 0.5
        layer -= rate * warmth * mean / np.sqrt(square)
        np.clip(layer, -largest, largest, out=layer)
        average += max(1 - AVERAGE_KEPT, 4 / (steps + 3)) * (layer - average)
