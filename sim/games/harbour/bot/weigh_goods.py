"""A policy's searches over goods and markets.

Each moves the position being weighed on by the best choice, and leaves the goods chosen in `mind.picked`.
A result is the new position's worth.
"""

from sim.games.harbour.bot.goods_prices import foresee, stock_worth, worth
from sim.games.harbour.bot.mind import NO_CHOICE, WORTHLESS, Mind, choice_in, ranked, worth_in
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.weigh_spending import best_spending, can_afford
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import BUY
from sim.games.harbour.cards.goods import (
    BUNDLES,
    DIFFERENT,
    GOOD_TYPES,
    MIX,
    SAME,
    amount,
    bundle_span,
    covers,
    of_types,
    one,
    stored,
    total,
    types_in,
    types_reaching,
)
from sim.games.harbour.cards.market import prices, reachable_markets
from sim.games.harbour.rules.effects import doubling, other_types
from sim.games.harbour.rules.state import Game, Move
from sim.native.kernel import inlined, kernel, lowest_bit, rare

MIXED_AT_ONCE = 2  # more goods than this are chosen in rounds


@inlined
def _is_idle(mind: Mind) -> bool:
    """Whether the position being weighed is the one whose worth was noted for this visit."""
    return (
        (mind.stock == mind.idle_stock) & (mind.purse == mind.idle_purse) & (mind.market == mind.idle_market)
    )


@inlined
def present_worth(rules: BotRules, mind: Mind) -> int:
    return int(mind.idle) if _is_idle(mind) else stock_worth(rules, mind, mind.stock)


@inlined
def _gain_picked(mind: Mind, goods: int) -> None:
    mind.picked, mind.stock = goods, stored(mind.stock + goods)


@kernel
def best_gain(rules: BotRules, mind: Mind, count: int, mode: int) -> int:
    if count == 1 and _is_idle(mind):
        _gain_picked(mind, one(mind.best_good))
        return int(mind.idle + mind.chosen_worth[1])
    gained = 0
    while True:
        taken = min(count, MIXED_AT_ONCE) if mode == MIX else count
        start, end = bundle_span(taken, mode)
        best = NO_CHOICE
        for index in range(start, end):
            value = worth(rules, mind, stored(mind.stock + BUNDLES[index]), mind.purse, mind.market)
            best = max(best, ranked(mind, value, index))
        _gain_picked(mind, BUNDLES[choice_in(mind, best)])
        gained, count = gained + int(mind.picked), count - taken
        if count == 0:
            mind.picked = gained
            return worth_in(best)


@kernel
def best_gain_to_buy(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, count: int, mode: int, discount: int
) -> int:
    """As `best_gain`, when a purchase may follow: it also tries the goods that let it ship another type."""
    stock, price = int(mind.stock), prices(mind.market)
    best, chosen = best_gain(rules, mind, count, mode), int(mind.picked)
    usual = chosen
    start, end = bundle_span(min(count, MIXED_AT_ONCE), mode)
    for index in range(start, end if count <= MIXED_AT_ONCE else start):
        mind.stock = stored(stock + BUNDLES[index])
        is_new = types_reaching(mind.stock, price) != types_reaching(stock, price)
        if (is_new or BUNDLES[index] == usual) and can_afford(game, rules, mind, mind.stock, discount):
            value = best_spending(game, rules, mind, policy, BUY, discount)
            if value > best:
                best, chosen = value, int(BUNDLES[index])
    mind.stock = stock
    _gain_picked(mind, chosen)
    return best


@kernel
def best_others(rules: BotRules, mind: Mind, paid: int, wanted: int, each: int) -> None:
    allowed, count = other_types(paid, wanted)
    best = NO_CHOICE
    start, end = bundle_span(count, DIFFERENT)
    for index in range(start, end):
        if covers(allowed, BUNDLES[index]):
            value = stock_worth(rules, mind, stored(mind.stock + BUNDLES[index] * each))
            best = max(best, ranked(mind, value, index))
    _gain_picked(mind, BUNDLES[choice_in(mind, best)] * each)


@rare
def best_doubling(rules: BotRules, mind: Mind, allowed: int) -> None:
    best = NO_CHOICE
    for good in range(GOOD_TYPES):
        gained = doubling(mind.stock, good, allowed)
        if gained:
            best = max(best, ranked(mind, stock_worth(rules, mind, stored(mind.stock + gained)), good))
    _gain_picked(mind, 0 if best == NO_CHOICE else doubling(mind.stock, choice_in(mind, best), allowed))


@kernel
def best_loss(rules: BotRules, mind: Mind, count: int, mode: int) -> None:
    """If there are too few goods to lose, it changes nothing."""
    best = NO_CHOICE
    start, end = bundle_span(count, mode)
    for index in range(start, end):
        if covers(mind.stock, BUNDLES[index]):
            best = max(best, ranked(mind, stock_worth(rules, mind, mind.stock - BUNDLES[index]), index))
    mind.picked = 0 if best == NO_CHOICE else BUNDLES[choice_in(mind, best)]
    mind.stock -= mind.picked


@kernel
def best_reduced_payment(rules: BotRules, mind: Mind, price: int, waived: int) -> None:
    best = NO_CHOICE
    start, end = bundle_span(min(waived, total(price)), MIX)
    for index in range(start, end):
        if covers(price, BUNDLES[index]) and covers(mind.stock, price - BUNDLES[index]):
            best = max(
                best, ranked(mind, stock_worth(rules, mind, mind.stock - price + BUNDLES[index]), index)
            )
    mind.picked = price - BUNDLES[choice_in(mind, best)]
    mind.stock -= mind.picked


@kernel
def best_theft(game: Game, rules: BotRules, mind: Mind, most: int) -> None:
    """It robs a rival who has goods, and of equal thefts takes from the largest pile."""
    best = NO_CHOICE
    for other in range(rules.seats):
        theirs = int(game.stock[other])
        start, end = bundle_span(min(most, total(theirs)), MIX)
        for index in range(start, end if other != mind.seat else start):
            if covers(theirs, BUNDLES[index]):
                value = stock_worth(rules, mind, stored(mind.stock + BUNDLES[index]))
                value += 2 * total(of_types(theirs, types_in(BUNDLES[index])))
                best = max(best, ranked(mind, value if theirs else WORTHLESS + 1, 4 * index + other))
    mind.victim = choice_in(mind, best) & 3
    _gain_picked(mind, 0 if best == NO_CHOICE else BUNDLES[choice_in(mind, best) >> 2])


@kernel
def best_market(rules: BotRules, mind: Mind, way: int) -> None:
    markets, best = reachable_markets(mind.market, way), NO_CHOICE
    while markets:
        market = lowest_bit(markets)
        markets &= markets - 1
        foresee(mind, market)
        best = max(best, ranked(mind, worth(rules, mind, mind.stock, mind.purse, market), market))
    mind.market = choice_in(mind, best)


@rare
def choose_transmutation(rules: BotRules, mind: Mind, move: Move, count: int, leaning: int) -> None:
    stock, best = int(mind.stock), ranked(mind, present_worth(rules, mind) + 1 - mind.is_random - leaning, 64)
    start, end = bundle_span(count, SAME)
    for choice in range(GOOD_TYPES * GOOD_TYPES):
        source, spare = choice // GOOD_TYPES, choice % GOOD_TYPES
        give = one(source) * int(count) + one(spare)
        for index in range(start, end if covers(stock, give) else start):
            value = stock_worth(rules, mind, stored(stock - give + BUNDLES[index]))
            found = ranked(mind, value, 4 * choice + index - start)
            if found > best and amount(BUNDLES[index], source) == 0:
                best, move.give, move.get = found, give, BUNDLES[index]
