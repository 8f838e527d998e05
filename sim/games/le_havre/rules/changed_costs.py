"""Costs that abilities change. `game.saving` has a bit for each event that a standing card may change."""

from sim.contract import NO_CARD
from sim.games.le_havre.cards.abilities import ENERGY
from sim.games.le_havre.cards.effects import SHIP_GOODS, WHARF
from sim.games.le_havre.cards.goods import FRANC, ITEMS
from sim.games.le_havre.cards.triggers import BUILDS_SHIP, BUYS, SHIPS, VISITS
from sim.games.le_havre.rules.ability_state import GET_COUNT
from sim.games.le_havre.rules.counting import count_for, meets_conditions
from sim.games.le_havre.rules.events import is_set_off
from sim.games.le_havre.rules.state import NOT_FOR_SALE, TOWN, Game, Rules
from sim.native.kernel import has_bit, inlined, rare
from sim.native.records import Ints

MOST_CHANGE = 100_000


@rare
def _applies(game: Game, rules: Rules, ability: int, event: int, seat: int, card: int) -> bool:
    if rules.ability_event[ability] != event:
        return False
    place = game.place[card] if card != NO_CARD else TOWN
    return is_set_off(game, rules, ability, seat, card, place) and meets_conditions(
        game, rules, ability, seat
    )


@rare
def saved_on(game: Game, rules: Rules, event: int, seat: int, card: int, cost: int) -> int:
    saved = 0
    for ability in range(rules.abilities if has_bit(game.saving, event) else 0):
        if rules.ability_save[ability, cost] and _applies(game, rules, ability, event, seat, card):
            saved += int(rules.ability_save[ability, cost]) * count_for(game, rules, ability, GET_COUNT, seat)
    return max(-MOST_CHANGE, saved)


@rare
def change_materials(game: Game, rules: Rules, event: int, seat: int, card: int, due: Ints) -> None:
    for item in range(ITEMS):
        due[item] = max(0, due[item] - saved_on(game, rules, event, seat, card, item))


@rare
def change_energy(game: Game, rules: Rules, seat: int, building: int, ship: int, energy: int) -> int:
    """The energy that a visit takes instead. Writes what each good burns for there to `game.fuel_worth`."""
    for item in range(ITEMS):
        game.fuel_worth[item] = rules.energy[item]
    if energy == 0:
        return 0
    energy -= _change_fuel(game, rules, VISITS, seat, building)
    if rules.kind[building] == SHIP_GOODS:
        energy -= _change_fuel(game, rules, SHIPS, seat, NO_CARD)
    elif rules.kind[building] == WHARF:
        energy -= _change_fuel(game, rules, BUILDS_SHIP, seat, ship)
    return energy


@rare
def _change_fuel(game: Game, rules: Rules, event: int, seat: int, card: int) -> int:
    for ability in range(rules.abilities if has_bit(game.saving, event) else 0):
        for item in range(ITEMS if _applies(game, rules, ability, event, seat, card) else 0):
            game.fuel_worth[item] = max(game.fuel_worth[item], rules.ability_burn[ability, item])
    return saved_on(game, rules, event, seat, card, ENERGY)


@rare
def is_fee_waived(game: Game, rules: Rules, seat: int, card: int) -> bool:
    for ability in range(rules.abilities):
        if rules.free_entry[ability] and _applies(game, rules, ability, VISITS, seat, card):
            return True
    return False


@inlined
def enters_free(game: Game, rules: Rules, seat: int, card: int) -> bool:
    return game.place[card] == seat or (
        has_bit(game.saving, VISITS) and is_fee_waived(game, rules, seat, card)
    )


@inlined
def price_for(game: Game, rules: Rules, seat: int, card: int) -> int:
    if has_bit(game.saving, BUYS) and rules.price[card] != NOT_FOR_SALE:
        return max(0, int(rules.price[card]) - saved_on(game, rules, BUYS, seat, card, FRANC))
    return int(rules.price[card])
