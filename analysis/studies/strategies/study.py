"""`portsim study strategies`"""

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.lab.tournament import entrants
from analysis.report.document import Report
from analysis.studies.strategies.measure import measure
from analysis.studies.strategies.results import TOP
from analysis.studies.strategies.sizes import Sizes
from analysis.studies.strategies.write import write
from sim.errors import InputError


def check(settings: Settings) -> None:
    tables = Sizes(settings).tables
    if not tables:
        raise InputError("--players: strategies need opponents. Add a count of 2 or more.")
    for table in tables:
        policies = entrants(table, settings.policies, settings.only)
        if len(policies) < 2:
            raise InputError("tuned is the only entrant. Add a strategy with --only or --policy.")
        for policy in policies:
            if policy.kind == TOP and settings.deals is None:
                raise InputError(
                    f"--policy {policy.name}: a bot that looks ahead is hundreds of times slower. "
                    "Enter it with a small number of deals, such as --deals 20."
                )


def study(experiment: Experiment) -> Report:
    return write(measure(experiment))
