"""Turning an option into a whole move, with every payment picked. The payments come out of `mind.held`."""

from sim.contract import NO_CARD
from sim.games.le_havre.bot.mind import (
    BUY_FIRST,
    EVICT_FIRST,
    IMPOSSIBLE,
    OFFER,
    POSSIBLE,
    SELL_FIRST,
    UNCOVER_FIRST,
    Mind,
)
from sim.games.le_havre.bot.options import eviction_building
from sim.games.le_havre.bot.prices import count_holdings
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weigh_sales import load_cargo
from sim.games.le_havre.bot.weighing import weigh_card
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import (
    ABILITIES,
    BUILD,
    CONVERT,
    GAIN,
    SHIP_GOODS,
    TRADE,
    VISITORS,
    WHARF,
)
from sim.games.le_havre.cards.goods import FOODS, FRANC, FUELS, ITEMS
from sim.games.le_havre.rules.changed_costs import change_energy, enters_free
from sim.games.le_havre.rules.construction import building_cost, ship_cost
from sim.games.le_havre.rules.effects import exchange_energy
from sim.games.le_havre.rules.ownership import is_ship
from sim.games.le_havre.rules.payments import total_of
from sim.games.le_havre.rules.purse import set_aside_cheapest, set_aside_cost, take_back_spare
from sim.games.le_havre.rules.state import BUY, SELL, TAKE, USE, Game, Move, begin_move
from sim.games.le_havre.rules.visit_payments import fill_in_fees, leaves_something_to_do
from sim.native.kernel import inlined, kernel
from sim.native.records import Ints


@inlined
def _set_aside_cheapest(mind: Mind, kinds: tuple[int, ...], worth: Ints, due: int, tokens: Ints) -> bool:
    """Takes the tokens that cost least for the part of them that is used, again and again."""
    held = mind.held
    while due > 0:
        cheapest, lowest = NO_CARD, -IMPOSSIBLE
        for item in kinds:
            is_wanted = held[item] <= mind.wanted[item] + 0.5
            price = (mind.spare[item] + (mind.premium[item] if is_wanted else 0.0)) / min(worth[item], due)
            if held[item] > 0 and price < lowest:
                cheapest, lowest = item, price
        if cheapest == NO_CARD:
            return False
        surplus = held[cheapest] - int(mind.wanted[cheapest] + 0.5)
        count = max(1, min(surplus if surplus > 0 else held[cheapest], int(due / worth[cheapest])))
        held[cheapest] -= count
        tokens[cheapest] += count
        due -= count * worth[cheapest]
    if due < 0:
        for item in kinds:
            due = take_back_spare(held, worth, due, tokens, item)
    return True


@kernel
def set_aside_food(rules: BotRules, mind: Mind, due: int, tokens: Ints) -> bool:
    return _set_aside_cheapest(mind, FOODS, rules.food, due, tokens)


@kernel
def _set_aside_fuel(game: Game, rules: BotRules, mind: Mind, energy: int, move: Move) -> bool:
    if game.saving:
        due = change_energy(game, rules, mind.seat, move.card, move.target, energy) - mind.energy_saved
        return set_aside_cheapest(mind.held, game.fuel_worth, mind.last_price, due, move.fuel)
    return _set_aside_cheapest(mind, FUELS, rules.energy, energy - mind.energy_saved, move.fuel)


@kernel
def _set_aside_fee(game: Game, rules: BotRules, mind: Mind, card: int, fee: Ints) -> bool:
    food, francs = rules.fee_food[card], rules.fee_francs[card]
    if enters_free(game, rules, mind.seat, card) or food + francs == 0:
        return True
    has_francs = 0 < francs <= mind.held[FRANC] and (food == 0 or francs <= food)
    if food and set_aside_food(rules, mind, food, fee):
        cost = 0.0
        for item in FOODS:
            cost += fee[item] * mind.last_price[item]
        if not has_francs or (fee[FRANC] < francs and cost < francs * mind.last_price[FRANC]):
            return True
    for item in FOODS:
        mind.held[item] += fee[item]
        fee[item] = 0
    mind.held[FRANC] -= francs
    fee[FRANC] = francs
    return has_francs


@kernel
def plan_option(game: Game, rules: BotRules, mind: Mind, policy: Weights, option: int, move: Move) -> bool:
    """An option's score rests on estimates, so its payments may turn out not to fit together."""
    way, card, seat = mind.option_way[option], mind.option_card[option], mind.seat
    if way == OFFER:
        begin_move(move, TAKE, seat, card)
    elif way in (BUY_FIRST, UNCOVER_FIRST):
        begin_move(move, BUY, seat, card)
    elif way == SELL_FIRST:
        begin_move(move, SELL, seat, card)
    else:
        begin_move(move, USE, seat, card)
        if not (
            (way != EVICT_FIRST or _plan_eviction(game, rules, mind, move))
            and _plan_visit(game, rules, mind, policy, move)
        ):
            count_holdings(game, rules, mind)
            return False
    return True


@kernel
def _plan_eviction(game: Game, rules: BotRules, mind: Mind, move: Move) -> bool:
    move.via = eviction_building(game, rules, mind.seat)
    for other in range(rules.players):
        if game.disc[other] == move.card:
            move.evicted = other
    mind.held[FRANC] -= rules.francs[move.via]
    # An evicted player no longer counts as a visitor, which the score does not allow for.
    return rules.kind[move.card] != VISITORS and _set_aside_fee(game, rules, mind, move.via, move.via_fee)


@kernel
def _plan_visit(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> bool:
    card = move.card
    kind = rules.kind[card]
    if not _set_aside_fee(game, rules, mind, card, move.fee):
        return False
    if kind == ABILITIES:
        return leaves_something_to_do(game, rules, mind.seat, move) or fill_in_fees(
            game, rules, mind.seat, move
        )
    mind.food = total_of(mind.held, rules.food)
    if weigh_card(game, rules, mind, policy, card, move) < POSSIBLE:
        return False
    if kind == GAIN:
        return _set_aside_fuel(game, rules, mind, move.times[0] * rules.energy_once[card], move)
    if kind in (CONVERT, TRADE):
        return _plan_exchange(game, rules, mind, move)
    if kind == BUILD:
        return plan_building(game, rules, mind, card, move)
    if kind == WHARF:
        ship_cost(game, rules, mind.seat, card, move.target, game.due)
        energy = rules.ship_energy[rules.ship_type[move.target]] * is_ship(rules, move.target)
        return set_aside_cost(mind.held, game.due, True, move.give) and _set_aside_fuel(
            game, rules, mind, energy, move
        )
    if kind == SHIP_GOODS:
        return _plan_shipment(game, rules, mind, move)
    return True


@kernel
def plan_building(game: Game, rules: BotRules, mind: Mind, firm: int, move: Move) -> bool:
    building_cost(game, rules, mind.seat, move.target, rules.wood_saved[firm], game.due)
    return set_aside_cost(mind.held, game.due, True, move.give)


@kernel
def _plan_exchange(game: Game, rules: BotRules, mind: Mind, move: Move) -> bool:
    card, first, second = move.card, move.times[0], move.times[1]
    for item in range(ITEMS):
        game.due[item] = first * rules.give[card, 0, item] + second * rules.give[card, 1, item]
    food = first * rules.food_each[card, 0] + second * rules.food_each[card, 1]
    return (
        set_aside_cost(mind.held, game.due, False, move.give)
        and set_aside_food(rules, mind, food, move.food)
        and _set_aside_fuel(game, rules, mind, exchange_energy(rules, card, first), move)
    )


@kernel
def _plan_shipment(game: Game, rules: BotRules, mind: Mind, move: Move) -> bool:
    sent = room = 0
    for ship_type in rules.by_capacity:
        sent += move.ships[ship_type]
        room += move.ships[ship_type] * rules.ship_capacity[ship_type]
    has_fuel = _set_aside_fuel(game, rules, mind, exchange_energy(rules, move.card, sent), move)
    return has_fuel and load_cargo(rules, mind, room, move) > POSSIBLE
