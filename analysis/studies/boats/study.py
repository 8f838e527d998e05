"""`portsim study boats`"""

from dataclasses import replace

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.report.document import Report
from analysis.studies.boats.measure.evidence import measure
from analysis.studies.boats.measure.values import boats_of
from analysis.studies.boats.write.report import write
from sim.errors import InputError, unknown
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.inputs.variants import apply_variant


def adjusted(settings: Settings) -> Settings:
    if not isinstance(settings.rulebook, HarbourRulebook):
        raise InputError(
            f"{settings.definition.title} has no boats to hire: they are in Harbour's High Tide expansion. "
            "Use `portsim study boats harbour`. Le Havre's ships are in `portsim study buildings le-havre`."
        )
    rulebook = apply_variant(settings.rulebook, {"options": {"high_tide": True}}, "the boat study")
    return replace(settings, rulebook=rulebook)


def check(settings: Settings) -> None:
    ids = [card.id for card in boats_of(settings.tables[0])]
    if not ids:
        raise InputError("These rules have no boats to study: the variant removes them all.")
    for boat_id in settings.only:
        if boat_id not in ids:
            raise InputError(f"--only: {unknown('boat', boat_id, ids)}")
    for table in settings.tables:
        settings.lineup(table)


def study(experiment: Experiment) -> Report:
    return write(*measure(experiment))
