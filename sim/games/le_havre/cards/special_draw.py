"""The special buildings that are left to chance, for a study that wants one of them in every deal."""

from collections.abc import Sequence
from typing import Any

from sim.contract import Draw
from sim.games.le_havre.cards.in_play import buildings_in_play, round_position
from sim.games.le_havre.cards.rulebook import LeHavreRulebook


def special_draw(rulebook: LeHavreRulebook, players: int) -> Draw | None:
    """Those that `first_specials` already names keep their places at the top."""
    buildings = buildings_in_play(rulebook, players)
    chosen = [card_id for card_id in rulebook.options.first_specials if card_id in buildings]
    others = sorted(key for key, card in buildings.items() if card.group == "special" and key not in chosen)
    rounds = [card for card in rulebook.rounds.values() if round_position(rulebook, card, players)]
    turned_up = sum(card.town[players - 1] == "special" for card in rounds)
    places = min(turned_up, rulebook.chosen_setup.special_buildings) - len(chosen)

    def with_order(order: Sequence[str]) -> LeHavreRulebook:
        options = rulebook.options.model_copy(update={"first_specials": [*chosen, *order]})
        return rulebook.model_copy(update={"options": options})

    def pack_order(rules: Any, order: Sequence[str]) -> None:
        first = [list(buildings).index(card_id) for card_id in (*chosen, *order)]
        rules.first_specials, rules.first_special[: len(first)] = len(first), first

    draw = Draw(tuple(others), places, "first_specials", with_order, pack_order)
    return draw if 0 < places < len(others) else None
