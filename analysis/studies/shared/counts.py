"""Counts in words, for reports, progress lines and errors alike."""

from collections.abc import Sequence

from sim.wording import listed


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def with_players(counts: Sequence[int], last: str = "and") -> str:
    return "with 1 player" if list(counts) == [1] else f"with {listed(counts, last)} players"
