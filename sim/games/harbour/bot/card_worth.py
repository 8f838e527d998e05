"""What the buildings on sale are worth to a policy, and what it is worth to end the game."""

from sim.bots.leanings import is_forbidden
from sim.contract import AT_FACE_VALUE, BUY_MOVE, BY_WEIGHTS
from sim.games.harbour.bot.goods_prices import factors, money_now, priced
from sim.games.harbour.bot.leanings import card_leaning
from sim.games.harbour.bot.mind import POINT, SUMS, WORTHLESS, Mind, units
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import (
    ANCHOR,
    BUILDING,
    CENTRE,
    COIN,
    HIRED_BOAT,
    PER_PLACE,
    SECOND_STORY,
    TOP_HAT,
    WAREHOUSE,
)
from sim.games.harbour.cards.goods import amount
from sim.games.harbour.cards.market import NO_PRICE
from sim.games.harbour.rules.ownership import count_of, free_roofs
from sim.games.harbour.rules.purchase import may_own, price_for, seats_with_last_turn
from sim.games.harbour.rules.scoring import lasting_points, visible_score
from sim.games.harbour.rules.state import NO_ACTION, NOWHERE, Game
from sim.native.kernel import count_bits, inlined, kernel, lowest_bit, rare

NO_OFFER = (WORTHLESS << 24) + NO_PRICE
DECISIVE_LEAD = 4
MOST_USED = 12.0  # goods, in one purchase
REFUSAL = -90.0  # with the weight `building` below this, it never buys
NAIVE_URGE = 40 * POINT  # enough that greedy and random always buy


@inlined
def purse_of(game: Game, seat: int) -> int:
    return int(game.boat_money[seat] + game.voucher[seat])


@inlined
def money_of(game: Game, seat: int, stock: int, market: int) -> int:
    """What the seat could pay for a building, with its coins."""
    return money_now(stock, market) + purse_of(game, seat) + amount(game.symbols[seat], COIN)


@inlined
def unsaved(rules: BotRules, boats: int) -> int:
    """The dollars of these boats that count only in a purchase, and not as savings."""
    dollars, rich = 0, int(boats & rules.rich_boats)
    while rich:
        dollars += int(rules.boat_value[lowest_bit(rich)] - rules.boat_saving[lowest_bit(rich)])
        rich &= rich - 1
    return dollars


@inlined
def rivals_built(game: Game, seat: int) -> int:
    """The most buildings that a rival has towards the end."""
    most = 0
    for other in range(len(game.built)):
        most = max(most, int(game.built[other]) * int(other != seat))
    return most


@kernel
def points_per(game: Game, rules: BotRules, mind: Mind, seat: int, counted: int) -> int:
    """What the seat's buildings score for one more of something."""
    points, sites = 0, int(mind.variable_sites & game.owned[seat] & ~game.unscored)
    while sites:
        card = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        if rules.points_per[card] == counted:
            points += int(rules.points_each[card])
    return points


@inlined
def points_added(game: Game, rules: BotRules, mind: Mind, seat: int, card: int, upstairs: int) -> int:
    if not rules.scores_more[card] and mind.variable_sites & game.owned[seat] == 0:
        return int(rules.points[card])
    return int(rules.points[card]) + _variable_points_added(game, rules, mind, seat, card, upstairs)


@kernel
def _variable_points_added(
    game: Game, rules: BotRules, mind: Mind, seat: int, card: int, upstairs: int
) -> int:
    """A card is taken to have one neighbour, and the boats to go back in the purchase."""
    points, sites = 0, int(mind.variable_sites & game.owned[seat] & ~game.unscored)
    if rules.points_each[card] > 0:
        counted = rules.points_per[card]
        count = int(counted != HIRED_BOAT)
        if count and not 0 < counted // PER_PLACE < CENTRE:
            count = count_of(game, rules, seat, counted, NOWHERE)
        points = int(rules.points_each[card]) * (count + _adds(rules, card, upstairs, counted))
    if rules.has_lasting[card]:
        symbols = game.symbols[seat] + rules.symbols[card]
        buildings = max(count_bits(game.owned[seat]), int(rules.buildings_to_end) * int(game.ending == 0))
        points += lasting_points(rules.lasting[card], buildings, symbols, game.market)
    while sites:
        owned = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        points += int(rules.points_each[owned]) * _adds(rules, card, upstairs, rules.points_per[owned])
    return min(points, 1000)


@inlined
def _adds(rules: BotRules, card: int, upstairs: int, counted: int) -> int:
    return (
        amount(rules.symbols[card], counted)
        if counted < HIRED_BOAT
        else upstairs * int(counted == SECOND_STORY) + int(counted == BUILDING)
    )


@inlined
def _symbol_factors(game: Game, mind: Mind, policy: Weights, seat: int) -> int:
    counted, demand = units(policy.counted_symbol), mind.counted_symbols
    return factors(
        units(policy.anchor) + counted * amount(demand, ANCHOR),
        units(policy.coin) + counted * amount(demand, COIN),
        units(policy.top_hat) * int(amount(game.symbols[seat], TOP_HAT) == 0)
        + counted * amount(demand, TOP_HAT),
        units(policy.warehouse) + counted * amount(demand, WAREHOUSE),
    )


@inlined
def offer_in(mind: Mind, entry: int) -> int:
    return (int(entry) >> 16 ^ int(mind.noise)) & 0xFF


@inlined
def price_in(entry: int) -> int:
    return int(entry) & 0xFFFF


@inlined
def value_in(entry: int) -> int:
    return int(entry) >> 24


@kernel
def list_offers(game: Game, rules: BotRules, mind: Mind, policy: Weights, seat: int) -> None:
    for money in range(SUMS):
        mind.offers[seat, money] = NO_OFFER
    mind.cheapest[seat], mind.offers_changes[seat] = SUMS, game.changes
    _price_purchases(game, rules, mind, policy, seat)
    sites = int(game.centre)
    while sites:
        _list_card(game, rules, mind, policy, seat, int(game.card_at[lowest_bit(sites)]))
        sites &= sites - 1
    for index in range(game.shown_count):
        _list_card(game, rules, mind, policy, seat, int(game.shown[index]))
    best = _keep_best(mind, seat, 0, NO_OFFER)
    if rules.dearest >= SUMS // 2:
        _keep_best(mind, seat, SUMS // 2, best)
    else:
        for money in range(SUMS // 2, SUMS):
            mind.offers[seat, money], mind.promise[seat, money] = best, max(value_in(best), 0)


@inlined
def _keep_best(mind: Mind, seat: int, first: int, best: int) -> int:
    """Over half the sums, as most tables have no price in the upper half."""
    for money in range(first, first + SUMS // 2):
        best = max(best, int(mind.offers[seat, money]))
        mind.offers[seat, money], mind.promise[seat, money] = best, max(value_in(best), 0)
    return best


@inlined
def _price_purchases(game: Game, rules: BotRules, mind: Mind, policy: Weights, seat: int) -> None:
    mind.ground, mind.upper, mind.later_halves = _purchase_terms(game, rules, policy, seat)
    mind.symbol_factors = _symbol_factors(game, mind, policy, seat)
    mind.point, mind.cost = units(policy.point), units(policy.cost) * int(game.ending == 0)
    mind.owned_action, mind.owned_shop = units(policy.owned_action), units(policy.owned_shop)
    mind.growth, mind.bonus_action = units(policy.growth), units(policy.bonus_action)


@inlined
def _list_card(game: Game, rules: BotRules, mind: Mind, policy: Weights, seat: int, card: int) -> None:
    if may_own(game, rules, seat, card):
        _list_story(game, rules, mind, policy, seat, card, 0)
        if rules.small_business[card] and free_roofs(game, seat):
            _list_story(game, rules, mind, policy, seat, card, 1)


@inlined
def _list_story(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, seat: int, card: int, upstairs: int
) -> None:
    points, price = points_added(game, rules, mind, seat, card, upstairs), price_for(game, rules, seat, card)
    halves = int(mind.later_halves) + 2 * upstairs * int(game.ending == 0)
    value = int(mind.point) * points + int(mind.cost) * price + int(mind.upper if upstairs else mind.ground)
    value += _engine_worth(rules, mind, card) * halves // 2
    value += int(mind.bonus_action) * int(rules.bonus_action[card]) * int(halves > 0)
    if rules.has_worth_to_own[card]:
        value += abilities_worth(rules, policy, card, halves)
    if policy.rule_count:
        leaning = card_leaning(game, rules, policy, BUY_MOVE, card)
        if is_forbidden(leaning):
            return
        value += units(leaning)
    if policy.valuing != BY_WEIGHTS:
        value = NAIVE_URGE + (
            points * 10 * POINT if policy.valuing == AT_FACE_VALUE else _random_worth(mind, card + upstairs)
        )
    price = max(price - upstairs * int(rules.second_story_discount), 0)
    entry = (value << 24) + (((2 * card + upstairs ^ int(mind.noise)) & 0xFF) << 16) + price
    mind.offers[seat, price] = max(int(mind.offers[seat, price]), entry)
    mind.cheapest[seat] = min(int(mind.cheapest[seat]), price)


@rare
def abilities_worth(rules: BotRules, policy: Weights, card: int, halves: int) -> int:
    """To their owner, with `halves` twice the purchases to come. Goods beyond a purchase's needs are lost."""
    goods = min(rules.owner_goods[card], MOST_USED) * halves / 2 + rules.bought_goods[card] * min(halves, 1)
    return units((policy.good + policy.fits_next + policy.fits_now) * goods)


@inlined
def _random_worth(mind: Mind, card: int) -> int:
    return (card + 1) * (int(mind.noise) + 1) * 0x9E37 >> 8 & 0xFF


@inlined
def _purchase_terms(game: Game, rules: BotRules, policy: Weights, seat: int) -> tuple[int, int, int]:
    """The worth of a building at ground level and upstairs, and twice the purchases that will follow it."""
    if policy.building < REFUSAL:
        return units(REFUSAL * 10), units(REFUSAL * 10), 0
    if game.ending:
        return 0, 0, 0
    built, rival = int(game.built[seat]), rivals_built(game, seat)
    to_come = int(rules.buildings_to_end) - 1 - built
    ground = policy.building + policy.early_building * to_come + policy.behind * (rival - built)
    return (
        units(ground),
        units(policy.second_story),
        min(2 * to_come, to_come + int(rules.buildings_to_end) - rival),
    )


@inlined
def _engine_worth(rules: BotRules, mind: Mind, card: int) -> int:
    """Of its symbols and its action, for each purchase to come."""
    value = priced(rules.symbols[card], mind.symbol_factors) + int(mind.owned_action) * int(
        rules.net_goods[card]
    )
    value += int(mind.owned_shop) * int(rules.shop_option[card] != NO_ACTION)
    return value + int(mind.growth) * int(rules.points_each[card])


@kernel
def _read_scores(game: Game, rules: BotRules, mind: Mind) -> None:
    mind.knows_scores = 1
    for seat in range(rules.seats):
        mind.scores[seat] = visible_score(game, rules, seat)
    for money in range(SUMS):
        mind.most_points[money] = 0
    sites = int(game.centre)
    while sites:
        card = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        cost = rules.cost[card]
        mind.most_points[cost] = max(mind.most_points[cost], rules.points[card] * rules.buyable[card])
    for money in range(1, SUMS):
        mind.most_points[money] = max(mind.most_points[money], mind.most_points[money - 1])


@kernel
def ending_worth(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int, market: int) -> int:
    """Of ending the game with this card, when each rival then buys the best that they can."""
    if not mind.knows_scores:
        _read_scores(game, rules, mind)
    seat, best_rival = mind.seat, 0
    moving = seats_with_last_turn(game, rules, seat)
    for other in range(rules.seats):
        money = money_of(game, other, game.stock[other], market)
        final = int(mind.scores[other]) + int(mind.most_points[min(money, SUMS - 1)]) * (moving >> other & 1)
        best_rival = max(best_rival, final * int(other != seat))
    lead = int(mind.scores[seat]) + points_added(game, rules, mind, seat, card, 0) - best_rival
    return units(policy.ending + policy.lead * max(min(lead, DECISIVE_LEAD), -DECISIVE_LEAD))
