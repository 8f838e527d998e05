"""How many deals each experiment of the study gets at each table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    habits: int  # and the plans for repaying, and the forgiven loans
    deciding: int  # the habits and plans again, for a bot with a network
    sweeps: int
    arguments: int
    strategies: int
    rollout: int
    tuning: int  # games for each habit


SIZES = {
    "quick": Sizes(600, 240, 300, 400, 250, 12, 1500),
    "full": Sizes(8000, 3200, 3000, 5000, 3000, 200, 10_000),
}
