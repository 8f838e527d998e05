"""Experiments on simulated games, and their reports."""

from typing import TYPE_CHECKING, Any

import sim.native.process_state  # noqa: F401 (it must see forks that come before the first study)

if TYPE_CHECKING:
    from analysis.library import adapted_policy, read_study, run_study

__all__ = ["adapted_policy", "read_study", "run_study"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, as NumPy and polars would slow down every `portsim --help`.
    if name in __all__:
        from analysis import library

        return getattr(library, name)
    raise AttributeError(f"module 'analysis' has no attribute '{name}'")
