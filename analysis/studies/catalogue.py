"""The studies by name, and how one is run into its folder."""

import dataclasses
import logging
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from analysis.experiments.experiment import Experiment, Progress, open_experiment
from analysis.experiments.settings import Settings
from analysis.learning.adapter import adapter_of
from analysis.report.document import Report, plain
from analysis.report.folder import write_report
from analysis.studies.shared.no_verdict import without_verdicts
from sim.errors import unknown
from sim.play.runner import Runner
from sim.storage.folders import Replace

# Each module has `check(settings)`, which refuses bad input before the folder is touched, and
# `study(experiment)`. One that needs a rule option has `adjusted(settings)` too.
STUDIES = {
    "buildings": "analysis.studies.buildings.study",
    "loans": "analysis.studies.loans.study",
    "boats": "analysis.studies.boats.study",
    "strategies": "analysis.studies.strategies.study",
    "pacing": "analysis.studies.pacing.study",
}


def write_study(
    name: str,
    settings: Settings,
    folder: Path,
    runner: Runner | None = None,
    progress: Progress | None = None,
    *,
    replace: Replace = False,
) -> Report:
    settings = checked(name, settings)
    with open_experiment(settings, name, folder, runner, progress, replace=replace) as experiment:
        return write_adapted(import_module(STUDIES[name]).study, experiment, folder)


def checked(name: str, settings: Settings) -> Settings:
    """The settings as that study plays them."""
    if name not in STUDIES:
        raise unknown("study", name, STUDIES)
    module = import_module(STUDIES[name])
    settings = module.adjusted(settings) if hasattr(module, "adjusted") else settings
    module.check(settings)
    return settings


def write_adapted(
    study: Callable[[Experiment], Report],
    experiment: Experiment,
    folder: Path,
    compares_rules: bool = False,
    adapts: bool = True,
) -> Report:
    adapter = adapter_of(experiment, folder) if adapts else None
    report = study(experiment)
    report = dataclasses.replace(report, notices=[*report.notices, *(adapter.notices if adapter else ())])
    if too_many := experiment.endings.too_many(compares_rules):
        report = without_verdicts(report, too_many, experiment.settings.rulebook)
        logging.getLogger("portsim").warning("%s: %s", folder, plain(report.headlines[0]))
    write_report(report, folder)
    return report
