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
    "quick": Sizes(500, 200, 250, 350, 200, 12, 1500),
    "full": Sizes(7000, 3000, 3000, 5000, 3000, 200, 10_000),
}
