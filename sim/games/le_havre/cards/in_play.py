"""The cards that one player count uses, and those as a study sees them."""

import json
import re

from sim.contract import Card, CardName
from sim.games.le_havre.cards.effects import KIND_NAMES, NO_ACTION, ship_name
from sim.games.le_havre.cards.goods import ITEM_NAMES, OFFERS, goods_text
from sim.games.le_havre.cards.printing import action_text, fee_text
from sim.games.le_havre.cards.rulebook import Building, LeHavreRulebook, RoundCard

CORE_KINDS = ("build", "wharf", "ship_goods")
SHIP_MOVES = ("build", "buy", "sell")
BUILDING_MOVES = ("use", *SHIP_MOVES, "ability")


def buildings_in_play(rulebook: LeHavreRulebook, players: int) -> dict[str, Building]:
    """In an order that does not depend on the order of the file."""
    groups = ("start", "standard", "special")
    in_play = [
        (card_id, building)
        for card_id, building in rulebook.buildings.items()
        if players in (building.players_short if rulebook.is_short else building.players)
        and (building.group != "special" or rulebook.chosen_setup.special_buildings)
        and (building.expansion == "none" or rulebook.options.more_specials)
    ]
    return dict(sorted(in_play, key=lambda entry: (groups.index(entry[1].group), entry[1].number, entry[0])))


def ships_in_play(rulebook: LeHavreRulebook, players: int) -> dict[str, RoundCard]:
    """The ships that the game starts with, then the round cards in the order of play."""
    in_play = [
        (round_position(rulebook, card, players), card_id, card)
        for card_id, card in rulebook.rounds.items()
        if round_position(rulebook, card, players) or ship_start(rulebook, card, players) != "none"
    ]
    return {card_id: card for _, card_id, card in sorted(in_play, key=lambda entry: entry[:2])}


def round_position(rulebook: LeHavreRulebook, card: RoundCard, players: int) -> int:
    return (card.order_short if rulebook.is_short else card.order)[players - 1]


def ship_start(rulebook: LeHavreRulebook, card: RoundCard, players: int) -> str:
    return card.starts_short[players - 1] if rulebook.is_short else "none"


def names_in_play(rulebook: LeHavreRulebook, players: int) -> list[str]:
    names = [_name_of(rulebook, building) for building in buildings_in_play(rulebook, players).values()]
    return names + [card.name for card in ships_in_play(rulebook, players).values()]


def cards_in_play(rulebook: LeHavreRulebook, players: int) -> list[Card]:
    listed: list[Card] = []
    for card_id, building in buildings_in_play(rulebook, players).items():
        listed.append(
            Card(
                len(listed), card_id, _name_of(rulebook, building), "buildings", building.group,
                building.provenance, False, building.price, building.value,
                _building_text(rulebook, building, players), "price", "value",
                expansion="" if building.expansion == "none" else "more_specials",
                action=_action_of(building, players),
                is_core=building.intended or building.action.kind in CORE_KINDS,
                materials=_materials_of(building), resale=building.value // 2 if building.sellable else 0,
                needs=_goods_in(building, "give", "needs"), makes=_goods_in(building, "get", "get_once"),
            )
        )  # fmt: skip
    for card_id, card in ships_in_play(rulebook, players).items():
        ship = rulebook.ships[card.ship]
        text = (
            f"Gives {ship.food[players - 1]} food a round and carries {ship.capacity} goods. "
            f"Built from {goods_text(ship.build)} with {ship.energy} energy."
        )
        listed.append(
            Card(
                len(listed), card_id, card.name, "rounds", "ship", card.provenance,
                False, ship.price, card.ship_value, text, None, "ship_value",
                is_core=True, resale=card.ship_value // 2,
                materials=goods_text({**ship.build, "energy": ship.energy}) if ship.build else "",
            )
        )  # fmt: skip
    return listed


def card_names(rulebook: LeHavreRulebook) -> dict[str, CardName]:
    """An id names one card. A building's printed name, or a type of ship, names all the copies."""
    names: dict[str, CardName] = {}
    for name in (building.name for building in rulebook.buildings.values()):
        ids = tuple(card_id for card_id, building in rulebook.buildings.items() if building.name == name)
        names[_as_id(name)] = CardName(f"any {name}", ids, BUILDING_MOVES)
    for ship in rulebook.ships:
        name = ship if "_" in ship else f"{ship}_ship"
        ids = tuple(card_id for card_id, card in rulebook.rounds.items() if card.ship == ship)
        names[name] = CardName(f"any {name.replace('_', ' ')}", ids, SHIP_MOVES)
    for card_id, card in rulebook.rounds.items():
        names[card_id] = CardName(f"the {card.name}", (card_id,), SHIP_MOVES)
    for card_id, building in rulebook.buildings.items():
        names[card_id] = CardName(f"the {_name_of(rulebook, building)}", (card_id,), BUILDING_MOVES)
    return names


def _as_id(name: str) -> str:
    return "_".join(re.findall(r"\w+", name.lower()))


def _materials_of(building: Building) -> str:
    if building.build:
        return goods_text(building.build)
    return f"1 {ship_name(building.action.ship)}" if building.action.kind == "yacht" else ""


def _goods_in(building: Building, *fields: str) -> tuple[str, ...]:
    """Those that no offer has."""
    named = {name for field in fields for name in getattr(building.action, field, ())}
    return tuple(name.replace("_", " ") for name in ITEM_NAMES[OFFERS:] if name in named)


def _action_of(building: Building, players: int) -> str:
    if KIND_NAMES.index(building.kind_with(players)) >= NO_ACTION:
        return ""
    visits = [ability for ability in building.abilities_with(players) if ability.when == "visit"]
    return json.dumps([part.model_dump(mode="json") for part in (building.action, *visits)], sort_keys=True)


def _name_of(rulebook: LeHavreRulebook, building: Building) -> str:
    """Twins are told apart by their printed numbers."""
    if sum(other.name == building.name for other in rulebook.buildings.values()) == 1:
        return building.name
    return f"{building.name} {'B' if building.group == 'start' else ''}{building.number}"


def _building_text(rulebook: LeHavreRulebook, building: Building, players: int) -> str:
    text = action_text(rulebook, building, players)
    if fee := fee_text(building):
        text += f" Entry: {fee}."
    return f"{text} Built from {goods_text(building.build)}." if building.build else text
