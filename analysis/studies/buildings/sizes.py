"""How many deals each experiment of the study gets."""

from dataclasses import dataclass, fields, replace

from analysis.experiments.settings import Settings


@dataclass(frozen=True)
class Sizes:
    gift: int  # and the other arms that a verdict rests on, at each table
    bans: int  # on owning, and removal
    timing: int
    pair_search: int
    pair_check: int
    strategies: int
    rollout: int


# Sized to the games' speeds: quick is about a minute on two cores, or less, and full some twenty times that.
_DEALS = {
    ("le-havre", "quick"): Sizes(240, 60, 100, 120, 400, 80, 40),
    ("le-havre", "full"): Sizes(4000, 1000, 400, 400, 4000, 400, 300),
    ("harbour", "quick"): Sizes(1500, 400, 250, 300, 1200, 400, 50),
    ("harbour", "full"): Sizes(20_000, 4000, 1200, 1200, 12_000, 2000, 300),
}
_OTHER_GAMES = "le-havre"


def sizes_for(settings: Settings) -> Sizes:
    """`--deals` sets the main experiments. The lesser ones shrink with it, but grow only with the depth."""
    usual = _DEALS.get((settings.rulebook.game, settings.depth), _DEALS[_OTHER_GAMES, settings.depth])
    if settings.deals is None:
        return usual
    scale = min(settings.deals / usual.gift, 1)
    scaled = Sizes(*(round(scale * getattr(usual, size.name)) for size in fields(Sizes)))
    return replace(scaled, gift=settings.deals, bans=settings.deals)
