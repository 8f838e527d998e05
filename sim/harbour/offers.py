"""What the buildings on sale are worth to a policy, and what it is worth to end the game."""

from sim.contract import GREEDY, TUNED
from sim.harbour.goods import amount
from sim.harbour.layout import count_of, free_roofs
from sim.harbour.market import NO_PRICE
from sim.harbour.mind import POINT, SUMS, WORTHLESS, Mind, units
from sim.harbour.purchase import may_own, price_for, seats_with_last_turn
from sim.harbour.scoring import visible_score
from sim.harbour.state import (
    ADJACENT_ANCHOR,
    ANCHOR,
    COIN,
    HIRED_BOAT,
    NO_ACTION,
    NOWHERE,
    SECOND_STORY,
    TOP_HAT,
    WAREHOUSE,
    Game,
    Rules,
)
from sim.harbour.weights import Weights
from sim.harbour.worth import factors, money_now, priced
from sim.kernel import inlined, kernel, lowest_bit

NO_OFFER = WORTHLESS * 256
DECISIVE_LEAD = 4
REFUSAL = -90.0  # with the weight `building` below this, it never buys
NAIVE_URGE = 40 * POINT  # enough that greedy and random always buy


@inlined
def purse_of(game: Game, seat: int) -> int:
    return int(game.boat_money[seat] + game.voucher[seat])


@inlined
def rivals_built(game: Game, rules: Rules, seat: int) -> int:
    """The most buildings that a rival has towards the end."""
    most = 0
    for other in range(len(game.built)):
        most = max(most, int(game.built[other]) * int(other != seat))
    return most


@kernel
def points_per(game: Game, rules: Rules, mind: Mind, seat: int, counted: int) -> int:
    """What the seat's buildings score for one more of something."""
    points, sites = 0, int(mind.variable_sites & game.owned[seat] & ~game.unscored)
    while sites:
        card = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        if rules.points_per[card] == counted:
            points += int(rules.points_each[card])
    return points


@inlined
def points_added(game: Game, rules: Rules, mind: Mind, seat: int, card: int, upstairs: int) -> int:
    if rules.points_each[card] == 0 and mind.variable_sites & game.owned[seat] == 0:
        return int(rules.points[card])
    return int(rules.points[card]) + _variable_points_added(game, rules, mind, seat, card, upstairs)


@kernel
def _variable_points_added(game: Game, rules: Rules, mind: Mind, seat: int, card: int, upstairs: int) -> int:
    """A card is taken to have one neighbour, and the boats to go back in the purchase."""
    points, sites = 0, int(mind.variable_sites & game.owned[seat] & ~game.unscored)
    if rules.points_each[card] > 0:
        counted = rules.points_per[card]
        count = int(counted >= ADJACENT_ANCHOR)
        if counted < HIRED_BOAT or counted == SECOND_STORY:
            count = count_of(game, rules, seat, counted, NOWHERE)
        points = int(rules.points_each[card]) * (count + _adds(rules, card, upstairs, counted))
    while sites:
        owned = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        points += int(rules.points_each[owned]) * _adds(rules, card, upstairs, rules.points_per[owned])
    return min(points, 1000)


@inlined
def _adds(rules: Rules, card: int, upstairs: int, counted: int) -> int:
    return (
        amount(rules.symbols[card], counted)
        if counted < HIRED_BOAT
        else upstairs * int(counted == SECOND_STORY)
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
    return (int(entry) ^ int(mind.noise)) & 0xFF


@kernel
def list_offers(game: Game, rules: Rules, mind: Mind, policy: Weights, seat: int) -> None:
    cheapest = SUMS
    for money in range(SUMS):
        mind.offers[seat, money] = NO_OFFER
    ground, upper, halves = _purchase_terms(game, rules, policy, seat)
    symbols, has_roof = _symbol_factors(game, mind, policy, seat), free_roofs(game, seat) != 0
    sites, shown = int(game.centre), int(game.shown_count)
    while sites or shown:
        if sites:
            card = int(game.card_at[lowest_bit(sites)])
            sites &= sites - 1
        else:
            shown -= 1
            card = int(game.shown[shown])
        if not may_own(game, rules, seat, card):
            continue
        full_price = price_for(game, rules, seat, card)
        engine = priced(rules.symbols[card], symbols) + _action_worth(rules, policy, card)
        common = units(policy.cost) * full_price * int(game.ending == 0)
        for upstairs in range(1 + int(rules.small_business[card]) * int(has_roof)):
            points = points_added(game, rules, mind, seat, card, upstairs)
            value = units(policy.point) * points + common + (upper if upstairs else ground)
            later = halves + 2 * upstairs * int(game.ending == 0)
            value += engine * later // 2 + units(policy.bonus_action) * int(rules.bonus_action[card]) * int(
                later > 0
            )
            if policy.kind < TUNED:
                value = NAIVE_URGE + (
                    points * 10 * POINT if policy.kind == GREEDY else _whim(mind, card + upstairs)
                )
            price = max(full_price - upstairs * int(rules.second_story_discount), 0)
            cheapest = min(cheapest, price)
            entry = value * 256 + offer_in(mind, 2 * card + upstairs)
            mind.offers[seat, price] = max(int(mind.offers[seat, price]), entry)
    best, price = NO_OFFER, NO_PRICE
    for money in range(SUMS):
        price = money if mind.offers[seat, money] > best else price
        best = max(best, int(mind.offers[seat, money]))
        mind.offers[seat, money], mind.offer_price[seat, money] = best, price
        mind.promise[seat, money] = max(best >> 8, 0)
    mind.cheapest[seat], mind.offers_changes[seat] = cheapest, game.changes


@inlined
def _whim(mind: Mind, card: int) -> int:
    return (card + 1) * (int(mind.noise) + 1) * 0x9E37 >> 8 & 0xFF


@inlined
def _purchase_terms(game: Game, rules: Rules, policy: Weights, seat: int) -> tuple[int, int, int]:
    """The worth of a building at ground level and upstairs, and twice the purchases that will follow it."""
    if policy.building < REFUSAL:
        return units(REFUSAL * 10), units(REFUSAL * 10), 0
    if game.ending:
        return 0, 0, 0
    built, rival = int(game.built[seat]), rivals_built(game, rules, seat)
    to_come = int(rules.buildings_to_end) - 1 - built
    ground = policy.building + policy.early_building * to_come + policy.behind * (rival - built)
    return (
        units(ground),
        units(policy.second_story),
        min(2 * to_come, to_come + int(rules.buildings_to_end) - rival),
    )


@inlined
def _action_worth(rules: Rules, policy: Weights, card: int) -> int:
    """For each purchase to come."""
    value = units(policy.owned_action) * int(rules.net_goods[card])
    value += units(policy.owned_shop) * int(rules.shop_option[card] != NO_ACTION)
    return value + units(policy.growth) * int(rules.points_each[card])


@kernel
def _read_scores(game: Game, rules: Rules, mind: Mind) -> None:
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
def ending_worth(game: Game, rules: Rules, mind: Mind, policy: Weights, card: int, market: int) -> int:
    """Of ending the game with this card, when each rival then buys the best that they can."""
    if not mind.knows_scores:
        _read_scores(game, rules, mind)
    seat, best_rival = mind.seat, 0
    moving = seats_with_last_turn(game, rules, seat)
    for other in range(rules.seats):
        money = (
            money_now(game.stock[other], market) + purse_of(game, other) + amount(game.symbols[other], COIN)
        )
        final = int(mind.scores[other]) + int(mind.most_points[min(money, SUMS - 1)]) * (moving >> other & 1)
        best_rival = max(best_rival, final * int(other != seat))
    lead = int(mind.scores[seat]) + points_added(game, rules, mind, seat, card, 0) - best_rival
    return units(policy.ending + policy.lead * max(min(lead, DECISIVE_LEAD), -DECISIVE_LEAD))
