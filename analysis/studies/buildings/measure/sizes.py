"""How many deals each experiment of the study gets."""

from dataclasses import dataclass

from analysis.experiments.settings import Settings
from analysis.experiments.sizes import usual_sizes


@dataclass(frozen=True)
class Sizes:
    gift: int  # and the other arms that a verdict rests on, at each table
    bans: int  # on owning, and removal
    timing: int
    pair_search: int
    pair_check: int
    strategies: int
    rollout: int
    audit: int


# Sized to the games' speeds: quick is about a minute on two cores, or less, and full some twenty times that.
SIZES = {
    "quick": Sizes(240, 60, 100, 120, 400, 80, 40, 1200),
    "full": Sizes(4000, 1000, 400, 400, 4000, 400, 300, 20_000),
    ("harbour", "quick"): Sizes(1500, 400, 250, 300, 1200, 400, 50, 5000),
    ("harbour", "full"): Sizes(20_000, 4000, 1200, 1200, 12_000, 2000, 300, 80_000),
}


def ban_deals(settings: Settings, gift_deals: int) -> int:
    """As many as the card's gift had under `--deals`, and otherwise the usual share of them."""
    usual = usual_sizes(settings, SIZES)
    return gift_deals if settings.deals else gift_deals * usual.bans // usual.gift
