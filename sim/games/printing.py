"""A card in plain English, as it would be printed."""

from sim.contract import PrintedCard, Rulebook
from sim.games import definition_of


def printed_card(rulebook: Rulebook, table: str, card_id: str) -> PrintedCard:
    """For every player count, and whether or not the options put it in play. `table` is the variant's."""
    return definition_of(rulebook.game).printers[table](rulebook, card_id)
