"""Raising money: shipping goods and hiring boats."""

from sim.games.harbour.cards.codes import KEEP_EACH, KEEP_EXCESS, MAX_BOATS, SHIP_SHORT, SLOT_BONUS, WAREHOUSE
from sim.games.harbour.cards.goods import (
    ONE_OF_EACH,
    amount,
    covers,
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
from sim.games.harbour.rules.state import NO_BOAT, Game, Move, Rules
from sim.native.kernel import bit, has_bit, inlined, kernel, lowest_bit


@inlined
def shippable(game: Game, seat: int, stock: int, market: int) -> int:
    """The types that the seat could ship from this stock."""
    least = prices(market)
    if game.ability[seat] == SHIP_SHORT:
        good = game.ability_detail[seat]
        least -= one(good) * min(int(game.ability_count[seat]), amount(least, good) - 1)
    return types_reaching(stock, least)


@inlined
def purchase_money(game: Game, seat: int, market: int, types: int) -> int:
    money = proceeds(market, types)
    if game.ability[seat] == SLOT_BONUS:
        money += amount(types, good_at(market, game.ability_detail[seat])) * int(game.ability_count[seat])
    return money


@inlined
def cargo(game: Game, seat: int, stock: int, market: int, types: int, buying: bool) -> int:
    """The goods that shipping these types loses, before warehouses."""
    lost = of_types(stock, types)
    if game.ability[seat] == KEEP_EXCESS and buying:
        return lesser(lost, prices(market))
    if game.ability[seat] == KEEP_EACH and buying:
        return lost - lesser(lost, ONE_OF_EACH * int(game.ability_count[seat]))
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
    game.stock[seat] -= move.give
    _hire(game, rules, seat, move.boat)
    return True


@kernel
def ship_for_boat(game: Game, rules: Rules, seat: int, move: Move, premium: int) -> bool:
    if move.boat == NO_BOAT:
        return move.ship == 0
    if not is_on_offer(game, seat, move.boat) or move.ship == 0:
        return False
    if rules.boat_value[move.boat] != proceeds(game.market, move.ship & ONE_OF_EACH) + premium:
        return False
    _hire(game, rules, seat, move.boat)
    return ship(game, seat, move, False)


@kernel
def return_boats(game: Game, rules: Rules, seat: int, boats: int) -> None:
    game.hired[seat] &= ~boats
    game.free_boats |= boats
    game.boat_money[seat] -= boats_value(rules, boats)
    while boats:
        game.boat_uses[lowest_bit(boats), seat] += 1
        boats &= boats - 1
