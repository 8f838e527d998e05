"""`portsim study pacing`"""

from dataclasses import replace

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.report.document import Report
from analysis.studies.pacing.measure import measure
from analysis.studies.pacing.write import write
from sim.errors import InputError


def adjusted(settings: Settings) -> Settings:
    usual = ("expert",) if settings.definition.heuristic.expert else ()
    return replace(settings, policies=settings.policies or usual)


def check(settings: Settings) -> None:
    if settings.only:
        raise InputError("--only: the pacing study follows whole games, so it has no cards to choose from.")
    for table in settings.tables:
        settings.lineup(table)


def study(experiment: Experiment) -> Report:
    return write(measure(experiment))
