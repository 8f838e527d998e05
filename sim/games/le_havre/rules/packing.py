"""From the rulebook to the kernels' record."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

import numpy as np

from sim.errors import InputError
from sim.games.le_havre.cards import effects
from sim.games.le_havre.cards.effects import KIND_NAMES, RATE_UNIT
from sim.games.le_havre.cards.goods import ITEM_NAMES, OFFERS
from sim.games.le_havre.cards.in_play import buildings_in_play, round_position, ship_start, ships_in_play
from sim.games.le_havre.cards.rulebook import (
    SHIP_TYPE_NAMES,
    Building,
    LeHavreRulebook,
    RoundCard,
    TownBuilds,
)
from sim.games.le_havre.rules.ability_packing import pack_abilities
from sim.games.le_havre.rules.state import (
    CRAFTSMAN,
    FISHING,
    HAMMER,
    NO_LIMIT,
    NOT_FOR_SALE,
    PROPOSED,
    ROUND_STACK,
    SHIP,
    SHIP_PILE,
    SYMBOL_NAMES,
    TOWN,
    UNSEEN,
    Rules,
)
from sim.native.records import Ints, Records, new_records, opened
from sim.native.streams import card_tag

_SHIP_PLACES = {"none": ROUND_STACK, "seat_1": 0, "seat_2": 1, "pile": SHIP_PILE}


def _ship_place(rulebook: LeHavreRulebook, card: RoundCard, players: int) -> int:
    place = _SHIP_PLACES[ship_start(rulebook, card, players)]
    return place if place < players else SHIP_PILE


def pack_rules(rulebook: LeHavreRulebook, players: int) -> Records[Rules]:
    packed = new_records(Rules, 1)
    rules = opened(packed[0])
    rules.players = players
    _pack_components(rules, rulebook)
    buildings = buildings_in_play(rulebook, players)
    first = [list(buildings).index(card) for card in rulebook.options.first_specials if card in buildings]
    rules.first_specials, rules.first_special[: len(first)] = len(first), first
    for card_id, building in buildings.items():
        _pack_building(rules, rules.cards, building)
        starts_built = rulebook.is_short and players in building.in_town_short
        place = {"start": TOWN, "standard": PROPOSED, "special": UNSEEN}[building.group]
        _add_card(rules, card_id, TOWN if starts_built and place == PROPOSED else place)
    rules.buildings = rules.cards
    for card_id, card in ships_in_play(rulebook, players).items():
        _pack_round_card(rules, rulebook, card)
        _add_card(rules, card_id, _ship_place(rulebook, card, players))
    pack_abilities(rules, buildings, [*buildings, *ships_in_play(rulebook, players)])
    if rules.rounds == 0:
        raise InputError(f"rounds: no round card is used with {players} players.")
    return packed


def _add_card(rules: Rules, card_id: str, place: int) -> None:
    rules.tag[rules.cards] = card_tag(card_id)
    rules.start_place[rules.cards] = place
    rules.cards += 1


def item_counts(amounts: Mapping[Any, float], unit: int = 1) -> Ints:
    return np.array([round(amounts.get(name, 0) * unit) for name in ITEM_NAMES], dtype=np.int32)


def item_mask(names: Iterable[Any]) -> int:
    return sum(1 << ITEM_NAMES.index(name) for name in set(names))


def _pack_components(rules: Rules, rulebook: LeHavreRulebook) -> None:
    setup, loan = rulebook.chosen_setup, rulebook.loan
    rules.special_buildings = setup.special_buildings
    for seat, extra in enumerate(rulebook.seats.at_table(rules.players)):
        rules.start_goods[seat] = item_counts(setup.player) + item_counts(extra.goods)
    rules.start_offers[:] = item_counts(setup.offers)[:OFFERS]
    rules.loan_receive, rules.loan_repay, rules.loan_penalty = loan.receive, loan.repay, loan.end_penalty
    rules.interest, rules.interest_per_loan = loan.interest, loan.interest_per_loan
    is_plain = loan.heavy_interest is None or rules.players == 1
    rules.heavy_interest = loan.interest if is_plain else loan.heavy_interest or 0
    rules.food[:] = item_counts(dict(rulebook.food, franc=1))
    rules.energy[:] = item_counts(dict(rulebook.energy))
    rules.shipping[:] = item_counts(dict(rulebook.shipping))
    for index, (tile_id, tile) in enumerate(sorted(rulebook.supply_tiles.items())):
        rules.tile_goods[index] = item_counts(tile.goods)[:OFFERS]
        rules.tile_interest[index] = tile.interest
        rules.tile_tag[index] = card_tag(tile_id)
    for index, name in enumerate(SHIP_TYPE_NAMES):
        ship = rulebook.ships[name]
        rules.ship_energy[index], rules.ship_capacity[index] = ship.energy, ship.capacity
        rules.ship_food[index] = ship.food[rules.players - 1]


def _pack_face(rules: Rules, card: int, value: int, price: int | None, cost: Mapping[Any, int]) -> None:
    rules.value[card] = value
    rules.price[card] = NOT_FOR_SALE if price is None else price
    rules.cost[card], rules.cost_items[card] = item_counts(cost), item_mask(cost)


def _pack_round_card(rules: Rules, rulebook: LeHavreRulebook, card: RoundCard) -> None:
    index, ship = rules.cards, rulebook.ships[card.ship]
    _pack_face(rules, index, card.ship_value, ship.price, ship.build)
    rules.ship_type[index] = SHIP_TYPE_NAMES.index(card.ship)
    rules.symbols[index, SHIP] = 1
    if round_position(rulebook, card, rules.players):
        rules.rounds += 1
        rules.round_food[rules.rounds] = card.food[rules.players - 1]
        rules.round_town[rules.rounds] = get_args(TownBuilds).index(card.town[rules.players - 1])
        rules.round_harvest[rules.rounds] = card.harvest
        rules.round_ship[rules.rounds] = index


def _pack_building(rules: Rules, card: int, building: Building) -> None:
    _pack_face(rules, card, building.value, building.price, building.build)
    rules.number[card] = building.number
    rules.fee_food[card] = building.entry.get("food", 0)
    rules.fee_francs[card] = building.entry.get("franc", 0)
    if building.type != "none":
        rules.symbols[card, SYMBOL_NAMES.index(building.type)] = 1
    rules.symbols[card, HAMMER], rules.symbols[card, FISHING] = building.hammers, building.fishing
    rules.kind[card] = KIND_NAMES.index(building.kind_with(rules.players))
    rules.unsellable[card], rules.tops_a_pile[card] = not building.sellable, building.tops_a_pile
    _pack_action(rules, card, building.action)


def _pack_action(rules: Rules, card: int, action: effects.Action) -> None:
    numbers: dict[str, Any] = dict(action)
    if isinstance(action, effects.Gain):
        numbers |= {
            "get": {},
            "get_once": action.get,
            "give": action.needs,
            "energy_once": action.extra_energy,
        }
    if isinstance(action, effects.Choose):
        numbers["limit"] = action.solo_limit if rules.players == 1 else None

    for exchange, prefix in enumerate(("", "second_")):
        give, get = numbers.get(f"{prefix}give", {}), numbers.get(f"{prefix}get", {})
        rules.give[card, exchange], rules.give_items[card, exchange] = item_counts(give), item_mask(give)
        rules.get[card, exchange], rules.get_items[card, exchange] = (
            item_counts(get, RATE_UNIT),
            item_mask(get),
        )
        rules.count[card, exchange] = numbers.get(f"{prefix}count", 0)
        rules.limit[card, exchange] = numbers.get(f"{prefix}limit") or NO_LIMIT
        rules.food_each[card, exchange] = numbers.get(f"{prefix}food_each", 0)
        rules.choices[card, exchange] = item_mask(numbers.get(f"{prefix}choices", ()))
    for name in ("get_once", "per_hammer", "per_fishing", "with_hammer", "extra"):
        getattr(rules, name)[card] = item_counts(numbers.get(name, {}))
        rules.get_items[card, 0] |= item_mask(numbers.get(name, {}))
    for name in ("francs", "energy_once", "wood_saved", "bricks", "orders_specials", "modernises"):
        getattr(rules, name)[card] = numbers.get(name, 0)
    for name in ("energy_each", "per_good"):
        getattr(rules, name)[card] = round(numbers.get(name, 0) * RATE_UNIT)
    for symbol in range(CRAFTSMAN, SHIP + 1):
        rules.per_symbol[card, symbol] = numbers.get(f"per_{SYMBOL_NAMES[symbol]}", 0)
    rules.swapped_ship[card] = SHIP_TYPE_NAMES.index(numbers.get("ship", "iron"))
    rules.substitutes[card] = numbers.get("substitutes", True)
