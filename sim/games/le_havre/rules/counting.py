"""Counting what an ability's amounts and conditions depend on."""

from sim.games.le_havre.cards.counts import (
    BUILDING,
    EMPTY_OFFER,
    ENERGY_HELD,
    FIRST_OFFER,
    FIRST_SHIP_TYPE,
    FIRST_SYMBOL,
    FOOD_HELD,
    KIND_OF_GOOD,
    LOAN_HELD,
    OF_TABLE,
    OF_TOWN,
    OTHER_PLAYER,
    PLACE_ON_A_SHIP,
    PLAYER,
    RIVAL,
    ROUND,
    ROUND_LEFT,
    SHIP_SENT,
    STANDARD_GOOD,
    TOKEN_INVOLVED,
    TYPE_OF_BUILDING,
    UPGRADED_GOOD,
    VISITOR,
)
from sim.games.le_havre.cards.goods import FISH, ITEMS, OFFERS, SMOKED_FISH
from sim.games.le_havre.rules.state import SHIP, SHIP_TYPES, Game, Rules
from sim.native.kernel import count_bits, kernel, lowest_bit, rare


@kernel
def visitors_of(game: Game, rules: Rules, seat: int) -> int:
    visitors = 0
    for other in range(rules.players):
        if other != seat and game.disc[other] >= 0 and game.place[game.disc[other]] == seat:
            visitors += 1
    return visitors


@rare
def share_in(rules: Rules, thing: int, item: int) -> int:
    """What one token adds to a count of goods, food or energy."""
    if thing < ITEMS:
        return int(item == thing)
    if thing in (FOOD_HELD, ENERGY_HELD):
        return int(rules.food[item] if thing == FOOD_HELD else rules.energy[item])
    first = SMOKED_FISH if thing == UPGRADED_GOOD else FISH
    return int(first <= item < (SMOKED_FISH if thing == STANDARD_GOOD else ITEMS))


@rare
def _held_by(game: Game, rules: Rules, seat: int, thing: int) -> int:
    total = 0
    if thing < VISITOR:
        for item in range(ITEMS):
            held = int(game.goods[seat, item])
            total += share_in(rules, thing, item) * (min(1, held) if thing == KIND_OF_GOOD else held)
    elif thing == VISITOR:
        total = visitors_of(game, rules, seat)
    elif thing < BUILDING:
        total = game.symbols[seat, thing - FIRST_SYMBOL]
    elif thing == BUILDING:
        total = count_bits(game.owned[seat])
    elif thing == TYPE_OF_BUILDING:
        for symbol in range(SHIP):
            total += min(1, game.symbols[seat, symbol])
    elif thing == PLACE_ON_A_SHIP:
        for ship_type in range(SHIP_TYPES):
            total += game.ships[seat, ship_type] * rules.ship_capacity[ship_type]
    else:
        total = game.loans[seat] if thing == LOAN_HELD else game.ships[seat, thing - FIRST_SHIP_TYPE]
    return int(total)


@rare
def _on_the_table(game: Game, rules: Rules, thing: int) -> int:
    if thing in (PLAYER, OTHER_PLAYER):
        return int(rules.players) - int(thing == OTHER_PLAYER)
    if thing in (ROUND, ROUND_LEFT):
        return int(game.round_number if thing == ROUND else rules.rounds - game.round_number)
    if thing in (TOKEN_INVOLVED, SHIP_SENT):
        return int(game.involved if thing == TOKEN_INVOLVED else game.ships_sent)
    if thing >= FIRST_OFFER:
        return int(game.offers[thing - FIRST_OFFER])
    total = 0
    for offer in range(OFFERS):
        total += int(game.offers[offer] == 0) if thing == EMPTY_OFFER else int(game.offers[offer])
    return total


@rare
def count_term(game: Game, rules: Rules, seat: int, term: int) -> int:
    if term < RIVAL:
        return _held_by(game, rules, seat, term)
    if term >= OF_TABLE:
        return _on_the_table(game, rules, term - OF_TABLE)
    total = 0
    if term < OF_TOWN:
        for other in range(rules.players):
            total += _held_by(game, rules, other, term - RIVAL) if other != seat else 0
        return total
    slots, thing = game.town, term - OF_TOWN
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        total += 1 if thing == BUILDING else int(rules.symbols[card, thing - FIRST_SYMBOL])
    return total


@rare
def count_for(game: Game, rules: Rules, ability: int, which: int, seat: int) -> int:
    """One of the ability's counted numbers, as things stand for this seat."""
    counted = 1
    for place in range(rules.count_terms[ability, which]):
        things = count_term(game, rules, seat, rules.count_term[ability, which, place])
        if place == 0:
            counted = things
        else:
            counted = min(counted, things) if rules.count_in_sets[ability, which] else counted + things
    number = counted // int(rules.count_every[ability, which]) * int(rules.count_times[ability, which])
    return min(number + int(rules.count_plus[ability, which]), int(rules.count_most[ability, which]))


@rare
def meets_conditions(game: Game, rules: Rules, ability: int, seat: int) -> bool:
    for place in range(rules.conditions[ability]):
        things = count_term(game, rules, seat, rules.condition_term[ability, place])
        if (
            not int(rules.condition_low[ability, place])
            <= things
            <= int(rules.condition_high[ability, place])
        ):
            return False
    return True
