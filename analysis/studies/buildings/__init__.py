"""What each building is worth, whether it is worth getting, and what part its action plays."""

from analysis.lab.settings import Settings
from sim.errors import InputError, unknown
from sim.inputs.card_lookup import absence_note
from sim.wording import with_players


def checked(settings: Settings) -> Settings:
    cards = [card for table in settings.tables for card in table.cards]
    ids, hired = (
        {card.id for card in cards if not card.hired_by},
        {card.id: card for card in cards if card.hired_by},
    )
    for card_id in settings.only:
        if card_id in hired:
            raise InputError(
                f"--only: '{card_id}' is no building. Use `portsim study {hired[card_id].table}`."
            )
        if note := absence_note(settings.tables, card_id):
            raise InputError(f"--only: {note}")
        if card_id not in ids:
            players = with_players(table.players for table in settings.tables)
            raise InputError(f"--only: {unknown(f'card in play {players}:', card_id, ids)}")
    if not ids:
        raise InputError("These rules have no buildings to study.")
    for table in settings.tables:
        settings.lineup(table)
    return settings
