"""How safe a lead is, and when in a game things happen."""

from analysis.lab.settings import Settings
from sim.errors import InputError


def checked(settings: Settings) -> Settings:
    if settings.only:
        raise InputError("--only: the pacing study follows whole games, so it has no cards to choose from.")
    for table in settings.tables:
        settings.lineup(table)
    return settings
