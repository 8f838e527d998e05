"""The random, greedy and tuned policies: an answer to whichever task is next.

They share their searches and differ in the prices that `survey` gives them. They read the cards' numbers, and
nothing that lies face down.
"""

from sim.contract import NO_CARD
from sim.harbour.actions import can_borrow, copy_sources
from sim.harbour.choices import (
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
from sim.harbour.goods import MIX, amount, total
from sim.harbour.outlook import WORTHLESS, jitter, survey
from sim.harbour.planning import (
    best_borrowed,
    best_spending,
    best_visit,
    imagine,
    imagine_from,
    propose_visit,
    weigh_visits,
)
from sim.harbour.purchase import may_own
from sim.harbour.state import (
    ANCHOR,
    BUY,
    CHANGE_MARKET,
    CHOOSE_BOARD,
    CHOOSE_FREE_BUILDING,
    COIN,
    COPY,
    COPY_REVEALED,
    DECLINE,
    FIRST_CHOICE,
    GAIN_ANY,
    GAIN_OTHERS,
    HIRE,
    NEWS_STAND,
    NO_ABILITY,
    PAY,
    PAY_ANY,
    PAY_TAX,
    SECOND_OPTION,
    STEAL,
    TOLL,
    TOP_HAT,
    TRANSMUTE,
    VISIT,
    WAREHOUSE,
    Game,
    Move,
    Rules,
)
from sim.harbour.tasks import clear_move
from sim.harbour.weights import Mind, Weights
from sim.harbour.worth import foresee
from sim.kernel import kernel


@kernel
def propose(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move) -> None:
    top = game.tasks - 1
    kind, seat = game.task_kind[top], game.task_seat[top]
    count, detail = int(game.task_count[top]), int(game.task_detail[top])
    clear_move(move)
    if kind < FIRST_CHOICE or seat == rules.dummy:
        return
    if mind.seat != seat or mind.changes != game.changes:
        survey(game, rules, mind, policy, seat)
    foresee(mind, game.market)
    imagine_from(game, mind, game.stock[seat])
    if kind == VISIT:
        weigh_visits(game, rules, mind, policy, move, count == 1)
        propose_visit(game, rules, mind, move, best_visit(mind))
    elif kind == GAIN_ANY:
        _choose_goods(game, rules, mind, policy, move, count, detail)
    elif kind in (BUY, HIRE, NEWS_STAND):
        idle = present_worth(rules, mind) + 0.2 * (mind.noise != 0)
        if best_spending(game, rules, mind, policy, move, kind, count) <= idle:
            clear_move(move)
    else:
        _answer_other(game, rules, mind, policy, move, kind, count, detail)


@kernel
def _choose_goods(
    game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, count: int, mode: int
) -> None:
    below = game.tasks - 2
    if below >= 0 and game.task_kind[below] == BUY and game.task_seat[below] == mind.seat:
        best_gain_to_buy(game, rules, mind, policy, move, count, mode, game.task_count[below])
        clear_move(move)
    else:
        best_gain(rules, mind, count, mode)
    move.get = mind.picked


@kernel
def _answer_other(
    game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, kind: int, count: int, detail: int
) -> None:
    if kind in (TOLL, PAY_TAX, PAY_ANY):
        is_one = kind != PAY_ANY
        best_loss(rules, mind, 1 if is_one else count, MIX if is_one else detail, mind.left)
        move.give = mind.picked
    elif kind == PAY:
        best_reduced_payment(rules, mind, rules.pay[detail], count)
        move.give = mind.picked
    elif kind == GAIN_OTHERS:
        best_others(rules, mind, game.just_paid, count, detail)
        move.get = mind.picked
    elif kind == STEAL:
        best_theft(game, rules, mind, move, count)
        move.get = mind.picked
    elif kind == CHANGE_MARKET:
        best_market(rules, mind, detail)
        move.market = mind.left_market
    elif kind == COPY:
        here = game.pawn[mind.seat]
        best_borrowed(
            game, rules, mind, policy, move, copy_sources(game, rules, mind.seat, detail, here), here
        )
        clear_move(move)
        if mind.picked != DECLINE:
            move.site, move.option = mind.picked >> 1, mind.picked & 1
    elif kind == COPY_REVEALED:
        _choose_revealed(game, rules, mind, policy, move, detail, count == 1)
    elif kind == TRANSMUTE:
        choose_transmutation(rules, mind, move, game.ability_count[mind.seat])
    elif kind == CHOOSE_BOARD:
        first, second = _head_start(rules, mind, policy, count), _head_start(rules, mind, policy, detail)
        move.card = count if first >= second else detail
    elif kind == CHOOSE_FREE_BUILDING:
        move.card = _best_free_building(game, rules, mind, policy)


@kernel
def _choose_revealed(
    game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move, card: int, optional: bool
) -> None:
    seat, chosen = mind.seat, DECLINE
    best = present_worth(rules, mind) + jitter(mind, 2) if optional else WORTHLESS
    for option in range(SECOND_OPTION + 1):
        if can_borrow(game, rules, seat, card, option):
            imagine_from(game, mind, game.stock[seat])
            value = imagine(game, rules, mind, policy, move, rules.action[card, option], game.pawn[seat])
            if value + jitter(mind, option) > best:
                best, chosen = value + jitter(mind, option), option
    clear_move(move)
    move.option = chosen


@kernel
def _head_start(rules: Rules, mind: Mind, policy: Weights, card: int) -> float:
    """Of a board or a free building: its symbols, and any ability taken to be as good as a coin."""
    symbols = rules.symbols[card]
    if mind.noise != 0:
        return jitter(mind, card)
    coins = amount(symbols, COIN) + (rules.ability[card] != NO_ABILITY)
    value = policy.anchor * amount(symbols, ANCHOR) + policy.coin * coins + 0.001 * total(symbols)
    return (
        value
        + policy.top_hat * min(amount(symbols, TOP_HAT), 1)
        + policy.warehouse * amount(symbols, WAREHOUSE)
    )


@kernel
def _best_free_building(game: Game, rules: Rules, mind: Mind, policy: Weights) -> int:
    best, chosen = WORTHLESS, NO_CARD
    for index in range(game.shown_count):
        card = int(game.shown[index])
        if may_own(game, rules, mind.seat, card) and _head_start(rules, mind, policy, card) > best:
            best, chosen = _head_start(rules, mind, policy, card), card
    return chosen
