"""Raising money: shipping goods and hiring boats."""

from sim.games.harbour.cards.codes import (
    KEEP_EACH,
    KEEP_EXCESS,
    MAX_BOATS,
    PAY_ANY,
    RIVAL_HIRES,
    RIVAL_SHIPS,
    SHIP_SHORT,
    SLOT_BONUS,
    WAREHOUSE,
    YOU_HIRE,
    YOU_SHIP,
)
from sim.games.harbour.cards.goods import (
    ONE_OF_EACH,
    amount,
    covers,
    has_bundle,
    is_goods,
    lesser,
    of_types,
    one,
    total,
    types_reaching,
)
from sim.games.harbour.cards.market import (
    HIGHEST_PRICE,
    LOWEST_PRICE,
    after_shipping,
    good_at,
    prices,
    proceeds,
)
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.state import NO_BOAT, Game, Move, Rules
from sim.games.harbour.rules.tasks import push
from sim.games.harbour.rules.triggers import EVERYWHERE, set_off
from sim.native.kernel import bit, has_bit, inlined, kernel, lowest_bit, rare


@inlined
def shippable(game: Game, seat: int, stock: int, market: int) -> int:
    """The types that the seat could ship from this stock."""
    least = prices(market)
    if ability_count(game, seat, SHIP_SHORT) != 0:
        least -= lesser(ability_count(game, seat, SHIP_SHORT), least - ONE_OF_EACH)
    return types_reaching(stock, least)


@inlined
def purchase_money(game: Game, seat: int, market: int, types: int) -> int:
    money = proceeds(market, types)
    if ability_count(game, seat, SLOT_BONUS) != 0:
        money += _slot_bonus(ability_count(game, seat, SLOT_BONUS), market, types)
    return money


@rare
def _slot_bonus(by_slot: int, market: int, types: int) -> int:
    dollars = 0
    for price in range(LOWEST_PRICE, HIGHEST_PRICE + 1):
        dollars += amount(types, good_at(market, price)) * amount(by_slot, price - LOWEST_PRICE)
    return dollars


@inlined
def cargo(game: Game, seat: int, stock: int, market: int, types: int, buying: bool) -> int:
    """The goods that shipping these types loses, before warehouses."""
    lost = of_types(stock, types)
    if ability_count(game, seat, KEEP_EXCESS) != 0 and buying:
        lost = lesser(lost, prices(market))
    if ability_count(game, seat, KEEP_EACH) != 0 and buying:
        lost -= lesser(lost, ONE_OF_EACH * ability_count(game, seat, KEEP_EACH))
    return lost


@inlined
def dearest_to_keep(game: Game, seat: int, lost: int, market: int) -> int:
    """Warehouses keep the goods that the shipment leaves dearest."""
    room, kept = amount(game.symbols[seat], WAREHOUSE), 0
    if room > 0:
        for price in range(HIGHEST_PRICE, LOWEST_PRICE - 1, -1):
            good = good_at(market, price)
            count = min(room, amount(lost, good))
            kept += one(good) * count
            room -= count
    return kept


@kernel
def ship(game: Game, seat: int, move: Move, buying: bool) -> bool:
    stock = game.stock[seat]
    if move.ship & ~shippable(game, seat, stock, game.market) or not is_goods(move.keep):
        return False
    lost = cargo(game, seat, stock, game.market, move.ship, buying)
    if not covers(lost, move.keep) or total(move.keep) > amount(game.symbols[seat], WAREHOUSE):
        return False
    game.stock[seat] = stock - lost + move.keep
    game.market = after_shipping(game.market, move.ship)
    return True


@inlined
def after_shipment(game: Game, rules: Rules, seat: int, sites: int) -> None:
    set_off(game, rules, YOU_SHIP, seat, sites)
    set_off(game, rules, RIVAL_SHIPS, seat, sites)


@inlined
def boats_for(game: Game, seat: int) -> int:
    return int(game.free_boats & ~game.barred_boats[seat])


@inlined
def is_on_offer(game: Game, seat: int, boat: int) -> bool:
    return 0 <= boat < MAX_BOATS and has_bit(boats_for(game, seat), boat)


@inlined
def boats_value(rules: Rules, boats: int) -> int:
    value = 0
    while boats:
        value += int(rules.boat_value[lowest_bit(boats)])
        boats &= boats - 1
    return value


@kernel
def take_boat(game: Game, rules: Rules, seat: int, boat: int) -> None:
    game.free_boats &= ~bit(boat)
    game.hired[seat] |= bit(boat)
    game.boat_money[seat] += rules.boat_value[boat]
    if game.boat_gained_round[boat, seat] == 0:
        game.boat_gained_round[boat, seat] = game.round_number


@kernel
def _hire(game: Game, rules: Rules, seat: int, boat: int) -> None:
    take_boat(game, rules, seat, boat)
    game.boats_hired[seat] += 1
    game.boat_hires[boat] += 1
    set_off(game, rules, YOU_HIRE, seat, EVERYWHERE)
    set_off(game, rules, RIVAL_HIRES, seat, EVERYWHERE)


@inlined
def chosen_price(rules: Rules, boat: int, waived: int) -> int:
    """The goods of choice to pay for a boat. Its named goods are waived first."""
    return max(int(rules.boat_pay_any[boat]) - max(waived - total(rules.boat_pay[boat]), 0), 0)


@kernel
def can_hire(rules: Rules, stock: int, boat: int) -> bool:
    price = rules.boat_pay[boat]
    return covers(stock, price) and has_bundle(
        stock - price, rules.boat_pay_any[boat], rules.boat_pay_mode[boat]
    )


@inlined
def can_pay_chosen(game: Game, rules: Rules, left: int, boat: int, count: int) -> bool:
    """And keep a good for any toll that is owed."""
    return has_bundle(left, count, rules.boat_pay_mode[boat]) and total(left) >= count + game.owes_toll


@kernel
def is_payment(stock: int, goods: int, price: int, waived: int) -> bool:
    """Whether `goods` are in stock and are the price less `waived` goods."""
    if not is_goods(goods) or not covers(stock, goods):
        return False
    return covers(price, goods) and total(goods) == max(total(price) - waived, 0)


@kernel
def hire_boat(game: Game, rules: Rules, seat: int, move: Move, waived: int) -> bool:
    if move.boat == NO_BOAT:
        return True
    if not is_on_offer(game, seat, move.boat):
        return False
    if not is_payment(game.stock[seat], move.give, rules.boat_pay[move.boat], waived):
        return False
    count = chosen_price(rules, move.boat, waived)
    if count > 0 and not can_pay_chosen(game, rules, game.stock[seat] - move.give, move.boat, count):
        return False
    pay_for_boat(game, rules, seat, move.boat, move.give, count)
    return True


@kernel
def pay_for_boat(game: Game, rules: Rules, seat: int, boat: int, goods: int, chosen: int) -> None:
    """The goods of choice are a task of their own."""
    game.stock[seat] -= goods
    if chosen > 0:
        push(game, PAY_ANY, seat, chosen, rules.boat_pay_mode[boat])
    _hire(game, rules, seat, boat)


@kernel
def ship_for_boat(game: Game, rules: Rules, seat: int, move: Move, premium: int) -> bool:
    if move.boat == NO_BOAT:
        return move.ship == 0
    if not is_on_offer(game, seat, move.boat) or move.ship == 0:
        return False
    if rules.boat_value[move.boat] != proceeds(game.market, move.ship & ONE_OF_EACH) + premium:
        return False
    if not ship(game, seat, move, False):
        return False
    after_shipment(game, rules, seat, EVERYWHERE)
    _hire(game, rules, seat, move.boat)
    return True


@kernel
def return_boats(game: Game, rules: Rules, seat: int, boats: int) -> None:
    game.hired[seat] &= ~boats
    game.free_boats |= boats
    game.boat_money[seat] -= boats_value(rules, boats)
    while boats:
        game.boat_uses[lowest_bit(boats), seat] += 1
        boats &= boats - 1
