"""Finds the cards that a command is about, and says how to bring one into play."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sim.contract import Card, Rulebook
from sim.errors import InputError, suggestion
from sim.games import definition_of
from sim.games.table import Table
from sim.inputs.problems import quoted
from sim.inputs.shapes import shape_of
from sim.inputs.variants import apply_variant
from sim.wording import with_players


def card_at(table: Table, card_id: str) -> Card | None:
    return next((card for card in table.cards if card.id == card_id), None)


def tables_with(tables: Sequence[Table], card_id: str) -> list[Table]:
    """Refuses a card that none of them has."""
    if found := [table for table in tables if card_at(table, card_id)]:
        return found
    if advice := absence_note(tables, card_id):
        raise InputError(advice)
    ids = {card.id for table in tables for card in table.cards}
    raise InputError(f"Unknown card {quoted(card_id)}. {suggestion(card_id, ids)}")


def absence_note(tables: Sequence[Table], card_id: str) -> str:
    """For a card that is at none of these tables, but would be at another. Otherwise empty."""
    if any(card_at(table, card_id) for table in tables):
        return ""
    rulebook, counts = tables[0].rulebook, [table.players for table in tables]
    absent = f"The card {quoted(card_id)} is not in play"
    for option, changed in _with_each_option(rulebook):
        if any(card_at(Table(changed, count), card_id) for count in counts):
            return f"{absent}. Add --option {option}, or set that among the game's options."
    for count in definition_of(rulebook.game).player_counts:
        if card_at(Table(rulebook, count), card_id):
            return f"{absent} {with_players(counts)}. Try --players {count}."
    return ""


def _with_each_option(rulebook: Rulebook) -> Iterator[tuple[str, Rulebook]]:
    options = shape_of(type(rulebook)).fields.get("options")
    for key, shape in options.fields.items() if options else ():
        for value in (True, False) if shape.form == "flag" else shape.choices:
            with suppress(InputError):  # it does not go with another option
                changed = apply_variant(rulebook, {"options": {key: value}}, "--option")
                yield f"{key}={str(value).lower()}", changed
