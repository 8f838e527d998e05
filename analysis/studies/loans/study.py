"""`portsim study loans`"""

from dataclasses import replace

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.report.document import Report
from analysis.studies.loans.habits import HABITS
from analysis.studies.loans.measure import measure
from analysis.studies.loans.terms import both_lengths
from analysis.studies.loans.write import write
from sim.errors import InputError, unknown
from sim.games.le_havre.cards.rulebook import LeHavreRulebook
from sim.storage.manifests import describe_play


def adjusted(settings: Settings) -> Settings:
    return replace(settings, policies=settings.policies or ("expert",))


def check(settings: Settings) -> None:
    if not isinstance(settings.rulebook, LeHavreRulebook):
        raise InputError(
            f"{settings.definition.title} has no loans: they are in Le Havre. "
            "Use `portsim study loans le-havre`."
        )
    for name in settings.only:
        if name not in HABITS:
            raise InputError(f"--only: {unknown('loan policy', name, HABITS)}")
    for table in both_lengths(settings.tables):
        describe_play(
            table, settings.lineup(table)
        )  # packs the rules, which refuses those that cannot be played


def study(experiment: Experiment) -> Report:
    return write(measure(experiment))
