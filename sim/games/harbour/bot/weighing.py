"""A policy's close look at one action: it goes through the steps, making each choice as it would for real."""

from sim.contract import BY_WEIGHTS, NOBODY
from sim.games.harbour.bot.card_worth import purse_of, unsaved
from sim.games.harbour.bot.goods_prices import money_now, stock_worth
from sim.games.harbour.bot.leanings import borrowing_leaning, leaning_units
from sim.games.harbour.bot.mind import NO_CHOICE, POINT, Mind, choice_in, ranked, units, worth_in
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.weigh_goods import (
    MIXED_AT_ONCE,
    best_doubling,
    best_gain,
    best_gain_to_buy,
    best_loss,
    best_market,
    best_others,
    best_reduced_payment,
    best_theft,
    present_worth,
)
from sim.games.harbour.bot.weigh_spending import best_spending
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import (
    ANY_GOOD,
    BEGIN_STAY,
    BUY,
    CHANGE_MARKET,
    CHEAPER_PAY,
    COPY,
    COPY_DECK_TOP,
    COPY_REVEALED,
    DOUBLE,
    GAIN_ANY,
    GAIN_OTHERS,
    GAIN_PER,
    GAIN_SLOT,
    NEWS_STAND,
    OPPONENTS_GAIN,
    STEAL,
    TAX,
)
from sim.games.harbour.cards.goods import GOOD_TYPES, MIX, STORAGE, amount, one, stored, total
from sim.games.harbour.cards.market import good_at
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.ownership import count_of, is_unusable, sites_at
from sim.games.harbour.rules.state import ABILITY_SLOTS, NO_ACTION, SECOND_OPTION, Game
from sim.games.harbour.rules.taking_actions import can_borrow, can_pay
from sim.games.harbour.rules.tasks import MOST_GAINED
from sim.games.harbour.rules.triggers import times_of
from sim.native.kernel import inlined, kernel, lowest_bit, rare


@inlined
def weigh_from(game: Game, rules: BotRules, mind: Mind, stock: int) -> None:
    mind.stock, mind.market = stock, game.market
    mind.purse = purse_of(game, mind.seat) - unsaved(rules, game.hired[mind.seat])


@kernel
def weigh_action(game: Game, rules: BotRules, mind: Mind, policy: Weights, action: int, site: int) -> int:
    """The worth of an action from the position being weighed, apart from any action that it borrows."""
    paid, extra = 0 if rules.pays_last[action] else _weigh_payment(game, rules, mind, action), 0
    mind.stock = stored(mind.stock + rules.gain[action])
    for step in range(rules.steps[action]):
        kind = rules.step_kind[action, step]
        count, detail = int(rules.step_count[action, step]), int(rules.step_detail[action, step])
        if BUY <= kind <= NEWS_STAND:
            idle, spent = present_worth(rules, mind), best_spending(game, rules, mind, policy, kind, count)
            return extra + (spent + units(policy.unseen_building) * detail if spent > idle else idle)
        if kind == GAIN_ANY and rules.spends[action] == BUY:
            discount = rules.step_count[action, rules.steps[action] - 1]
            value = best_gain_to_buy(game, rules, mind, policy, count, detail, discount)
            if step + 2 == rules.steps[action] and count <= MIXED_AT_ONCE:
                return extra + value
        else:
            extra += _weigh_step(game, rules, mind, policy, kind, count, detail, paid, site)
    if rules.pays_last[action]:
        _weigh_last_payment(game, rules, mind, action)
    return present_worth(rules, mind) + extra


@inlined
def _weigh_payment(game: Game, rules: BotRules, mind: Mind, action: int) -> int:
    waived = ability_count(game, mind.seat, CHEAPER_PAY)
    if rules.pay_any[action] > 0:
        best_loss(rules, mind, max(rules.pay_any[action] - waived, 0), rules.pay_mode[action])
    elif waived > 0:
        best_reduced_payment(rules, mind, rules.pay[action], waived)
    else:
        mind.picked = rules.pay[action]
        mind.stock -= mind.picked
    return int(mind.picked)


@rare
def _weigh_last_payment(game: Game, rules: BotRules, mind: Mind, action: int) -> None:
    """Not expanded in place, as few actions have one."""
    _weigh_payment(game, rules, mind, action)


@inlined
def _weigh_step(
    game: Game,
    rules: BotRules,
    mind: Mind,
    policy: Weights,
    kind: int,
    count: int,
    detail: int,
    paid: int,
    site: int,
) -> int:
    """Returns what the step is worth beyond what it does to the position."""
    if kind == GAIN_ANY:
        best_gain(rules, mind, count, detail)
    elif kind == CHANGE_MARKET:
        best_market(rules, mind, detail)
    elif kind == GAIN_OTHERS:
        best_others(rules, mind, paid, count, detail)
    elif kind == GAIN_SLOT:
        mind.stock = stored(mind.stock + one(good_at(mind.market, detail)) * count)
    elif kind == GAIN_PER:
        found = count_of(game, rules, mind.seat, detail, site)
        if count == ANY_GOOD:
            best_gain(rules, mind, min(found, MOST_GAINED), MIX)
        else:
            mind.stock = stored(mind.stock + one(count) * min(found, STORAGE))
    elif kind == DOUBLE:
        best_doubling(rules, mind, detail)
    elif kind == STEAL:
        best_theft(game, rules, mind, count)
        return int(mind.rival_good) * total(mind.picked)
    else:
        return _rough_worth(game, rules, mind, policy, kind, count, detail)
    return 0


@kernel
def _rough_worth(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, kind: int, count: int, detail: int
) -> int:
    """Of a step whose outcome is up to the rivals or the deck."""
    good, rivals = int(mind.good), int(rules.seats) - 1
    if kind == OPPONENTS_GAIN:
        return -int(mind.rival_good) * count * rivals
    if kind == TAX:
        payers = 0
        for other in range(rules.seats):
            payers += int(other != mind.seat and game.stock[other] != 0)
        return (good + int(mind.rival_good)) * payers + good * int(rivals == 1)
    is_tuned = policy.valuing == BY_WEIGHTS
    unseen = policy.unseen_action if is_tuned else 1.0
    if kind == BEGIN_STAY:
        # A later turn there takes the place of another, which is as good as one good and an unseen action.
        turn = unseen * int(rules.spends[detail] == COPY_REVEALED) + rules.held_goods[detail]
        later = (turn - (unseen + 1)) * (count - 1)
        return int(good * (turn + (policy.held * count + later if is_tuned else 0.0)))
    return int(good * unseen) if kind == COPY_DECK_TOP else 0


@kernel
def best_borrowed(game: Game, rules: BotRules, mind: Mind, policy: Weights, source: int, here: int) -> int:
    """The best action to borrow, ranked as 2 * site + option, or NO_CHOICE."""
    sites = sites_at(game, rules, mind.seat, source, here)
    stock, market, best = int(mind.stock), int(mind.market), NO_CHOICE
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        card = game.card_at[site]
        for option in range(SECOND_OPTION + 1):
            if _may_borrow(game, rules, mind, card, option, here, stock):
                value = weigh_action(game, rules, mind, policy, rules.action[card, option], here)
                if policy.rule_count:
                    value += leaning_units(borrowing_leaning(game, rules, policy, card))
                best = max(best, ranked(mind, value, 2 * site + option))
                mind.stock, mind.market = stock, market
    return best


@inlined
def _may_borrow(
    game: Game, rules: BotRules, mind: Mind, card: int, option: int, here: int, stock: int
) -> bool:
    seat, action = mind.seat, rules.action[card, option]
    if game.pawn[seat] == here:
        return can_borrow(game, rules, seat, card, option)
    is_open = action != NO_ACTION and rules.copyable[card] != 0 and not is_unusable(game, seat, card)
    return is_open and can_pay(game, rules, seat, action, stock)


@kernel
def toll_before(game: Game, rules: BotRules, mind: Mind, action: int) -> int:
    """The good to pay first, or 0 to pay afterwards. Only an action that may spend everything pays first,
    and then with a good that costs it least money."""
    if not rules.spends[action] or rules.spends[action] == BEGIN_STAY:
        return 0
    stock, best = int(game.stock[mind.seat]), NO_CHOICE
    weigh_from(game, rules, mind, stock)
    for good in range(GOOD_TYPES):
        left = stock - one(good)
        if amount(stock, good) > 0 and can_pay(game, rules, mind.seat, action, left):
            value = stock_worth(rules, mind, left) + POINT * money_now(left, game.market)
            best = max(best, ranked(mind, value, good))
    return 0 if best == NO_CHOICE else one(choice_in(mind, best))


@rare
def _visit_rewards(game: Game, rules: BotRules, mind: Mind, site: int) -> int:
    """What the building's abilities bring its visitor after the action weighed, less what its owner gets."""
    seat, card, goods = mind.seat, game.card_at[site], 0.0
    for slot in range(ABILITY_SLOTS):
        each = rules.visitor_goods[card, slot]
        if each != 0 and can_pay(game, rules, seat, rules.ability_action[card, slot], mind.stock):
            goods += each * times_of(game, rules, seat, site, slot)
    is_guest = game.owner[site] != seat and game.owner[site] != NOBODY
    room = float(MOST_GAINED - total(mind.stock))
    return int(mind.good * min(goods, room) - mind.rival_good * rules.host_goods[card] * int(is_guest))


@kernel
def visit_worth(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, action: int, site: int, owes_toll: bool
) -> int:
    toll = toll_before(game, rules, mind, action) if owes_toll else 0
    weigh_from(game, rules, mind, game.stock[mind.seat] - toll)
    value = weigh_action(game, rules, mind, policy, action, site)
    if rules.spends[action] == COPY:
        borrowed = best_borrowed(
            game, rules, mind, policy, rules.step_detail[action, rules.steps[action] - 1], site
        )
        value = value if borrowed == NO_CHOICE else worth_in(borrowed)
    if rules.rewards_visits[game.card_at[site]]:
        value += _visit_rewards(game, rules, mind, site)
    if owes_toll:
        value -= int(mind.rival_good) + int(mind.good) * int(toll == 0)
    weigh_from(game, rules, mind, game.stock[mind.seat])
    return value
