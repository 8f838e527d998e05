"""What else a fix does to the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from analysis.lab.findings import Finding
from sim.contract import Rulebook


@dataclass(frozen=True)
class Effects:
    shifts: Sequence[tuple[Finding, Finding]] = ()  # before and after
    broken: Sequence[str] = ()  # a line on each limit that held before
    upheaval: float = 0  # counts against a fix as an edit's size does


Weigher = Callable[[Rulebook, Sequence[int]], Effects]  # at those player counts
