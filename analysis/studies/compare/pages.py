"""What the reports of `what-if` and `sweep` have in common."""

from collections.abc import Mapping
from typing import Any

from analysis.lab.questions import Lab
from analysis.lab.settings import as_it_is
from analysis.report.writing import Report
from analysis.studies.catalogue import report_of, template_of


def report(command: str, lab: Lab, answers: Mapping[str, Any]) -> Report:
    template = template_of("analysis.studies.compare", f"{command.replace('-', '_')}.md.jinja")
    known = {
        "stand_ins": sum(card.stand_in for card in lab.tables[-1].cards),
        "bots_adapt": lab.settings.adapt is not as_it_is,
    }
    return report_of(command, lab, template, {**known, **answers}, lab.settings.command(command))
