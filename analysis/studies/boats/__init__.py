"""What a boat should pay, whether each boat does, and what High Tide does to the game."""

from analysis.lab.settings import Settings
from sim.errors import InputError, unknown
from sim.games.harbour.cards.rulebook import HarbourRulebook


def checked(settings: Settings) -> Settings:
    if not isinstance(settings.rulebook, HarbourRulebook):
        raise InputError(
            f"{settings.definition.title} has no boats to hire: they are in Harbour's High Tide expansion. "
            "Use `portsim study boats harbour`. Le Havre's ships are in `portsim study buildings le-havre`."
        )
    rulebook = settings.rulebook
    if not rulebook.boats:
        raise InputError("These rules have no boats to study: the variant removes them all.")
    for boat_id in settings.only:
        if boat_id not in rulebook.boats:
            raise InputError(f"--only: {unknown('boat', boat_id, rulebook.boats)}")
    for table in settings.tables:
        settings.lineup(table)
    return settings
