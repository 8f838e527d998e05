"""Seeded games on a compiled core."""

from typing import TYPE_CHECKING, Any

from sim.native import process_state  # noqa: F401 (it must see forks that come before the first game)

if TYPE_CHECKING:
    from sim.play.one_game import new_game
    from sim.play.runs import simulate

__version__ = "0.3.0"
__all__ = ["new_game", "simulate"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, as NumPy and polars would slow down every `portsim --help`.
    if name == "simulate":
        from sim.play.runs import simulate

        return simulate
    if name == "new_game":
        from sim.play.one_game import new_game

        return new_game
    raise AttributeError(f"module 'sim' has no attribute '{name}'")
