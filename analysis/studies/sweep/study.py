"""Measures a sweep, and writes its report."""

from analysis.lab.experiment import Experiment
from analysis.report.document import Report
from analysis.studies.sweep.measure import measure
from analysis.studies.sweep.plan import Sweep
from analysis.studies.sweep.write import write


def study(experiment: Experiment, sweep: Sweep, tune: bool | None) -> Report:
    if sweep.number.seat is not None:  # it gives advice on seats, as `balance` does
        experiment.settings = experiment.settings.among_experts()
    return write(experiment.settings, sweep, measure(experiment, sweep, tune))
