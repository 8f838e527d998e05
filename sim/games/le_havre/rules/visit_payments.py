"""A visit filled in with the least that it takes, so that it is legal whenever any such visit is.

A *way* is a card to build, the first of two offers, or which of two exchanges to make.
"""

from sim.contract import NO_CARD
from sim.games.le_havre.cards.effects import (
    ABILITIES,
    BARTER,
    BUILD,
    CANCEL_LOANS,
    CHOOSE,
    CONVERT,
    EMPTY_OFFERS,
    EVICT,
    EXHIBIT,
    GAIN,
    SAVE_ENERGY,
    SELL_ANY,
    SHIP_GOODS,
    TRADE,
    TWO_OFFERS,
    VISITORS,
    WHARF,
    YACHT,
)
from sim.games.le_havre.cards.goods import FISH, FOODS, FRANC, ITEMS, OFFERS, SMOKED_FISH
from sim.games.le_havre.rules.changed_costs import change_energy, enters_free
from sim.games.le_havre.rules.construction import building_cost, may_build, ship_cost
from sim.games.le_havre.rules.counting import visitors_of
from sim.games.le_havre.rules.effects import (
    exchange_energy,
    gain_of,
    holds_what_is_needed,
    kinds_to_choose,
)
from sim.games.le_havre.rules.ownership import is_on_top, may_own
from sim.games.le_havre.rules.payments import lasting_total
from sim.games.le_havre.rules.purse import cheapest_ship, set_aside_cost, set_aside_smallest
from sim.games.le_havre.rules.resolving import can_use_abilities
from sim.games.le_havre.rules.state import (
    SHIP_TYPES,
    TAKE,
    TOWN,
    USE,
    Game,
    Move,
    Rules,
    begin_move,
)
from sim.games.le_havre.rules.visits import is_open, may_use
from sim.native.kernel import bit, has_bit, lowest_bit, rare
from sim.native.records import Ints

ALL_GOODS = (1 << ITEMS) - 2
STANDARD_GOODS = (1 << SMOKED_FISH) - 2


@rare
def fill_in_visit(game: Game, rules: Rules, seat: int, move: Move, way: int, times: int) -> bool:
    """Sets aside what the action needs for so many times, then the fees. `game.purse` holds what is left."""
    if rules.kind[move.card] == ABILITIES:
        return fill_in_fees(game, rules, seat, move)
    for item in range(ITEMS):
        game.purse[item] = game.goods[seat, item]
    if move.via != NO_CARD:
        game.purse[FRANC] -= rules.francs[move.via]
    if not _set_aside_action(game, rules, seat, move, way, times) or game.purse[FRANC] < 0:
        return False
    return _set_aside_fees(game, rules, seat, move)


@rare
def fill_in_fees(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    """For a card whose abilities are its action: tries every choice of foods to keep out of the fees."""
    is_free = move.via == NO_CARD and (
        enters_free(game, rules, seat, move.card) or rules.fee_food[move.card] == 0
    )
    for kept in range(1 if is_free else 1 << len(FOODS)):
        for item in range(ITEMS):
            game.purse[item] = game.goods[seat, item]
            move.fee[item] = move.via_fee[item] = 0
        game.purse[FRANC] -= rules.francs[move.via] if move.via != NO_CARD else 0
        if game.purse[FRANC] < 0:
            return False
        for index in range(len(FOODS)):
            game.purse[FOODS[index]] *= 1 - (kept >> index & 1)
        if _set_aside_fees(game, rules, seat, move) and leaves_something_to_do(game, rules, seat, move):
            return True
    return False


@rare
def leaves_something_to_do(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    """Enters the building for a moment, to look at its abilities once the fees are paid."""
    disc = game.disc[seat]
    _pass_fees(game, rules, seat, move, 1)
    game.disc[seat] = move.card
    can_act = can_use_abilities(game, rules, seat, move.card)
    game.disc[seat] = disc
    _pass_fees(game, rules, seat, move, -1)
    return can_act


@rare
def _pass_fees(game: Game, rules: Rules, seat: int, move: Move, sign: int) -> None:
    _pass_fee(game, seat, move.card, move.fee, sign)
    if move.via != NO_CARD:
        _pass_fee(game, seat, move.via, move.via_fee, sign)
        game.goods[seat, FRANC] -= sign * rules.francs[move.via]
        game.goods[move.evicted, FRANC] += sign * rules.francs[move.via]
        game.disc[move.evicted] = NO_CARD if sign > 0 else move.card


@rare
def _pass_fee(game: Game, seat: int, card: int, fee: Ints, sign: int) -> None:
    for item in range(ITEMS):
        game.goods[seat, item] -= sign * fee[item]
        if game.place[card] >= 0:
            game.goods[game.place[card], item] += sign * fee[item]


@rare
def _set_aside_fees(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    if move.via != NO_CARD and not _set_aside_fee(game, rules, seat, move.via, move.via_fee):
        return False
    return _set_aside_fee(game, rules, seat, move.card, move.fee)


@rare
def _set_aside_fee(game: Game, rules: Rules, seat: int, card: int, fee: Ints) -> bool:
    food, francs = rules.fee_food[card], rules.fee_francs[card]
    if enters_free(game, rules, seat, card):
        return True
    if 0 < francs <= game.purse[FRANC] and (food == 0 or francs <= food):
        game.purse[FRANC] -= francs
        fee[FRANC] = francs
        return True
    return (food > 0 or francs == 0) and set_aside_smallest(game.purse, rules.food, food, fee)


@rare
def _set_aside_energy(game: Game, rules: Rules, seat: int, move: Move, energy: int) -> bool:
    energy = change_energy(game, rules, seat, move.card, move.target, energy)
    due = energy - lasting_total(game, rules, seat, SAVE_ENERGY)
    return set_aside_smallest(game.purse, game.fuel_worth, due, move.fuel)


@rare
def _set_aside_goods(game: Game, rules: Rules, goods: int, count: int, tokens: Ints) -> bool:
    """Some goods out of a mask, those least useful for a fee first."""
    for _ in range(count):
        best = NO_CARD
        for good in range(ITEMS):
            is_held = has_bit(goods, good) and game.purse[good] > 0
            if is_held and (best == NO_CARD or rules.food[good] < rules.food[best]):
                best = good
        if best == NO_CARD:
            return False
        game.purse[best] -= 1
        tokens[best] += 1
    return True


@rare
def _set_aside_action(game: Game, rules: Rules, seat: int, move: Move, way: int, times: int) -> bool:
    card = move.card
    kind = rules.kind[card]
    if kind in (BUILD, WHARF):
        return set_aside_construction(game, rules, seat, move, way)
    if kind == TRADE or (kind == CONVERT and way == 0):
        move.times[way] = times
        for item in range(ITEMS):
            game.due[item] = times * rules.give[card, way, item]
        return (
            times <= rules.limit[card, way]
            and set_aside_cost(game.purse, game.due, rules.substitutes[card] != 0, move.give)
            and set_aside_smallest(game.purse, rules.food, times * rules.food_each[card, way], move.food)
            and _set_aside_energy(game, rules, seat, move, exchange_energy(rules, card, move.times[0]))
        )
    if kind == GAIN:
        return _set_aside_gain(game, rules, seat, move, way)
    if kind == SHIP_GOODS:
        return _set_aside_shipment(game, rules, seat, move, times)
    if kind == BARTER:
        move.chosen[way] = bit(lowest_bit(rules.choices[card, way]))
        return _set_aside_goods(game, rules, ALL_GOODS, rules.count[card, way], move.give)
    if kind == SELL_ANY and way == 0:
        return _set_aside_goods(game, rules, STANDARD_GOODS, times * rules.count[card, 0], move.give)
    if kind == SELL_ANY:
        return rules.francs[card] > 0 and _set_aside_goods(
            game, rules, ALL_GOODS - STANDARD_GOODS, times, move.give
        )
    if kind == EXHIBIT:
        return _set_aside_goods(game, rules, rules.choices[card, 0], rules.count[card, 0], game.due)
    if kind == CHOOSE:
        for _ in range(kinds_to_choose(game, rules, seat, card)):
            move.chosen[0] |= bit(lowest_bit(rules.choices[card, 0] & ~move.chosen[0]))
        return move.chosen[0] != 0
    if kind == CANCEL_LOANS:
        return game.loans[seat] > 0
    if kind == TWO_OFFERS:
        move.target = way
        game.purse[FRANC] -= rules.francs[card]
        return way >= FISH and game.offers[way] > 0 and game.offers[way + 1] > 0
    if kind == EMPTY_OFFERS:
        empty = 0
        for offer in range(OFFERS):
            empty += game.offers[offer] == 0
        return empty > 0
    return kind == VISITORS and _has_visitors(game, rules, seat, move)


@rare
def _set_aside_shipment(game: Game, rules: Rules, seat: int, move: Move, ships: int) -> bool:
    """One good for each ship."""
    left = ships
    for ship_type in range(SHIP_TYPES):
        move.ships[ship_type] = (
            min(left, game.ships[seat, ship_type]) if rules.ship_capacity[ship_type] else 0
        )
        left -= move.ships[ship_type]
    has_fuel = left == 0 and _set_aside_energy(
        game, rules, seat, move, exchange_energy(rules, move.card, ships)
    )
    return has_fuel and _set_aside_goods(game, rules, ALL_GOODS, ships, move.give)


@rare
def ways_at(rules: Rules, card: int) -> int:
    kind = rules.kind[card]
    if kind in (BUILD, WHARF):
        return rules.cards
    return OFFERS - 1 if kind == TWO_OFFERS else 2 if kind in (GAIN, TRADE, BARTER, SELL_ANY) else 1


@rare
def _is_towns_yacht(game: Game, rules: Rules, card: int) -> bool:
    return card < rules.buildings and game.place[card] == TOWN and rules.kind[card] == YACHT


@rare
def begin_visit(game: Game, rules: Rules, move: Move, card: int, other: int) -> bool:
    """Of an open building, or with an eviction there of the building that `other` stands in."""
    seat = game.seat
    begin_move(move, USE, seat, card)
    if rules.kind[card] != EVICT:
        return other == 0
    move.card, move.via, move.evicted = game.disc[other], card, other
    return other != seat and move.card != NO_CARD and may_use(game, seat, move.card)


@rare
def find_main_action(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    """Writes the first one to `move`. A player may pass only if there is none. Only scratch fields change."""
    for offer in range(0 if game.must_visit else OFFERS):
        if game.offers[offer] > 0:
            begin_move(move, TAKE, seat, offer)
            return True
    for card in range(rules.buildings):
        for other in range(rules.players if is_open(game, rules, seat, card) else 0):
            is_possible = begin_visit(game, rules, move, card, other)
            for way in range(ways_at(rules, move.card) if is_possible else 0):
                begin_visit(game, rules, move, card, other)
                if fill_in_visit(game, rules, seat, move, way, 1):
                    return True
    return False


@rare
def _has_visitors(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    leaves = move.via != NO_CARD and game.place[move.card] == seat
    return visitors_of(game, rules, seat) > leaves


@rare
def _set_aside_gain(game: Game, rules: Rules, seat: int, move: Move, extras: int) -> bool:
    card, total = move.card, 0
    if not holds_what_is_needed(rules, card, game.purse):
        return False
    for item in range(ITEMS):
        game.purse[item] -= rules.give[card, 0, item]
        total += gain_of(game, rules, seat, card, item) + extras * rules.extra[card, item]
    move.times[0] = extras
    return total > 0 and _set_aside_energy(game, rules, seat, move, extras * rules.energy_once[card])


@rare
def set_aside_construction(game: Game, rules: Rules, seat: int, move: Move, target: int) -> bool:
    move.target = target
    is_wharf, energy = rules.kind[move.card] == WHARF, 0
    if is_wharf and target < rules.buildings:
        move.given_ship = cheapest_ship(game, rules, seat, rules.swapped_ship[target])
        if not (_is_towns_yacht(game, rules, target) and move.given_ship != NO_CARD):
            return False
        ship_cost(game, rules, seat, move.card, target, game.due)
        return may_own(game, seat, target) and set_aside_cost(game.purse, game.due, True, move.give)
    if not (is_on_top(game, rules, target) and may_own(game, seat, target)):
        return False
    if is_wharf:
        ship_cost(game, rules, seat, move.card, target, game.due)
        energy = rules.ship_energy[rules.ship_type[target]]
    elif target < rules.buildings and may_build(game, rules, seat, target, rules.wood_saved[move.card]):
        building_cost(game, rules, seat, target, rules.wood_saved[move.card], game.due)
    else:
        return False
    has_materials = set_aside_cost(game.purse, game.due, True, move.give)
    return has_materials and _set_aside_energy(game, rules, seat, move, energy)
