"""The cards in play, as a study sees them."""

import json
from dataclasses import replace

from sim.contract import Card, CardName
from sim.games.harbour.cards.actions import long_forms
from sim.games.harbour.cards.effects import Buy, BuyFromDeck
from sim.games.harbour.cards.rulebook import Building, HarbourRulebook


def cards_in_play(rulebook: HarbourRulebook, players: int) -> list[Card]:
    """The buildings, then the boats. A boat has no price in money, and its `value` is what it pays."""
    cards: list[Card] = []
    for card_id, card in (rulebook.buildings_in_play() | rulebook.boats_in_play()).items():
        if isinstance(card, Building):
            table, group, value, value_key = "buildings", str(card.group), card.points, "points"
            cost, cost_key = (card.cost, "cost") if card.buyable else (None, None)
        else:
            table, group, value, value_key, cost, cost_key = "boats", "boat", card.value, "value", None, None
        seen = Card(len(cards), card_id, card.name, table, group, card.provenance, card.stand_in, cost, value,
                    card.text(), cost_key, value_key)  # fmt: skip
        cards.append(
            _with_action(seen, card) if isinstance(card, Building) else replace(seen, hired_by="hire")
        )
    return cards


def card_names(rulebook: HarbourRulebook) -> dict[str, CardName]:
    names = {key: CardName(boat.name, (key,), ("hire",)) for key, boat in rulebook.boats.items()}
    for key, building in rulebook.buildings.items():
        names[key] = CardName(f"the {building.name}", (key,), ("use", "buy", "ability"))
    return names


def _with_action(card: Card, building: Building) -> Card:
    steps = [*building.action, *building.or_action, *building.second_space]
    actions = map(long_forms, (building.action, building.or_action, building.second_space))
    for_visitor = [
        one.spelt_out() for one in building.all_abilities() if one.while_here or one.when == "visit"
    ]
    return replace(
        card,
        action=json.dumps([*actions, for_visitor], default=dict, sort_keys=True) if steps else "",
        is_core=building.intended or any(isinstance(step, Buy | BuyFromDeck) for step in steps),
    )
