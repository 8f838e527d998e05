"""How many deals each experiment of the study gets."""

from dataclasses import dataclass, fields, replace

from analysis.settings import Settings


@dataclass(frozen=True)
class Sizes:
    gift: int  # and the other arms that a verdict rests on, at each table
    bans: int  # on owning, and removal
    timing: int
    pair_search: int
    pair_check: int
    strategies: int
    rollout: int


# Sized to the games' speeds: quick is about a minute on two cores, or less, and full some fifteen times that.
_DEALS = {
    ("le-havre", "quick"): Sizes(450, 150, 150, 150, 600, 120, 24),
    ("le-havre", "full"): Sizes(9000, 3000, 1000, 800, 5000, 800, 200),
    ("harbour", "quick"): Sizes(3000, 1000, 400, 400, 2000, 600, 60),
    ("harbour", "full"): Sizes(50_000, 16_000, 4000, 2000, 20_000, 5000, 1000),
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
