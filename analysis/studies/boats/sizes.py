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
    "full": Sizes(16_000, 5000, 40_000, 4000, 3000, 150),
}
