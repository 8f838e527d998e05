"""`portsim study buildings`"""

from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.report.document import (
    Report,
)
from analysis.studies.buildings.measure.evidence import measure, studied_cards
from analysis.studies.buildings.write.report import write
from analysis.studies.shared.counts import with_players
from sim.errors import InputError, unknown


def check(settings: Settings) -> None:
    ids = {card.id for table in settings.tables for card in studied_cards(table)}
    others = {card.id: card.table for table in settings.tables for card in table.cards if card.hired_by}
    for card_id in settings.only:
        if card_id in others:
            raise InputError(f"--only: '{card_id}' is no building. Use `portsim study {others[card_id]}`.")
        if card_id not in ids:
            players = with_players([table.players for table in settings.tables])
            raise InputError(f"--only: {unknown(f'card in play {players}:', card_id, ids)}")
    if not ids:
        raise InputError("These rules have no buildings to study.")
    for table in settings.tables:
        settings.lineup(table)


def study(experiment: Experiment) -> Report:
    return write(*measure(experiment))
