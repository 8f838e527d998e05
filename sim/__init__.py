"""Seeded games on a compiled core."""

from typing import TYPE_CHECKING, Any

from sim.native import process_state  # noqa: F401 (it must see forks that come before the first game)

if TYPE_CHECKING:
    from sim.play.runs import simulate

__version__ = "0.2.0"
__all__ = ["simulate"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, as NumPy and polars would slow down every `portsim --help`.
    if name == "simulate":
        from sim.play.runs import simulate

        return simulate
    raise AttributeError(f"module 'sim' has no attribute '{name}'")
