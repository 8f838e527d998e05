"""How many deals each experiment of the study gets at each table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    habits: int  # and the forgiven loans
    repaying: int
    sweeps: int
    arguments: int
    strategies: int
    rollout: int
    tuning: int  # games for each habit


SIZES = {
    "quick": Sizes(1200, 600, 500, 900, 400, 16, 1500),
    "full": Sizes(12_000, 6000, 4000, 8000, 5000, 400, 10_000),
}
