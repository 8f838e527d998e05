"""Whether to borrow in Le Havre, when to repay, and what terms would stop debt from paying."""

from analysis.lab.settings import Settings
from analysis.studies.loans.habits import HABITS
from analysis.studies.loans.terms import at_other_length
from sim.errors import InputError, unknown
from sim.games.le_havre.cards.rulebook import LeHavreRulebook
from sim.storage.manifests import describe_play


def checked(settings: Settings) -> Settings:
    if not isinstance(settings.rulebook, LeHavreRulebook):
        raise InputError(
            f"{settings.definition.title} has no loans: they are in Le Havre. "
            "Use `portsim study loans le-havre`."
        )
    for name in settings.only:
        if name not in HABITS:
            raise InputError(f"--only: {unknown('loan policy', name, HABITS)}")
    for table in (*settings.tables, *map(at_other_length, settings.tables)):
        describe_play(table, settings.lineup(table))  # refuses rules that cannot be played
    return settings
