"""How many deals each experiment of the study gets."""

from dataclasses import dataclass

from analysis.experiments.settings import Settings
from analysis.experiments.sizes import usual_sizes


@dataclass(frozen=True)
class Sizes:
    gift: int  # and cash, at each table
    bans: int  # on owning, and removal
    timing: int
    pair_search: int
    pair_check: int
    strategies: int
    rollout: int
    audit: int


# Sized to the games' speeds. The verdicts have sizes of their own, in `card_judging`.
SIZES = {
    "quick": Sizes(120, 40, 40, 60, 200, 60, 14, 1200),
    "full": Sizes(1000, 250, 100, 120, 2000, 400, 100, 20_000),
    ("harbour", "quick"): Sizes(600, 200, 150, 200, 800, 300, 30, 5000),
    ("harbour", "full"): Sizes(12_000, 3000, 1000, 1000, 10_000, 2000, 200, 80_000),
}


def ban_deals(settings: Settings, gift_deals: int) -> int:
    """As many as the card's gift had under `--deals`, and otherwise the usual share of them."""
    usual = usual_sizes(settings, SIZES)
    return gift_deals if settings.deals else gift_deals * usual.bans // usual.gift
