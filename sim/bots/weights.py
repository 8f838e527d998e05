"""A policy's named weights: declared once, for the kernels, the files, the tuner and the manual."""

from dataclasses import dataclass
from typing import Any

from sim.contract import PolicyWeights


@dataclass(frozen=True)
class Weight:
    default: float
    step: float  # a change that matters, where the tuner starts; 0 for a switch that it leaves alone
    low: float
    high: float
    about: str


def weight(default: float, step: float, low: float, high: float, about: str) -> Any:
    """Declares a `float` field of a policy record."""
    return Weight(default, step, low, high, about)


def weights_of(policy: type[PolicyWeights]) -> dict[str, Weight]:
    return {name: value for name, value in vars(policy).items() if isinstance(value, Weight)}
