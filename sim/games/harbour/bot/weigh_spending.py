"""A policy's searches over purchases and boats.

Each weighs the position being weighed, leaves the best way to spend there in the mind's plan, and returns
its worth, or WORTHLESS if there is none.
"""

from sim.contract import BY_WEIGHTS
from sim.games.harbour.bot.card_worth import ending_worth, offer_in, price_in, unsaved, value_in
from sim.games.harbour.bot.goods_prices import foresee, payable_boats, worth
from sim.games.harbour.bot.leanings import allowed_boats
from sim.games.harbour.bot.mind import (
    CHOICES,
    MOST_BOATS_WEIGHED,
    NO_CHOICE,
    POINT,
    SUMS,
    WORTHLESS,
    Mind,
    choice_in,
    ranked,
    worth_in,
)
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import BUY, HIRE, NEWS_STAND
from sim.games.harbour.cards.goods import (
    BUNDLES,
    MIX,
    ONE_OF_EACH,
    amount,
    bundle_span,
    covers,
    stored,
    total,
)
from sim.games.harbour.cards.market import (
    NO_PRICE,
    after_shipping,
    least_price,
    proceeds,
)
from sim.games.harbour.rules.ownership import free_roofs
from sim.games.harbour.rules.shipping import (
    boats_value,
    can_pay_chosen,
    cargo,
    chosen_price,
    dearest_to_keep,
    purchase_money,
    shippable,
)
from sim.games.harbour.rules.state import Game, Move
from sim.native.kernel import bit, count_bits, inlined, kernel, lowest_bit

SPOILER = 0.1  # from this value of the weight `spoil` on, it weighs shipping more than it needs


@kernel
def best_spending(game: Game, rules: BotRules, mind: Mind, policy: Weights, kind: int, count: int) -> int:
    """`kind` and `count` are the task's. The plan is kept, as the task soon asks the same question."""
    key = (((int(mind.purse) * 32 + int(mind.market)) * 32 + int(kind)) * 32 + int(count)) * 2 + int(
        game.owes_toll
    )
    if key != mind.plan_key or mind.stock != mind.plan_stock:
        mind.plan_key, mind.plan_stock, mind.plan_worth = key, mind.stock, WORTHLESS
        if kind == BUY:
            _plan_purchase(game, rules, mind, policy, count)
        elif kind == HIRE:
            _plan_hire(game, rules, mind, count)
        else:
            _plan_news_stand(game, rules, mind, count)
    return int(mind.plan_worth)


@kernel
def propose_plan(game: Game, mind: Mind, move: Move, kind: int) -> None:
    if kind == HIRE:
        move.boat, move.give = mind.plan_boat, mind.plan_give
        return
    move.ship, move.keep = mind.plan_ship, mind.plan_keep
    if kind == NEWS_STAND:
        move.boat = mind.plan_boat
        return
    move.boats, move.voucher, move.inland = mind.plan_boats, mind.plan_voucher, mind.plan_inland
    move.card = mind.plan_offer >> 1
    if mind.plan_offer & 1:
        move.site = lowest_bit(free_roofs(game, mind.seat))


@inlined
def can_afford(game: Game, rules: BotRules, mind: Mind, stock: int, discount: int) -> bool:
    seat, market = mind.seat, mind.market
    money = purchase_money(game, seat, market, shippable(game, seat, stock, market))
    money += unsaved(rules, game.hired[seat])
    return money + mind.purse + discount + rules.inland_traders * rules.inland_price >= mind.cheapest[seat]


@kernel
def _plan_purchase(game: Game, rules: BotRules, mind: Mind, policy: Weights, discount: int) -> None:
    seat = mind.seat
    for inland in range(1 + int(rules.inland_traders != 0 and covers(mind.stock, ONE_OF_EACH))):
        stock, extra = int(mind.stock) - inland * ONE_OF_EACH, discount + inland * int(rules.inland_price)
        for with_voucher in range(1 + int(game.voucher[seat] > 0)):
            voucher = with_voucher * int(game.voucher[seat])
            for payment in range(_list_payments(game, rules, mind, policy, stock, extra + voucher)):
                if _weigh_payment(game, rules, mind, policy, stock, payment, voucher):
                    mind.plan_inland = inland


@inlined
def _boats_not_weighed(rules: BotRules, mind: Mind, hired: int) -> int:
    """Counts off those that are weighed from a place that the deal picks, so that no number is favoured."""
    if count_bits(hired) <= MOST_BOATS_WEIGHED:
        return 0
    left, from_here = int(hired), -bit(mind.noise % rules.boats)
    for _ in range(MOST_BOATS_WEIGHED):
        left -= bit(lowest_bit(left & from_here if left & from_here else left))
    return left


@inlined
def _value_and_least(rules: BotRules, boats: int) -> tuple[int, int]:
    """Of the boats together, and of the least of them."""
    value, least = 0, NO_PRICE
    while boats:
        each = int(rules.boat_value[lowest_bit(boats)])
        value, least = value + each, min(least, each)
        boats &= boats - 1
    return value, least


@inlined
def _list_payments(game: Game, rules: BotRules, mind: Mind, policy: Weights, stock: int, extra: int) -> int:
    """The sets of types and boats that buy something and have none to spare. At the end of the game, or to
    spoil the market, types to spare are welcome."""
    seat, market, count = mind.seat, mind.market, 0
    is_lavish = (game.built[seat] + 1 >= rules.buildings_to_end) | (policy.spoil >= SPOILER)
    slack, allowed = NO_PRICE * int(is_lavish), shippable(game, seat, stock, market)
    always = _boats_not_weighed(rules, mind, game.hired[seat])
    optional = boats = int(game.hired[seat]) & ~always
    certain = extra + boats_value(rules, always)
    while True:
        value, spare_boat = _value_and_least(rules, boats)
        known, types = certain + value, allowed
        while True:
            money = known + purchase_money(game, seat, market, types)
            spare = money - price_in(mind.offers[seat, min(money, SUMS - 1)])
            mind.payment_types[count], mind.payment_boats[count] = types, boats | always
            mind.payment_money[count], mind.payment_purse[count] = money, known - extra
            count += int((spare >= 0) & (spare < min(spare_boat, least_price(market, types) + slack)))
            if types == 0:
                break
            types = (types - 1) & allowed
        if boats == 0:
            return count
        boats = (boats - 1) & optional


@inlined
def _weigh_payment(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, stock: int, payment: int, voucher: int
) -> bool:
    """Returns whether it became the plan."""
    seat, types, boats = mind.seat, mind.payment_types[payment], mind.payment_boats[payment]
    market, lost = after_shipping(mind.market, types), cargo(game, seat, stock, mind.market, types, True)
    kept = dearest_to_keep(game, seat, lost, market)
    if game.owes_toll and stock - lost + kept == 0:
        return False
    money = int(mind.payment_money[payment])
    entry = mind.offers[seat, min(money, SUMS - 1)]
    offer, drawn = offer_in(mind, entry), max(price_in(entry) - money + voucher, 0)
    foresee(mind, market)
    purse = mind.purse - mind.payment_purse[payment] + unsaved(rules, boats) - drawn
    value = value_in(entry) + int(mind.urge) - int(mind.boat_held) * count_bits(boats)
    value += _worth_after(game, rules, mind, policy, offer, stock - lost + kept, purse, market)
    # Between two boats that serve alike, the deal's noise decides which goes back.
    noise = int(mind.noise) * (CHOICES + 1)
    if value + int((boats ^ noise) > (mind.plan_boats ^ noise)) <= mind.plan_worth:
        return False
    mind.plan_worth, mind.plan_offer, mind.plan_voucher = value, offer, drawn
    mind.plan_ship, mind.plan_keep, mind.plan_boats = types, kept, boats
    return True


@inlined
def _worth_after(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, offer: int, left: int, purse: int, market: int
) -> int:
    ends = game.built[mind.seat] + 1 >= rules.buildings_to_end and not game.ending and offer & 1 == 0
    if not ends or policy.valuing != BY_WEIGHTS:
        return worth(rules, mind, left, purse, market)
    bonus = int(rules.bonus_points[amount(left, mind.bonus_good)]) * int(rules.bonus_cards)
    return ending_worth(game, rules, mind, policy, offer >> 1, market) + bonus * POINT + total(left)


@kernel
def hire_worth(rules: BotRules, mind: Mind, boat: int, left: int, market: int) -> int:
    """Dollars beyond its savings break a tie, as far as a building could need them."""
    saving = rules.boat_saving[boat]
    beyond = int(min(rules.boat_value[boat], rules.dearest) - saving) * (1 - int(mind.is_random))
    beyond += int(mind.boat_leaning[boat]) if mind.has_rules else 0
    return worth(rules, mind, left, mind.purse + saving, market) + int(mind.boat_hired) + beyond


@inlined
def chosen_hire_worth(rules: BotRules, mind: Mind, boat: int, left: int, count: int) -> int:
    """As `hire_worth`, with goods of its choice still to pay from what is left."""
    if count == 0:
        return hire_worth(rules, mind, boat, left, mind.market)
    best = WORTHLESS
    start, end = bundle_span(count, rules.boat_pay_mode[boat])
    for index in range(start, end):
        if covers(left, BUNDLES[index]):
            best = max(best, hire_worth(rules, mind, boat, left - BUNDLES[index], mind.market))
    return best


@kernel
def _plan_hire(game: Game, rules: BotRules, mind: Mind, waived: int) -> None:
    best = NO_CHOICE
    boats = allowed_boats(game, mind) & payable_boats(rules, stored(mind.stock + ONE_OF_EACH * waived))
    while boats:
        boat = lowest_bit(boats)
        boats &= boats - 1
        price = int(rules.boat_pay[boat])
        start, end = bundle_span(min(waived, total(price)), MIX)
        for index in range(start, end):
            goods = price - int(BUNDLES[index])
            if not covers(price, BUNDLES[index]) or not covers(mind.stock, goods):
                continue
            left, count = mind.stock - goods, chosen_price(rules, boat, waived)
            if not can_pay_chosen(game, rules, left, boat, count):
                continue
            found = ranked(mind, chosen_hire_worth(rules, mind, boat, left, count), boat)
            if found > best:
                best, mind.plan_give = found, goods
    mind.plan_worth, mind.plan_boat = worth_in(best), choice_in(mind, best)


@kernel
def _plan_news_stand(game: Game, rules: BotRules, mind: Mind, premium: int) -> None:
    seat, stock, best = mind.seat, int(mind.stock), NO_CHOICE
    allowed = types = shippable(game, seat, stock, mind.market)
    while types:
        boats, market = allowed_boats(game, mind), after_shipping(mind.market, types)
        lost = cargo(game, seat, stock, mind.market, types, False)
        kept = dearest_to_keep(game, seat, lost, market)
        while boats and not (stock - lost + kept == 0 and game.owes_toll):
            boat = lowest_bit(boats)
            boats &= boats - 1
            if rules.boat_value[boat] == proceeds(mind.market, types) + premium:
                foresee(mind, market)
                found = ranked(mind, hire_worth(rules, mind, boat, stock - lost + kept, market), boat)
                if found > best:
                    best, mind.plan_ship, mind.plan_keep = found, types, kept
        types = (types - 1) & allowed
    mind.plan_worth, mind.plan_boat = worth_in(best), choice_in(mind, best)
