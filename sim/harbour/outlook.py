"""A policy's look at the table, once a turn: what goods, buildings and the rivals' plans are worth now."""

from sim.contract import GREEDY, NO_CARD, RANDOM
from sim.harbour.goods import amount, one, total
from sim.harbour.layout import count_of, free_roofs
from sim.harbour.purchase import may_own, price_for
from sim.harbour.scoring import visible_score
from sim.harbour.state import (
    ADJACENT_ANCHOR,
    ANCHOR,
    BUY,
    COIN,
    FIRST_OPTION,
    FIRST_SEAT_STREAM,
    GAIN_ANY,
    GAIN_OTHERS,
    GAIN_PER,
    GAIN_SLOT,
    HIRED_BOAT,
    MAX_COST,
    NO_ACTION,
    NOWHERE,
    SECOND_OPTION,
    SECOND_SPACE,
    SECOND_STORY,
    STEAL,
    TAX,
    TOP_HAT,
    WAREHOUSE,
    Game,
    Rules,
)
from sim.harbour.tasks import seat_after
from sim.harbour.weights import Mind, Weights
from sim.harbour.worth import foresee, money_now
from sim.kernel import bit, has_bit, inlined, kernel, lowest_bit
from sim.streams import draw_below, subkey

WORTHLESS = -1e9
TIE_BREAK = 0.01  # points for a good that can only break a tie
DECISIVE_LEAD = 4
PATIENT_ROUNDS, MOST_IMPATIENCE = 30, 60.0
GREEDY_URGE = 30.0  # enough that it always buys


@kernel
def survey(game: Game, rules: Rules, mind: Mind, policy: Weights, seat: int) -> None:
    mind.seat, mind.changes, mind.forecasts, mind.noise = seat, game.changes, 0, 0
    mind.bonus_good = game.bonus_good[seat]
    if mind.studied_sites < game.sites:
        _study_sites(game, rules, mind)
    _price_goods(game, rules, mind, policy, seat)
    if policy.kind == RANDOM or policy.kind == GREEDY:
        _price_naively(game, mind, policy, seat)
    _list_offers(game, rules, mind, policy, seat)
    _watch_rivals(game, rules, mind, policy, seat)
    foresee(mind, game.market)


@kernel
def _study_sites(game: Game, rules: Rules, mind: Mind) -> None:
    """Boards are left out: their owners may not have chosen them yet."""
    for site in range(max(mind.studied_sites, rules.seats), game.sites):
        card = game.card_at[site]
        action = rules.action[card, FIRST_OPTION]
        has_one_action = rules.action[card, SECOND_OPTION] == rules.action[card, SECOND_SPACE] == NO_ACTION
        if has_one_action and rules.steps[action] == 0 and rules.pay_any[action] == 0:
            mind.plain_sites |= bit(site)
        if _is_shop(rules, card):
            mind.shop_sites |= bit(site)
        if rules.points_each[card] > 0:
            mind.variable_sites |= bit(site)
        for step in range(rules.steps[action]):
            if rules.step_kind[action, step] == GAIN_PER and rules.step_detail[action, step] < HIRED_BOAT:
                mind.counted_symbols |= one(rules.step_detail[action, step])
        mind.net_goods[site] = _net_goods(rules, action)
    mind.studied_sites = game.sites


@inlined
def _is_shop(rules: Rules, card: int) -> bool:
    other = rules.action[card, SECOND_OPTION]
    return rules.spends[rules.action[card, FIRST_OPTION]] == BUY or (
        other != NO_ACTION and rules.spends[other] == BUY
    )


@kernel
def _net_goods(rules: Rules, action: int) -> float:
    """Roughly what a visit brings."""
    net = total(rules.gain[action]) - total(rules.pay[action]) - int(rules.pay_any[action])
    for step in range(rules.steps[action]):
        kind, count = rules.step_kind[action, step], int(rules.step_count[action, step])
        if kind in (GAIN_ANY, GAIN_SLOT, STEAL):
            net += count
        elif kind == GAIN_OTHERS:
            net += count * int(rules.step_detail[action, step])
        else:
            net += max(int(rules.seats) - 1, 2) if kind == TAX else 1
    return float(max(min(net, 6), 0))


@inlined
def _rivals_lead(game: Game, rules: Rules, seat: int) -> int:
    """The most buildings that a rival has towards the end."""
    most = 0
    for other in range(rules.seats):
        most = max(most, int(game.built[other]) * (other != seat))
    return most


@inlined
def has_future(game: Game, rules: Rules, seat: int) -> bool:
    """Whether the seat can still act after this turn."""
    if game.bonus_moves[seat] > 0:
        return True
    if game.ending:
        return has_bit(game.last_turns, seat)
    return not 0 < rules.solo_moves <= game.turn_number


@kernel
def _price_goods(game: Game, rules: Rules, mind: Mind, policy: Weights, seat: int) -> None:
    stock = readiness = 1.0
    mind.bonus_card, mind.spoil = policy.bonus_card, policy.spoil
    if game.ending or _rivals_lead(game, rules, seat) + 1 >= rules.buildings_to_end:
        stock, readiness = policy.late_stock, policy.late_ready
    if game.built[seat] + 1 >= rules.buildings_to_end:
        stock *= policy.last_stock
    mind.boat = policy.boat
    if not has_future(game, rules, seat):
        stock = readiness = 0.0
        mind.bonus_card, mind.boat = 1.0, min(policy.boat, 0.0)
    mind.good, mind.stacked = policy.good * stock + TIE_BREAK, policy.stacked * stock / 4
    mind.useful, mind.shippable = policy.useful * stock, policy.shippable * stock
    mind.dollar = policy.boat_dollar * stock
    mind.ready, mind.near, mind.steady = (
        policy.ready * readiness,
        policy.near * readiness,
        policy.steady * readiness,
    )
    mind.boat_points = _points_per(game, rules, mind, seat, HIRED_BOAT) * policy.point


@kernel
def _price_naively(game: Game, mind: Mind, policy: Weights, seat: int) -> None:
    """Greedy counts a good or a boat's dollar as 1, and prefers goods that it could ship at once. Random
    draws its tastes anew for every choice."""
    mind.good = mind.dollar = 1.0
    mind.shippable = 0.1
    mind.stacked = mind.useful = mind.ready = mind.near = mind.steady = 0.0
    mind.boat = mind.boat_points = mind.bonus_card = mind.spoil = 0.0
    if policy.kind == RANDOM:
        mind.noise = subkey(subkey(game.key, FIRST_SEAT_STREAM + seat), game.moves) | 1
        mind.changes = -1
        mind.good = mind.dollar = mind.shippable = 0.0


@inlined
def jitter(mind: Mind, choice: int) -> float:
    """The random policy's taste for a choice, from 0 to 1. It is 0 for every other policy."""
    return 0.0 if mind.noise == 0 else draw_below(mind.noise, choice, 1 << 20) / (1 << 20)


@kernel
def _points_per(game: Game, rules: Rules, mind: Mind, seat: int, counted: int) -> int:
    """What the seat's buildings score for one more of something."""
    points, sites = 0, int(mind.variable_sites & game.owned[seat] & ~game.unscored)
    while sites:
        card = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        if rules.points_per[card] == counted:
            points += int(rules.points_each[card])
    return points


@kernel
def points_added(game: Game, rules: Rules, mind: Mind, seat: int, card: int, upstairs: bool) -> int:
    """What buying the card adds to the score now, taking it to have one neighbour."""
    points, symbols = int(rules.points[card]), rules.symbols[card]
    if rules.points_each[card] > 0:
        counted = rules.points_per[card]
        count = 1 if counted >= ADJACENT_ANCHOR else count_of(game, rules, seat, counted, NOWHERE)
        count += (
            amount(symbols, counted) if counted < HIRED_BOAT else int(upstairs and counted == SECOND_STORY)
        )
        points += int(rules.points_each[card]) * count
    if mind.variable_sites & game.owned[seat]:
        for symbol in range(HIRED_BOAT):
            points += amount(symbols, symbol) * _points_per(game, rules, mind, seat, symbol)
        points += upstairs * _points_per(game, rules, mind, seat, SECOND_STORY)
    return points


@kernel
def _engine_worth(game: Game, rules: Rules, mind: Mind, policy: Weights, seat: int, card: int) -> float:
    """What the card is worth besides its points, for each purchase still to come."""
    symbols, site = rules.symbols[card], game.site_of[card]
    first_hat = amount(symbols, TOP_HAT) > 0 and amount(game.symbols[seat], TOP_HAT) == 0
    engine = policy.anchor * amount(symbols, ANCHOR) + policy.coin * amount(symbols, COIN)
    engine += policy.warehouse * amount(symbols, WAREHOUSE) + policy.top_hat * first_hat
    engine += policy.counted_symbol * total(symbols & mind.counted_symbols * 0xFF)
    engine += policy.growth * int(rules.points_each[card])
    if site != NOWHERE:
        engine += policy.owned_action * mind.net_goods[site] + policy.owned_shop * has_bit(
            mind.shop_sites, site
        )
    return engine


@kernel
def _list_offers(game: Game, rules: Rules, mind: Mind, policy: Weights, seat: int) -> None:
    for money in range(mind.dearest + 1):
        mind.offer_worth[money] = WORTHLESS
    mind.cheapest, mind.dearest = MAX_COST + 1, 0
    to_come = max(int(rules.buildings_to_end) - 1 - int(game.built[seat]), 0) * (game.ending == 0)
    horizon = min(
        float(to_come), 0.5 * (to_come + int(rules.buildings_to_end) - _rivals_lead(game, rules, seat))
    )
    urge = min(policy.impatience * max(int(game.round_number) - PATIENT_ROUNDS, 0), MOST_IMPATIENCE)
    ground = policy.building + policy.early_building * to_come + urge
    sites, shown = int(game.centre), int(game.shown_count)
    while sites or shown:
        if sites:
            card = int(game.card_at[lowest_bit(sites)])
            sites &= sites - 1
        else:
            shown -= 1
            card = int(game.shown[shown])
        if may_own(game, rules, seat, card):
            _weigh_card(game, rules, mind, policy, seat, card, ground, horizon)
    best, offer, price = WORTHLESS, NO_CARD, 0
    for money in range(mind.dearest + 1):
        if mind.offer_worth[money] > best:
            best, offer, price = mind.offer_worth[money], int(mind.offer[money]), int(mind.offer_price[money])
        mind.offer_worth[money], mind.offer[money], mind.offer_price[money] = best, offer, price
        mind.promise[money] = max(best, 0.0)


@inlined
def _weigh_card(
    game: Game, rules: Rules, mind: Mind, policy: Weights, seat: int, card: int, ground: float, horizon: float
) -> None:
    price = price_for(game, rules, seat, card)
    engine = _engine_worth(game, rules, mind, policy, seat, card)
    common = policy.cost * price * (game.ending == 0) + policy.bonus_action * int(rules.bonus_action[card])
    for upstairs in range(1 + (rules.small_business[card] != 0 and free_roofs(game, seat) != 0)):
        points = points_added(game, rules, mind, seat, card, upstairs == 1)
        value = policy.point * points + common
        if policy.kind == GREEDY or policy.kind == RANDOM:
            value = GREEDY_URGE + (
                points * 10.0 if policy.kind == GREEDY else jitter(mind, 2 * card + upstairs)
            )
        elif game.ending:
            value += min(policy.second_story if upstairs else ground, 0.0) * (ground < -MOST_IMPATIENCE / 2)
        elif upstairs:
            value += policy.second_story + engine * (horizon + 1)
        else:
            value += ground + engine * horizon
        _add_offer(mind, 2 * card + upstairs, price - upstairs * int(rules.second_story_discount), value)


@inlined
def _add_offer(mind: Mind, offer: int, price: int, value: float) -> None:
    price = max(price, 0)
    while mind.dearest < price:
        mind.dearest += 1
        mind.offer_worth[mind.dearest] = WORTHLESS
    mind.cheapest = min(mind.cheapest, price)
    if value > mind.offer_worth[price]:
        mind.offer_worth[price], mind.offer[price], mind.offer_price[price] = value, offer, price


@inlined
def purse_of(game: Game, seat: int) -> int:
    return int(game.boat_money[seat] + game.voucher[seat])


@kernel
def _watch_rivals(game: Game, rules: Rules, mind: Mind, policy: Weights, seat: int) -> None:
    mind.rivals = 0
    mind.rival_buys_at = mind.cheapest + int(policy.rival_margin + 8.5) - 8
    if policy.kind == GREEDY or policy.kind == RANDOM:
        return
    for steps in range(1, rules.seats):
        other = seat_after(rules, seat, steps)
        if game.ending and not has_bit(game.last_turns, other):
            continue
        rival = mind.rivals
        mind.rivals += 1
        # The offers are at this seat's prices, so a rival's purse makes up the difference in coins.
        coins = amount(game.symbols[other], COIN) - amount(game.symbols[seat], COIN)
        mind.rival_stock[rival], mind.rival_purse[rival] = game.stock[other], purse_of(game, other) + coins
        could_end = game.built[other] + 1 >= rules.buildings_to_end
        mind.rival_threat[rival] = mind.spoil + policy.spoil_ending * could_end


@kernel
def ending_worth(game: Game, rules: Rules, policy: Weights, seat: int, points: int, market: int) -> float:
    """Of ending the game with so many more points, when each rival then buys the best they can."""
    best_rival = 0
    for other in range(rules.seats):
        if other == seat:
            continue
        money = money_now(game.stock[other], market) + purse_of(game, other)
        purchase, sites = 0, int(game.centre)
        while sites:
            card = game.card_at[lowest_bit(sites)]
            sites &= sites - 1
            if rules.buyable[card] and price_for(game, rules, other, card) <= money:
                purchase = max(purchase, int(rules.points[card]))
        best_rival = max(best_rival, visible_score(game, rules, other) + purchase)
    lead = visible_score(game, rules, seat) + points - best_rival
    return policy.ending + policy.lead * max(min(lead, DECISIVE_LEAD), -DECISIVE_LEAD)
