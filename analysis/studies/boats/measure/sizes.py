"""How many deals each experiment of the study gets at each table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    boats: int  # gift, ban, removal and fair value
    chart: int  # for each mix of cargo
    audit: int
    timing: int
    strategies: int
    rollout: int


SIZES = {
    "quick": Sizes(2400, 800, 5000, 800, 600, 20),
    "full": Sizes(32_000, 10_000, 80_000, 8000, 6000, 300),
}
