"""A policy's searches over goods and markets.

Each starts from the position in `mind.left`, `mind.left_purse` and `mind.left_market`, moves that position
on by the best choice, which it leaves in `mind.picked`, and returns the new position's worth.
"""

from sim.harbour.effects import other_types
from sim.harbour.goods import (
    BUNDLES,
    DIFFERENT,
    GOOD_TYPES,
    MIX,
    SAME,
    STORAGE,
    amount,
    bundle_span,
    covers,
    lesser,
    one,
    stored,
    total,
)
from sim.harbour.market import reachable_markets
from sim.harbour.outlook import WORTHLESS, jitter
from sim.harbour.spending import best_purchase, can_afford
from sim.harbour.state import Game, Move, Rules
from sim.harbour.weights import Mind, Weights
from sim.harbour.worth import foresee, worth
from sim.kernel import inlined, kernel, lowest_bit

NO_SHOP = -1  # in place of the discount of a purchase that follows at once
MIXED_AT_ONCE = 3  # more goods than this are chosen in rounds


@inlined
def stock_worth(rules: Rules, mind: Mind, stock: int) -> float:
    return worth(rules, mind, stock, mind.left_purse, mind.left_market)


@kernel
def present_worth(rules: Rules, mind: Mind) -> float:
    return stock_worth(rules, mind, mind.left)


@kernel
def best_gain(rules: Rules, mind: Mind, count: int, mode: int) -> float:
    stock, gained, best = int(mind.left), 0, WORTHLESS
    while True:
        taken = min(count, MIXED_AT_ONCE) if mode == MIX else count
        start, end = bundle_span(taken, mode)
        best, chosen = WORTHLESS, 0
        for index in range(start, end):
            value = stock_worth(rules, mind, stored(stock + BUNDLES[index])) + jitter(mind, index + gained)
            if value > best:
                best, chosen = value, int(BUNDLES[index])
        stock, gained, count = stored(stock + chosen), gained + chosen, count - taken
        if count == 0:
            mind.left, mind.picked = stock, gained
            return best


@kernel
def best_gain_to_buy(
    game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, count: int, mode: int, discount: int
) -> float:
    """As `best_gain`, when a purchase may follow. `move` is scratch space."""
    stock = int(mind.left)
    best = best_gain(rules, mind, count, mode)
    chosen = int(mind.picked)
    start, end = bundle_span(min(count, STORAGE), mode)
    for index in range(start, end if count <= MIXED_AT_ONCE else start):
        mind.left = stored(stock + BUNDLES[index])
        if can_afford(game, rules, mind, mind.left, mind.left_market, discount):
            value = best_purchase(game, rules, mind, policy, move, discount)
            if value > best:
                best, chosen = value, int(BUNDLES[index])
    mind.left, mind.picked = stored(stock + chosen), chosen
    return best


@kernel
def best_others(rules: Rules, mind: Mind, paid: int, wanted: int, each: int) -> float:
    allowed, count = other_types(paid, wanted)
    stock, best = int(mind.left), WORTHLESS
    start, end = bundle_span(count, DIFFERENT)
    for index in range(start, end):
        if covers(allowed, BUNDLES[index]):
            goods = int(BUNDLES[index]) * int(each)
            value = stock_worth(rules, mind, stored(stock + goods)) + jitter(mind, index)
            if value > best:
                best, mind.picked, mind.left = value, goods, stored(stock + goods)
    return best


@kernel
def best_loss(rules: Rules, mind: Mind, count: int, mode: int, among: int) -> float:
    """Loses `count` of the goods in `among`. If it cannot, it changes nothing and returns WORTHLESS."""
    stock, best = int(mind.left), WORTHLESS
    start, end = bundle_span(count, mode)
    for index in range(start, end):
        if covers(among, BUNDLES[index]):
            value = stock_worth(rules, mind, stock - int(BUNDLES[index])) + jitter(mind, index)
            if value > best:
                best, mind.picked, mind.left = value, BUNDLES[index], stock - int(BUNDLES[index])
    return best


@kernel
def best_reduced_payment(rules: Rules, mind: Mind, price: int, waived: int) -> float:
    stock, best = int(mind.left), WORTHLESS
    start, end = bundle_span(min(waived, total(price)), MIX)
    for index in range(start, end):
        goods = price - lesser(price, BUNDLES[index])
        if covers(price, BUNDLES[index]) and covers(stock, goods):
            value = stock_worth(rules, mind, stock - goods) + jitter(mind, index)
            if value > best:
                best, mind.picked, mind.left = value, goods, stock - goods
    return best


@kernel
def best_theft(game: Game, rules: Rules, mind: Mind, move: Move, most: int) -> float:
    """Sets `move.victim` too. It robs whoever has goods, and the richer of equals."""
    stock, best, found = int(mind.left), WORTHLESS, present_worth(rules, mind)
    mind.picked = 0
    for other in range(rules.seats):
        theirs = int(game.stock[other])
        start, end = bundle_span(min(most, total(theirs)), MIX)
        for index in range(start, end if other != mind.seat else start):
            if not covers(theirs, BUNDLES[index]):
                continue
            value = stock_worth(rules, mind, stored(stock + BUNDLES[index]))
            harm = 0.01 * total(theirs & BUNDLES[index] * 0xFF) - 1000.0 * (theirs == 0)
            if value + harm + jitter(mind, index + (other << 10)) > best:
                best, found = value + harm + jitter(mind, index + (other << 10)), value
                move.victim, mind.picked, mind.left = other, BUNDLES[index], stored(stock + BUNDLES[index])
    return found


@kernel
def best_market(rules: Rules, mind: Mind, way: int) -> float:
    markets, best = reachable_markets(mind.left_market, way), WORTHLESS
    while markets:
        market = lowest_bit(markets)
        markets &= markets - 1
        foresee(mind, market)
        value = worth(rules, mind, mind.left, mind.left_purse, market) + jitter(mind, market)
        if value > best:
            best, mind.left_market = value, market
    return best


@kernel
def choose_transmutation(rules: Rules, mind: Mind, move: Move, count: int) -> None:
    stock, best = int(mind.left), present_worth(rules, mind) + 0.9 * (mind.noise != 0)
    start, end = bundle_span(count, SAME)
    for source in range(GOOD_TYPES):
        for spare in range(GOOD_TYPES):
            give = one(source) * int(count) + one(spare)
            for index in range(start, end if covers(stock, give) else start):
                value = stock_worth(rules, mind, stored(stock - give + BUNDLES[index]))
                value += jitter(mind, give + (index << 8))
                if value > best and amount(BUNDLES[index], source) == 0:
                    best, move.give, move.get = value, give, BUNDLES[index]
