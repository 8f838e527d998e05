"""A policy's choice of where to go: each visit is imagined, step by step, and the best is taken."""

from sim.contract import NOBODY, RANDOM, TUNED
from sim.harbour.actions import can_borrow, can_pay, can_take, copy_sources
from sim.harbour.choices import (
    best_gain,
    best_gain_to_buy,
    best_loss,
    best_market,
    best_others,
    best_reduced_payment,
    best_theft,
    present_worth,
    stock_worth,
)
from sim.harbour.goods import GOOD_TYPES, MIX, STORAGE, amount, covers, one, stored, total
from sim.harbour.layout import count_of
from sim.harbour.market import good_at
from sim.harbour.outlook import WORTHLESS, jitter, purse_of
from sim.harbour.shipping import boats_for
from sim.harbour.spending import best_hire, best_news_stand, best_purchase, hire_worth
from sim.harbour.state import (
    ANY_GOOD,
    BUY,
    CHANGE_MARKET,
    CHEAPER_PAY,
    COPY,
    COPY_DECK_TOP,
    DECLINE,
    ENTER_ESCAPE_ROOM,
    FIRST_OPTION,
    FREE_VISIT,
    GAIN_ANY,
    GAIN_OTHERS,
    GAIN_PER,
    GAIN_SLOT,
    HIRE,
    MAX_SITES,
    NEWS_STAND,
    NO_ACTION,
    NOWHERE,
    OPPONENTS_GAIN,
    SECOND_OPTION,
    SECOND_SPACE,
    STEAL,
    TAX,
    Game,
    Move,
    Rules,
)
from sim.harbour.tasks import MOST_GAINED, ability_count, clear_move
from sim.harbour.visits import open_spaces, toll_sites
from sim.harbour.weights import Mind, Weights
from sim.harbour.worth import foresee, money_now, next_purchase, promise
from sim.kernel import bit, has_bit, inlined, kernel, lowest_bit

UNKNOWN = -2e9  # a worth that is still to be worked out


@inlined
def imagine_from(game: Game, mind: Mind, stock: int) -> None:
    mind.left, mind.left_purse, mind.left_market = stock, purse_of(game, mind.seat), game.market


@kernel
def imagine(
    game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, action: int, site: int
) -> float:
    """The worth of an action that borrows no other, from the position in the mind. `move` is scratch space."""
    seat, value, extra = mind.seat, UNKNOWN, 0.0
    paid = _imagine_payment(game, rules, mind, action)
    mind.left = stored(mind.left + rules.gain[action])
    for step in range(rules.steps[action]):
        kind = rules.step_kind[action, step]
        count, detail = int(rules.step_count[action, step]), int(rules.step_detail[action, step])
        if kind == GAIN_ANY and rules.spends[action] == BUY:
            discount = rules.step_count[action, rules.steps[action] - 1]
            best_gain_to_buy(game, rules, mind, policy, move, count, detail, discount)
            value = UNKNOWN
        elif kind == GAIN_ANY:
            value = best_gain(rules, mind, count, detail)
        elif kind == CHANGE_MARKET:
            value = best_market(rules, mind, detail)
        elif kind == GAIN_OTHERS:
            value = best_others(rules, mind, paid, count, detail)
        elif kind == GAIN_SLOT:
            mind.left, value = stored(mind.left + one(good_at(mind.left_market, detail)) * count), UNKNOWN
        elif kind == GAIN_PER:
            value = _imagine_gain_per(rules, mind, count, count_of(game, rules, seat, detail, site))
        elif kind == STEAL:
            value = best_theft(game, rules, mind, move, count)
            extra += policy.rival_good * total(mind.picked)
        elif kind in (BUY, HIRE, NEWS_STAND):
            spent = best_spending(game, rules, mind, policy, move, kind, count)
            value = max(present_worth(rules, mind) if value == UNKNOWN else value, spent)
            extra += policy.unseen_building * detail * (spent >= value)
        else:
            extra += _rough_worth(game, rules, mind, policy, kind, count)
    return (present_worth(rules, mind) if value == UNKNOWN else value) + extra


@inlined
def _imagine_payment(game: Game, rules: Rules, mind: Mind, action: int) -> int:
    waived = ability_count(game, mind.seat, CHEAPER_PAY)
    if rules.pay_any[action] > 0:
        best_loss(rules, mind, max(rules.pay_any[action] - waived, 0), rules.pay_mode[action], mind.left)
    elif waived > 0:
        best_reduced_payment(rules, mind, rules.pay[action], waived)
    else:
        mind.left -= rules.pay[action]
        return int(rules.pay[action])
    return int(mind.picked)


@inlined
def _imagine_gain_per(rules: Rules, mind: Mind, good: int, count: int) -> float:
    if good == ANY_GOOD:
        return best_gain(rules, mind, min(count, MOST_GAINED), MIX)
    mind.left = stored(mind.left + one(good) * min(count, STORAGE))
    return UNKNOWN


@kernel
def best_spending(
    game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, kind: int, count: int
) -> float:
    if kind == BUY:
        return best_purchase(game, rules, mind, policy, move, count)
    if kind == HIRE:
        return best_hire(game, rules, mind, move, count)
    return best_news_stand(game, rules, mind, move, count)


@kernel
def _rough_worth(game: Game, rules: Rules, mind: Mind, policy: Weights, kind: int, count: int) -> float:
    """Of a step whose outcome is up to the rivals or the deck."""
    good = mind.good + mind.useful + mind.shippable
    if kind == OPPONENTS_GAIN:
        return -policy.rival_good * count * (int(rules.seats) - 1) * (policy.kind >= TUNED)
    if kind == TAX:
        payers = 0
        for other in range(rules.seats):
            payers += other != mind.seat and game.stock[other] != 0
        return (good + policy.rival_good) * payers + good * (rules.seats == 2)
    unseen = policy.unseen_action * good / 0.55 * (policy.kind >= TUNED) + good * (policy.kind < TUNED)
    if kind == COPY_DECK_TOP:
        return unseen
    return (unseen + good + policy.held * count * good) * (kind == ENTER_ESCAPE_ROOM)


@kernel
def best_borrowed(
    game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, sites: int, here: int
) -> float:
    """Leaves the site and option to borrow in `mind.picked`, as 2 * site + option, or DECLINE."""
    stock, market, best, best_left, choice = mind.left, mind.left_market, WORTHLESS, mind.left, DECLINE
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        card = game.card_at[site]
        for option in range(SECOND_OPTION + 1):
            action = rules.action[card, option]
            if _may_borrow(game, rules, mind, card, option, here, stock):
                mind.left, mind.left_market = stock, market
                value = imagine(game, rules, mind, policy, move, action, here) + jitter(
                    mind, 2 * site + option
                )
                if value > best:
                    best, best_left, choice = value, mind.left, 2 * site + option
    mind.left, mind.left_market, mind.picked = best_left, market, choice
    return best


@inlined
def _may_borrow(game: Game, rules: Rules, mind: Mind, card: int, option: int, here: int, stock: int) -> bool:
    seat, action = mind.seat, rules.action[card, option]
    if game.pawn[seat] == here:
        return can_borrow(game, rules, seat, card, option)
    is_open = action != NO_ACTION and rules.copyable[card] != 0 and card != game.unusable_card[seat]
    return is_open and can_pay(game, rules, seat, action, stock)


@kernel
def toll_before(game: Game, rules: Rules, mind: Mind, action: int) -> int:
    """The good to pay first, or 0 to pay afterwards. Only an action that may spend everything pays first."""
    if not rules.spends[action] or rules.spends[action] == ENTER_ESCAPE_ROOM:
        return 0
    stock, best, toll = int(game.stock[mind.seat]), WORTHLESS, 0
    imagine_from(game, mind, stock)
    for good in range(GOOD_TYPES):
        if amount(stock, good) > 0 and can_pay(game, rules, mind.seat, action, stock - one(good)):
            value = stock_worth(rules, mind, stock - one(good)) + money_now(stock - one(good), game.market)
            if value + jitter(mind, good) > best:
                best, toll = value + jitter(mind, good), one(good)
    return toll


@kernel
def _visit_worth(
    game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, action: int, site: int, owes_toll: bool
) -> float:
    seat = mind.seat
    toll = toll_before(game, rules, mind, action) if owes_toll else 0
    imagine_from(game, mind, game.stock[seat] - toll)
    value = imagine(game, rules, mind, policy, move, action, site)
    if rules.spends[action] == COPY:
        sources = copy_sources(game, rules, seat, rules.step_detail[action, rules.steps[action] - 1], site)
        borrowed = best_borrowed(game, rules, mind, policy, move, sources, site)
        value = value if borrowed == WORTHLESS else borrowed
    if owes_toll and toll == 0:
        before = present_worth(rules, mind)
        value += max(best_loss(rules, mind, 1, MIX, mind.left) - before, -2.0 * abs(before) - 1.0)
    return value - policy.rival_good * (owes_toll and policy.kind >= TUNED)


@kernel
def _standing_worth(game: Game, rules: Rules, mind: Mind, policy: Weights, site: int, tolls: int) -> float:
    """What standing on the site does, apart from its action."""
    seat, owner = mind.seat, game.owner[site]
    if policy.kind < TUNED:
        return 0.0
    if owner == NOBODY:
        return policy.central * mind.good
    value = (mind.good + mind.useful) * ability_count(game, seat, FREE_VISIT) * (owner != seat)
    if site == seat and (mind.shop_sites | (bit(rules.seats) - 1)) & game.in_play & ~tolls == bit(site):
        if mind.ready != 0:
            value -= policy.stranded * next_purchase(mind, mind.left, mind.left_purse, mind.left_market)
    elif site == owner and owner != seat:
        value += policy.block * promise(
            mind, money_now(game.stock[owner], game.market) + purse_of(game, owner)
        )
    return value


@inlined
def _note_visit(mind: Mind, place: int, option: int, value: float) -> None:
    index = mind.visits
    mind.visit_place[index], mind.visit_option[index], mind.visit_worth[index] = place, option, value
    mind.visits = index + 1


@kernel
def weigh_visits(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, optional: bool) -> None:
    seat, stock = mind.seat, int(game.stock[mind.seat])
    first, second = open_spaces(game, rules, seat)
    tolls = toll_sites(game, seat)
    mind.visits = 0
    foresee(mind, game.market)
    imagine_from(game, mind, stock)
    if optional:
        _note_visit(mind, NOWHERE, DECLINE, present_worth(rules, mind))
    boats = boats_for(game, seat)
    while boats:
        boat = lowest_bit(boats)
        boats &= boats - 1
        if covers(stock, rules.boat_pay[boat]):
            value = hire_worth(rules, mind, boat, stock - rules.boat_pay[boat], game.market)
            _note_visit(mind, MAX_SITES + boat, DECLINE, value)
    sites = first | second
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        owes_toll = has_bit(tolls, site)
        for option in range(FIRST_OPTION, SECOND_SPACE + 1):
            action = rules.action[game.card_at[site], option]
            is_open = has_bit(second if option == SECOND_SPACE else first, site)
            if is_open and can_take(game, rules, seat, action, site, owes_toll):
                value = 0.0
                if policy.kind != RANDOM:
                    value = _visit_worth(game, rules, mind, policy, move, action, site, owes_toll)
                    value += _standing_worth(game, rules, mind, policy, site, tolls)
                _note_visit(mind, site, option, value)
    if policy.kind == RANDOM:
        for index in range(mind.visits):
            mind.visit_worth[index] = jitter(mind, index)


@inlined
def best_visit(mind: Mind) -> int:
    best = 0
    for index in range(1, mind.visits):
        if mind.visit_worth[index] > mind.visit_worth[best]:
            best = index
    return best


@kernel
def propose_visit(game: Game, rules: Rules, mind: Mind, move: Move, index: int) -> None:
    """Turns one of the weighed visits into a move. With none weighed, the pawn comes off the table."""
    clear_move(move)
    place = mind.visit_place[index] if index < mind.visits else NOWHERE
    if place >= MAX_SITES:
        move.boat = place - MAX_SITES
        move.give = rules.boat_pay[move.boat]
    elif place != NOWHERE:
        move.site, move.option = place, mind.visit_option[index]
        if has_bit(toll_sites(game, mind.seat), place):
            move.give = toll_before(game, rules, mind, rules.action[game.card_at[place], move.option])
