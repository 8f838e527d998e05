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
    expert: int  # for each boat that it decides
    expert_seats: int
    deck_chart: int  # these two are for each plausible deck
    deck_audit: int


SIZES = {
    "quick": Sizes(1600, 480, 2500, 500, 400, 10, 300, 200, 240, 200),
    "full": Sizes(24_000, 10_000, 40_000, 6000, 4000, 200, 8000, 4000, 4000, 4000),
}
