"""A policy's searches over purchases and boats.

Each weighs the position in `mind.left`, `mind.left_purse` and `mind.left_market`, fills in `move` with the
best way to spend there, and returns its worth, or WORTHLESS if there is none.
"""

from sim.contract import NO_CARD, TUNED
from sim.harbour.goods import (
    BUNDLES,
    MIX,
    ONE_OF_EACH,
    STORAGE,
    amount,
    bundle_span,
    covers,
    lesser,
    one,
    total,
)
from sim.harbour.layout import free_roofs
from sim.harbour.market import HIGHEST_PRICE, LOWEST_PRICE, after_shipping, good_at, proceeds
from sim.harbour.outlook import WORTHLESS, ending_worth, jitter, points_added
from sim.harbour.shipping import boats_for, boats_value, cargo, purchase_money, shippable
from sim.harbour.state import NOWHERE, WAREHOUSE, Game, Move, Rules
from sim.harbour.weights import Mind, Weights
from sim.harbour.worth import foresee, worth
from sim.kernel import count_bits, inlined, kernel, lowest_bit

MOST_BOATS_WEIGHED = 4  # with more in hand, it returns the others whatever it buys


@kernel
def _goods_to_keep(game: Game, seat: int, lost: int, market: int) -> int:
    """Warehouses keep the goods that the shipment leaves dearest."""
    room, kept = amount(game.symbols[seat], WAREHOUSE), 0
    price = HIGHEST_PRICE
    while room > 0 and price >= LOWEST_PRICE:
        good = good_at(market, price)
        count = min(room, amount(lost, good))
        kept += one(good) * count
        room -= count
        price -= 1
    return kept


@inlined
def can_afford(game: Game, rules: Rules, mind: Mind, stock: int, market: int, discount: int) -> bool:
    seat = mind.seat
    money = purchase_money(game, seat, market, shippable(game, seat, stock, market))
    return money + mind.left_purse + discount + rules.inland_traders * rules.inland_price >= mind.cheapest


@kernel
def best_purchase(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, discount: int) -> float:
    seat, market, best = mind.seat, mind.left_market, WORTHLESS
    if not can_afford(game, rules, mind, mind.left, market, discount) or mind.offer[mind.dearest] == NO_CARD:
        return best
    for inland in range(1 + (rules.inland_traders != 0 and covers(mind.left, ONE_OF_EACH))):
        stock = int(mind.left) - inland * ONE_OF_EACH
        allowed = types = shippable(game, seat, stock, market)
        while True:
            money = purchase_money(game, seat, market, types) + discount + inland * int(rules.inland_price)
            if money + mind.left_purse >= mind.cheapest:
                found = _best_with_shipment(game, rules, mind, policy, move, stock, types, money, best)
                if found > best:
                    best, move.inland = found, inland
            if types == 0:
                break
            types = (types - 1) & allowed
    return best


@kernel
def _best_with_shipment(
    game: Game,
    rules: Rules,
    mind: Mind,
    policy: Weights,
    move: Move,
    stock: int,
    types: int,
    money: int,
    best: float,
) -> float:
    """Tries each set of boats, with and without the voucher. Fills in `move` only if it beats `best`."""
    seat, market = mind.seat, after_shipping(mind.left_market, types)
    lost = cargo(game, seat, stock, mind.left_market, types, True)
    kept = _goods_to_keep(game, seat, lost, market)
    left = stock - lost + kept
    if left == 0 and game.owes_toll:
        return best
    foresee(mind, market)
    always = int(game.hired[seat])
    for _ in range(min(count_bits(always), MOST_BOATS_WEIGHED)):
        always &= always - 1
    optional = boats = int(game.hired[seat]) & ~always
    while True:
        boat_money = boats_value(rules, boats | always)
        for voucher in range(1 + (game.voucher[seat] > 0)):
            funds = min(money + boat_money + voucher * int(game.voucher[seat]), mind.dearest)
            if funds < mind.cheapest:
                continue
            drawn = max(int(mind.offer_price[funds]) - money - boat_money, 0)
            value = mind.offer_worth[funds] - mind.boat_points * count_bits(boats | always)
            value += _worth_after(
                game, rules, mind, policy, funds, left, mind.left_purse - boat_money - drawn, market
            )
            value += 0.01 * jitter(mind, types + 2 * (boats & 0x3FFF))
            if value > best:
                best = value
                move.ship, move.keep, move.boats, move.voucher = types, kept, boats | always, drawn
                move.card, move.site = mind.offer[funds] >> 1, NOWHERE
                if mind.offer[funds] & 1:
                    move.site = lowest_bit(free_roofs(game, seat))
        if boats == 0:
            return best
        boats = (boats - 1) & optional


@inlined
def _worth_after(
    game: Game, rules: Rules, mind: Mind, policy: Weights, funds: int, left: int, purse: int, market: int
) -> float:
    seat, offer = mind.seat, mind.offer[funds]
    ends = game.built[seat] + 1 >= rules.buildings_to_end and not game.ending and offer & 1 == 0
    if not ends or policy.kind < TUNED:
        return worth(rules, mind, left, purse, market)
    points = points_added(game, rules, mind, seat, offer >> 1, False)
    bonus = int(rules.bonus_points[amount(left, mind.bonus_good)]) * int(rules.bonus_cards)
    return ending_worth(game, rules, policy, seat, points, market) + bonus + 0.01 * total(left)


@inlined
def hire_worth(rules: Rules, mind: Mind, boat: int, left: int, market: int) -> float:
    purse = mind.left_purse + int(rules.boat_value[boat])
    return worth(rules, mind, left, purse, market) + mind.boat + mind.boat_points


@kernel
def best_hire(game: Game, rules: Rules, mind: Mind, move: Move, waived: int) -> float:
    best, boats = WORTHLESS, boats_for(game, mind.seat)
    while boats:
        boat = lowest_bit(boats)
        boats &= boats - 1
        price = int(rules.boat_pay[boat])
        start, end = bundle_span(min(waived, total(price), STORAGE), MIX)
        for index in range(start, end):
            goods = price - lesser(price, BUNDLES[index])
            if not covers(price, BUNDLES[index]) or not covers(mind.left, goods):
                continue
            if mind.left == goods and game.owes_toll:
                continue
            value = hire_worth(rules, mind, boat, mind.left - goods, mind.left_market)
            value += jitter(mind, goods + (boat << 8))
            if value > best:
                best, move.boat, move.give = value, boat, goods
    return best


@kernel
def best_news_stand(game: Game, rules: Rules, mind: Mind, move: Move, premium: int) -> float:
    seat, stock, best = mind.seat, int(mind.left), WORTHLESS
    allowed = types = shippable(game, seat, stock, mind.left_market)
    while types:
        boats = boats_for(game, seat)
        while boats:
            boat = lowest_bit(boats)
            boats &= boats - 1
            if rules.boat_value[boat] != proceeds(mind.left_market, types) + premium:
                continue
            market = after_shipping(mind.left_market, types)
            lost = cargo(game, seat, stock, mind.left_market, types, False)
            kept = _goods_to_keep(game, seat, lost, market)
            if stock - lost + kept == 0 and game.owes_toll:
                continue
            foresee(mind, market)
            value = hire_worth(rules, mind, boat, stock - lost + kept, market) + jitter(
                mind, types + (boat << 8)
            )
            if value > best:
                best, move.boat, move.ship, move.keep = value, boat, types, kept
        types = (types - 1) & allowed
    return best
