"""Checks a what-if's settings, measures, and writes."""

from collections.abc import Iterable, Mapping

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.report.document import Report
from analysis.studies.balance_check.limits import Limits
from analysis.studies.what_if.measure import measure
from analysis.studies.what_if.write import write
from sim.contract import Rulebook
from sim.games.table import Table


def check(settings: Settings, rulebooks: Iterable[Rulebook]) -> None:
    for table in (Table(rulebook, table.players) for rulebook in rulebooks for table in settings.tables):
        _ = table.packed_rules, settings.lineup(table)


def study(
    experiment: Experiment,
    before: Rulebook,
    variants: Mapping[str, Rulebook],
    limits: Limits | None,
    tune: bool | None,
) -> Report:
    return write(experiment.settings, measure(experiment, before, variants, limits, tune))
