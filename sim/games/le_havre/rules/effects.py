"""The buildings' actions: one function per kind, each saying whether the move was legal."""

from sim.games.le_havre.cards.effects import (
    ABILITIES,
    BARTER,
    BUILD,
    CANCEL_LOANS,
    CHOOSE,
    CONVERT,
    EMPTY_OFFERS,
    EXHIBIT,
    GAIN,
    RATE_UNIT,
    SELL_ANY,
    SHIP_GOODS,
    TRADE,
    TWO_OFFERS,
    VISITORS,
    WHARF,
)
from sim.games.le_havre.cards.goods import FISH, FRANC, ITEMS, OFFERS, SMOKED_FISH
from sim.games.le_havre.cards.triggers import SHIPS, TAKES_OFFER
from sim.games.le_havre.rules.construction import build_building, use_wharf
from sim.games.le_havre.rules.counting import visitors_of
from sim.games.le_havre.rules.events import announce_amount, announce_tokens
from sim.games.le_havre.rules.hidden_cards import may_order_specials
from sim.games.le_havre.rules.payments import count_of, hand_over, pay_due, pay_energy, pay_food, total_of
from sim.games.le_havre.rules.resolving import can_use_abilities
from sim.games.le_havre.rules.state import (
    BUILDING_AGAIN,
    CRAFTSMAN,
    FISHING,
    HAMMER,
    ORDERING_SPECIALS,
    SHIP_TYPES,
    Game,
    Move,
    Rules,
)
from sim.native.kernel import count_bits, has_bit, inlined, kernel, lowest_bit
from sim.native.records import Ints


@kernel
def carry_out(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    kind = rules.kind[move.card]
    if kind == GAIN:
        return _gain(game, rules, seat, move)
    if kind in (CONVERT, TRADE):
        return _exchange(game, rules, seat, move)
    if kind == BUILD:
        return _build(game, rules, seat, move)
    if kind == WHARF:
        return use_wharf(game, rules, seat, move)
    if kind == SHIP_GOODS:
        return _ship_goods(game, rules, seat, move)
    if kind == CHOOSE:
        return _choose(game, rules, seat, move)
    if kind == BARTER:
        return _barter(game, rules, seat, move)
    if kind == SELL_ANY:
        return _sell_any(game, rules, seat, move)
    if kind == EMPTY_OFFERS:
        return _empty_offers(game, rules, seat, move.card)
    if kind == TWO_OFFERS:
        return _two_offers(game, rules, seat, move)
    if kind == CANCEL_LOANS:
        return _cancel_loans(game, rules, seat, move.card)
    if kind == VISITORS:
        return _earn(game, seat, rules.francs[move.card] * visitors_of(game, rules, seat))
    if kind == EXHIBIT:
        return _earn(game, seat, exhibit_francs(rules, move.card, game.goods[seat]))
    game.must_act = 1
    return kind == ABILITIES and can_use_abilities(game, rules, seat, move.card)


@kernel
def _earn(game: Game, seat: int, francs: int) -> bool:
    game.goods[seat, FRANC] += francs
    return francs > 0


@kernel
def take_offer(game: Game, seat: int, offer: int) -> bool:
    taken = game.offers[offer]
    game.goods[seat, offer] += taken
    game.offers[offer] = 0
    announce_amount(game, TAKES_OFFER, seat, offer, taken)
    return taken > 0


@kernel
def _build(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    game.builds_left = rules.count[move.card, 0] - 1
    game.firm = move.card
    if game.builds_left > 0:
        game.phase = BUILDING_AGAIN
    return build_building(game, rules, seat, move, rules.wood_saved[move.card])


@inlined
def gain_of(game: Game, rules: Rules, seat: int, card: int, item: int) -> int:
    """What a gain brings of one item, before any extra."""
    hammers = game.symbols[seat, HAMMER]
    gained = rules.get_once[card, item] + hammers * rules.per_hammer[card, item]
    gained += min(hammers, 1) * rules.with_hammer[card, item]
    return gained + game.symbols[seat, FISHING] * rules.per_fishing[card, item]


@kernel
def holds_what_is_needed(rules: Rules, card: int, held: Ints) -> bool:
    items = rules.give_items[card, 0]
    while items:
        if held[lowest_bit(items)] < rules.give[card, 0, lowest_bit(items)]:
            return False
        items &= items - 1
    return True


@kernel
def _gain(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    card, extras = move.card, move.times[0]
    if not (0 <= extras <= 1 and holds_what_is_needed(rules, card, game.goods[seat])):
        return False
    if not pay_energy(game, rules, seat, move, extras * rules.energy_once[card]):
        return False
    total = 0
    items = rules.get_items[card, 0]
    while items:
        item = lowest_bit(items)
        items &= items - 1
        gained = gain_of(game, rules, seat, card, item) + extras * rules.extra[card, item]
        game.goods[seat, item] += gained
        total += gained
    return total > 0


@inlined
def exchange_energy(rules: Rules, card: int, times: int) -> int:
    return rules.energy_once[card] + (int(times) * int(rules.energy_each[card]) + RATE_UNIT - 1) // RATE_UNIT


@inlined
def exchange_yield(rules: Rules, card: int, first: int, second: int, item: int) -> int:
    rate = int(first) * int(rules.get[card, 0, item]) + int(second) * int(rules.get[card, 1, item])
    return rate // RATE_UNIT + rules.get_once[card, item]


@kernel
def _exchange(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    card, first, second = move.card, move.times[0], move.times[1]
    most_second = rules.limit[card, 1] if rules.kind[card] == TRADE else 0
    if not (0 <= first <= rules.limit[card, 0] and 0 <= second <= most_second and first + second > 0):
        return False
    for item in range(ITEMS):
        game.due[item] = first * rules.give[card, 0, item] + second * rules.give[card, 1, item]
    food = first * rules.food_each[card, 0] + second * rules.food_each[card, 1]
    if not (
        pay_due(game, seat, move.give, rules.substitutes[card] != 0)
        and pay_food(game, rules, seat, move.food, food)
        and pay_energy(game, rules, seat, move, exchange_energy(rules, card, first))
    ):
        return False
    items = rules.get_items[card, 0] | rules.get_items[card, 1]
    while items:
        item = lowest_bit(items)
        items &= items - 1
        game.goods[seat, item] += exchange_yield(rules, card, first, second, item)
    return True


@kernel
def kinds_to_choose(game: Game, rules: Rules, seat: int, card: int) -> int:
    earned = rules.count[card, 0] + rules.per_symbol[card, CRAFTSMAN] * game.symbols[seat, CRAFTSMAN]
    return min(earned, rules.limit[card, 0], count_bits(rules.choices[card, 0]))


@kernel
def _take_chosen(game: Game, seat: int, chosen: int, choices: int, count: int) -> bool:
    if chosen & ~choices or count_bits(chosen) != count:
        return False
    while chosen:
        game.goods[seat, lowest_bit(chosen)] += 1
        chosen &= chosen - 1
    return True


@kernel
def _choose(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    count = kinds_to_choose(game, rules, seat, move.card)
    if rules.orders_specials[move.card] and may_order_specials(game, rules):
        game.phase = ORDERING_SPECIALS
    return count > 0 and _take_chosen(game, seat, move.chosen[0], rules.choices[move.card, 0], count)


@kernel
def _barter(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    due = 0
    for swap in range(2):
        due += rules.count[move.card, swap] if move.chosen[swap] else 0
    if due == 0 or move.give[FRANC] or count_of(move.give) != due or not hand_over(game, seat, move.give):
        return False
    for swap in range(2):
        chosen = move.chosen[swap]
        if chosen and not _take_chosen(game, seat, chosen, rules.choices[move.card, swap], 1):
            return False
    return True


@kernel
def sale_francs(rules: Rules, card: int, goods: Ints) -> int:
    standard = upgraded = 0
    for good in range(FISH, SMOKED_FISH):
        standard += goods[good]
    for good in range(SMOKED_FISH, ITEMS):
        upgraded += goods[good]
    return upgraded * rules.francs[card] + standard // rules.count[card, 0]


@kernel
def _sell_any(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    if move.give[FRANC] or not hand_over(game, seat, move.give):
        return False
    return _earn(game, seat, sale_francs(rules, move.card, move.give))


@kernel
def _ship_goods(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    sent = room = 0
    for ship_type in range(SHIP_TYPES):
        ships = move.ships[ship_type]
        if not 0 <= ships <= game.ships[seat, ship_type] or (ships and not rules.ship_capacity[ship_type]):
            return False
        sent += ships
        room += ships * rules.ship_capacity[ship_type]
    if move.give[FRANC] or not 0 < count_of(move.give) <= room or not hand_over(game, seat, move.give):
        return False
    francs = total_of(move.give, rules.shipping)
    game.goods[seat, FRANC] += francs
    game.shipped[seat] += francs
    game.ships_sent = sent
    announce_tokens(game, SHIPS, seat, move.give)
    return pay_energy(game, rules, seat, move, exchange_energy(rules, move.card, sent))


@kernel
def _empty_offers(game: Game, rules: Rules, seat: int, card: int) -> bool:
    empty = 0
    for offer in range(OFFERS):
        if game.offers[offer] == 0:
            game.goods[seat, offer] += rules.count[card, 0]
            empty += 1
    return empty > 0


@kernel
def _two_offers(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    game.goods[seat, FRANC] -= rules.francs[move.card]
    if game.goods[seat, FRANC] < 0 or not FISH <= move.target < OFFERS - 1:
        return False
    return take_offer(game, seat, move.target) and take_offer(game, seat, move.target + 1)


@kernel
def loans_to_cancel(rules: Rules, card: int, loans: int) -> int:
    return min(loans, max(1, loans - 1), rules.count[card, 0])


@kernel
def _cancel_loans(game: Game, rules: Rules, seat: int, card: int) -> bool:
    cancelled = loans_to_cancel(rules, card, game.loans[seat])
    if game.loans[seat] == 2:
        game.goods[seat, FRANC] += rules.francs[card]
    game.loans[seat] -= cancelled
    game.loans_cancelled[seat] += cancelled
    return cancelled > 0


@kernel
def exhibit_francs(rules: Rules, card: int, held: Ints) -> int:
    shown = 0
    for item in range(ITEMS):
        if has_bit(rules.choices[card, 0], item):
            shown += held[item]
    return shown // rules.count[card, 0]
