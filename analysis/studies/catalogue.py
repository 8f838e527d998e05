"""The studies by name, and how one is run into its folder.

A study is a package with a template. A block of the template that has a module of its name is a question:
that module's `answer(lab)` is called, and the template gets what it returns under the same name.
"""

import logging
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import Template

from analysis.lab.experiment import Progress
from analysis.lab.questions import Lab, open_lab
from analysis.lab.settings import Settings
from analysis.learning.adapter import Adapter, adapter_of
from analysis.report.folder import write_report
from analysis.report.writing import Report, template_in
from analysis.studies.no_verdict import without_verdicts
from sim.errors import unknown
from sim.play.runner import Runner
from sim.storage.folders import Replace

# Each package has `checked(settings)`, which refuses bad input before the folder is touched, and returns
# the settings as that study plays them.
STUDIES = {
    name: f"analysis.studies.{name}" for name in ("buildings", "loans", "boats", "strategies", "pacing")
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
    with open_lab(settings, name, folder, runner, progress, replace=replace) as lab:
        adapter_of(lab, folder)
        return finish(lab, study(name, lab), folder)


def checked(name: str, settings: Settings) -> Settings:
    if name not in STUDIES:
        raise unknown("study", name, STUDIES)
    return import_module(STUDIES[name]).checked(settings)


def study(name: str, lab: Lab) -> Report:
    """Asks its questions, in the order of their blocks."""
    package = STUDIES[name]
    template = template_of(package)
    modules = {block: f"{package}.{block}" for block in template.blocks}
    answers = {
        block: lab.answer(import_module(module).answer)
        for block, module in modules.items()
        if find_spec(module)
    }
    return report_of(name, lab, template, answers, lab.settings.command("study", name))


def template_of(package: str, name: str = "report.md.jinja") -> Template:
    return template_in(Path(import_module(package).__path__[0]), name)


def report_of(name: str, lab: Lab, template: Template, answers: Mapping[str, Any], command: str) -> Report:
    settings = lab.settings
    known = {
        "game": settings.definition,
        "rules": settings.title,
        "counts": [table.players for table in settings.tables],
        "bot": settings.bot_name,
        "depth": settings.depth,
    }
    return Report(
        study=name,
        game=settings.game,
        template=template,
        values=known | dict(answers),
        findings=lab.findings.frame(),
        command=command,
        played=f"This report rests on {lab.games:,} games, and this command plays them again.",
    )


def finish(lab: Lab, report: Report, folder: Path, compares_rules: bool = False) -> Report:
    """Adds what the lab knows of its games, and writes the folder."""
    notes = tell_of_adapting(lab), lab.unfinished_note() if lab.unfinished else "", report.played
    report = replace(report, played=" ".join(filter(None, notes)))
    if too_many := lab.endings.too_many(compares_rules):
        report = without_verdicts(report, too_many, lab.settings.rulebook)
        logging.getLogger("portsim").warning("%s: %s", folder, report.claim)
    write_report(report, folder)
    return report


def tell_of_adapting(lab: Lab) -> str:
    """Logs what came of it, if any bot met a changed game, and returns the same words."""
    notice = lab.settings.adapt.notice if isinstance(lab.settings.adapt, Adapter) else ""
    if notice:
        logging.getLogger("portsim").info("%s", notice)
    return notice
