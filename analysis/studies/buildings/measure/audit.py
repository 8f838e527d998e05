"""Each expansion that the rules switch on, against the same rules without it."""

from analysis.experiments.experiment import Experiment
from analysis.experiments.trial import BASELINE
from analysis.studies.shared.audit.measure import audit_trial, read_audit, switched_off
from analysis.studies.shared.audit.results import GAINED, OFF, Audit
from sim.contract import Expansion


def audit_expansions(experiment: Experiment, deals: int) -> list[Audit]:
    rules, expansions = experiment.settings.rulebook.model_dump(), experiment.settings.definition.expansions
    return [_audit(experiment, one, deals) for one in expansions if rules["options"][one.option]]


def _audit(experiment: Experiment, expansion: Expansion, deals: int) -> Audit:
    settings = experiment.settings
    trials = {
        (table.players, name): audit_trial(settings, rules)
        for table in settings.tables
        for name, rules in {OFF: switched_off(table, expansion), expansion.option: table}.items()
    }
    experiment.play_all({trial: {BASELINE: deals} for trial in trials.values()})
    return read_audit(expansion, trials, GAINED)
