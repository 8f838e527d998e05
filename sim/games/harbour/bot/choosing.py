"""The random, greedy and tuned policies: an answer to whichever task is next.

They share their searches and differ in the prices that `survey` gives them. They read the cards' numbers, and
nothing that lies face down.
"""

from sim.contract import ABILITY_MOVE, NO_CARD
from sim.games.harbour.bot.card_worth import abilities_worth
from sim.games.harbour.bot.goods_prices import foresee
from sim.games.harbour.bot.leanings import ability_leaning, borrowing_leaning, card_leaning, leaning_units
from sim.games.harbour.bot.mind import NO_CHOICE, Mind, choice_in, ranked, units
from sim.games.harbour.bot.options import propose_visit, weigh_visits
from sim.games.harbour.bot.survey import is_stale, survey
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.weigh_goods import (
    best_doubling,
    best_gain,
    best_gain_to_buy,
    best_loss,
    best_market,
    best_others,
    best_reduced_payment,
    best_theft,
    choose_transmutation,
    present_worth,
)
from sim.games.harbour.bot.weigh_spending import best_spending, propose_plan
from sim.games.harbour.bot.weighing import best_borrowed, weigh_action, weigh_from
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import (
    ANCHOR,
    BUY,
    CHANGE_MARKET,
    CHOOSE_BOARD,
    COIN,
    COPY,
    COPY_REVEALED,
    DOUBLE,
    FIRST_CHOICE,
    GAIN_ANY,
    GAIN_OTHERS,
    NEWS_STAND,
    PAY,
    PAY_ANY,
    PAY_TAX,
    STEAL,
    TOP_HAT,
    TRANSMUTE,
    TRANSMUTER,
    USE_ABILITY,
    VISIT,
    WAREHOUSE,
)
from sim.games.harbour.cards.goods import MIX, amount, total
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.moves import seat_to_move
from sim.games.harbour.rules.purchase import may_own
from sim.games.harbour.rules.state import DECLINE, FIRST_OPTION, SECOND_OPTION, Game, Move
from sim.games.harbour.rules.taking_actions import can_borrow
from sim.games.harbour.rules.tasks import clear_move
from sim.native.kernel import inlined, kernel
from sim.native.records import Records


@inlined
def choose(
    games: Records[Game],
    minds: Records[Mind],
    moves: Records[Move],
    rules: BotRules,
    policies: Records[Weights],
) -> None:
    game = games[0]
    propose(game, rules, minds[0], policies[game.policy[seat_to_move(game)]], moves[0])


@kernel
def propose(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> None:
    top = game.tasks - 1
    kind, seat = game.task_kind[top], game.task_seat[top]
    count, detail = int(game.task_count[top]), int(game.task_detail[top])
    clear_move(move)
    if kind < FIRST_CHOICE or seat == rules.dummy:
        return
    if is_stale(game, mind, seat):
        survey(game, rules, mind, policy, seat)
    foresee(mind, game.market)
    weigh_from(game, rules, mind, game.stock[seat])
    if kind == VISIT:
        weigh_visits(game, rules, mind, policy, count == 1)
        propose_visit(game, rules, mind, move, mind.best_visit)
    elif kind == GAIN_ANY:
        _choose_goods(game, rules, mind, policy, count, detail)
        move.get = mind.picked
    elif BUY <= kind <= NEWS_STAND:
        if best_spending(game, rules, mind, policy, kind, count) + (
            mind.noise & mind.is_random
        ) > present_worth(rules, mind):
            propose_plan(game, mind, move, kind)
    else:
        _answer_other(game, rules, mind, policy, move, kind, count, detail)


@kernel
def _choose_goods(game: Game, rules: BotRules, mind: Mind, policy: Weights, count: int, mode: int) -> None:
    below = game.tasks - 2
    if below >= 0 and game.task_kind[below] == BUY and game.task_seat[below] == mind.seat:
        best_gain_to_buy(game, rules, mind, policy, count, mode, game.task_count[below])
    else:
        best_gain(rules, mind, count, mode)


@kernel
def _answer_other(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move, kind: int, count: int, detail: int
) -> None:
    if PAY_ANY <= kind <= PAY_TAX:
        best_loss(rules, mind, count if kind == PAY_ANY else 1, detail if kind == PAY_ANY else MIX)
        move.give = mind.picked
    elif kind == PAY:
        best_reduced_payment(rules, mind, rules.pay[detail], count)
        move.give = mind.picked
    elif kind == GAIN_OTHERS:
        best_others(rules, mind, game.just_paid, count, detail)
        move.get = mind.picked
    elif kind == STEAL:
        best_theft(game, rules, mind, count)
        move.victim, move.get = mind.victim, mind.picked
    elif kind == CHANGE_MARKET:
        best_market(rules, mind, detail)
        move.market = mind.market
    elif kind == COPY:
        best = best_borrowed(game, rules, mind, policy, detail, game.pawn[mind.seat])
        if best != NO_CHOICE:
            move.site, move.option = choice_in(mind, best) >> 1, choice_in(mind, best) & 1
    elif kind == COPY_REVEALED:
        move.option = _choose_revealed(game, rules, mind, policy, detail, count == 1)
    elif kind == TRANSMUTE:
        leaning = card_leaning(game, rules, policy, ABILITY_MOVE, NO_CARD) if policy.rule_count else 0.0
        count = ability_count(game, mind.seat, TRANSMUTER)
        choose_transmutation(rules, mind, move, count, leaning_units(leaning))
    elif kind == DOUBLE:
        best_doubling(rules, mind, detail)
        move.get = mind.picked
    elif kind == USE_ABILITY:
        declining = ranked(mind, present_worth(rules, mind) + 1 - mind.is_random, 1)
        value = weigh_action(game, rules, mind, policy, detail, game.ability_site)
        if policy.rule_count:
            value += leaning_units(ability_leaning(game, rules, policy))
        if ranked(mind, value, 0) > declining:
            move.option = FIRST_OPTION
    elif kind == CHOOSE_BOARD:
        best = max(_head_start(rules, mind, policy, count), _head_start(rules, mind, policy, detail))
        move.card = choice_in(mind, best)
    else:
        move.card = _choose_free_building(game, rules, mind, policy)


@kernel
def _choose_revealed(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int, optional: bool
) -> int:
    seat, declining = mind.seat, SECOND_OPTION + 1
    best = ranked(mind, present_worth(rules, mind), declining) if optional else NO_CHOICE
    for option in range(SECOND_OPTION + 1):
        if can_borrow(game, rules, seat, card, option):
            weigh_from(game, rules, mind, game.stock[seat])
            value = weigh_action(game, rules, mind, policy, rules.action[card, option], game.pawn[seat])
            if policy.rule_count:
                value += leaning_units(borrowing_leaning(game, rules, policy, card))
            best = max(best, ranked(mind, value, option))
    return DECLINE if best == NO_CHOICE or choice_in(mind, best) == declining else choice_in(mind, best)


@kernel
def _head_start(rules: BotRules, mind: Mind, policy: Weights, card: int) -> int:
    """A board or a free building, ranked by its symbols. A lasting ability counts as a coin."""
    symbols = rules.symbols[card]
    coins = amount(symbols, COIN) + int(rules.has_lasting[card])
    value = policy.anchor * amount(symbols, ANCHOR) + policy.coin * coins
    value += policy.top_hat * min(amount(symbols, TOP_HAT), 1) + policy.warehouse * amount(symbols, WAREHOUSE)
    triggered = abilities_worth(rules, policy, card, 2) if rules.triggers[card] else 0
    return ranked(mind, (units(value) + total(symbols) + triggered) * (1 - int(mind.is_random)), card)


@kernel
def _choose_free_building(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> int:
    best = NO_CHOICE
    for index in range(game.shown_count):
        if may_own(game, rules, mind.seat, game.shown[index]):
            best = max(best, _head_start(rules, mind, policy, game.shown[index]))
    return NO_CARD if best == NO_CHOICE else choice_in(mind, best)
