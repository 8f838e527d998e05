"""What a boat should pay, whether each boat does, and what High Tide does to the game."""

from dataclasses import replace

from analysis.lab.settings import Settings
from sim.errors import InputError, unknown
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.inputs.variants import apply_variant


def checked(settings: Settings) -> Settings:
    """Switches High Tide on."""
    if not isinstance(settings.rulebook, HarbourRulebook):
        raise InputError(
            f"{settings.definition.title} has no boats to hire: they are in Harbour's High Tide expansion. "
            "Use `portsim study boats harbour`. Le Havre's ships are in `portsim study buildings le-havre`."
        )
    rulebook = apply_variant(settings.rulebook, {"options": {"high_tide": True}}, "the boat study")
    settings = replace(settings, rulebook=rulebook)
    if not rulebook.boats:
        raise InputError("These rules have no boats to study: the variant removes them all.")
    for boat_id in settings.only:
        if boat_id not in rulebook.boats:
            raise InputError(f"--only: {unknown('boat', boat_id, rulebook.boats)}")
    for table in settings.tables:
        settings.lineup(table)
    return settings
