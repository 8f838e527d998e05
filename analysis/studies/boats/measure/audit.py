"""High Tide on against off, and whether hiring pays at all."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from analysis.lab.card_trial import LEAD
from analysis.lab.experiment import Experiment
from analysis.lab.tournament import field_trial
from analysis.lab.trial import BASELINE, Trial
from analysis.stats.estimates import Estimate
from analysis.studies.boats.hires import never_hiring, with_boats
from analysis.studies.boats.names import HIGH_TIDE, NO_BOATS
from analysis.studies.boats.results import Hiring
from analysis.studies.shared.audit.measure import (
    AuditTrials,
    audit_columns,
    audit_trial,
    read_audit,
    switched_off,
)
from analysis.studies.shared.audit.results import BOUGHT, OFF, Audit, change_of
from analysis.studies.shared.findings import DESCRIPTION, Row, measured
from sim.play.batch import Batch, Results


def audit_high_tide(experiment: Experiment, deals: int) -> tuple[Hiring, Audit]:
    settings, abstainers = experiment.settings, {}
    trials: dict[tuple[int, str], Trial] = {}
    for table in settings.tables:
        rules = {
            OFF: switched_off(table, HIGH_TIDE),
            NO_BOATS: with_boats(table, {}),
            HIGH_TIDE.option: table,
        }
        trials |= {(table.players, name): audit_trial(settings, one, _columns) for name, one in rules.items()}
        field = settings.lineup(table)[0]
        abstainers[table.players] = field_trial(table, never_hiring(field, table), field, settings.seed)
    every = (*trials.values(), *abstainers.values())
    experiment.play_all({trial: {BASELINE: max(deals // trial.games_per_deal, 2)} for trial in every})
    return _hiring(trials, abstainers), read_audit(HIGH_TIDE, trials, BOUGHT)


def _columns(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    hired = results.seats[0].T["boats_hired"]
    return audit_columns(batch, results) | {"any_hire": hired.any(axis=0), "hires": hired.mean(axis=0)}


def _hiring(trials: AuditTrials, abstainers: Mapping[int, Trial]) -> Hiring:
    by_count: dict[int, dict[str, Estimate]] = {}
    for players, abstainer in abstainers.items():
        usual = trials[players, HIGH_TIDE.option]
        # Among equals the lead is 0 and the wins are shared. Alone, the lead is the score.
        even_lead, even_wins = (0, 1 / players) if players > 1 else (usual.level("score"), usual.level("win"))
        by_count[players] = {
            "games_with_a_hire": usual.described("any_hire", is_share=True),
            "hires_per_player": usual.described("hires"),
            "never_hiring_lead": abstainer.level(LEAD) - even_lead,
            "never_hiring_win_share": change_of(even_wins, abstainer.level("win")),
        }
    return by_count


def hiring_findings(hiring: Hiring) -> list[Row]:
    return [
        measured("boats", players, name, figure) | ({} if "never" in name else {"kind": DESCRIPTION})
        for players, row in hiring.items()
        for name, figure in row.items()
    ]
