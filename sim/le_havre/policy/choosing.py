"""One decision of the `random`, `greedy` or `tuned` policy."""

from sim.contract import GREEDY, NO_CARD, RANDOM
from sim.kernel import kernel
from sim.le_havre.goods import FOODS, FRANC
from sim.le_havre.last_resort import find_main_action
from sim.le_havre.policy.cards import set_targets
from sim.le_havre.policy.dealing import (
    best_purchase,
    propose_purchase,
    propose_repayment,
    propose_sale_against_loans,
)
from sim.le_havre.policy.luck import luck
from sim.le_havre.policy.mind import ENTER, IMPOSSIBLE, Mind
from sim.le_havre.policy.options import best_option, list_options
from sim.le_havre.policy.planning import plan_building, plan_option, set_aside_food
from sim.le_havre.policy.prices import count_holdings, mark_margins, set_prices, take_seat
from sim.le_havre.policy.weigh_building import weigh_firm
from sim.le_havre.policy.weights import Weights
from sim.le_havre.policy.whims import propose_whim
from sim.le_havre.rounds import interest_on
from sim.le_havre.state import (
    BEFORE_ACTION,
    BUILD_AGAIN,
    BUILDING_AGAIN,
    BUY,
    END_TURN,
    FEED,
    FEEDING,
    INTEREST,
    ORDER_SPECIALS,
    ORDERING_SPECIALS,
    PASS,
    PAY_INTEREST,
    TOWN,
    Game,
    Move,
    Rules,
    begin_move,
)


@kernel
def choose(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move) -> None:
    phase = game.phase
    mind.options = 0
    if policy.kind == RANDOM and propose_whim(game, rules, move):
        return
    if phase == BEFORE_ACTION:
        weigh_options(game, rules, mind, policy, 0.0, move)
        choose_best_option(game, rules, mind, policy, move)
    elif phase == FEEDING:
        _choose_feeding(game, rules, mind, policy, move)
    elif phase == INTEREST:
        _choose_interest(game, rules, mind, policy, move)
    elif phase == ORDERING_SPECIALS:
        _choose_order(game, rules, move)
    else:
        _choose_after_action(game, rules, mind, policy, move)


@kernel
def weigh_options(
    game: Game, rules: Rules, mind: Mind, policy: Weights, thoroughness: float, move: Move
) -> None:
    """The best option gets an exact score, and so does any within `thoroughness` francs of it."""
    mind.thoroughness = thoroughness
    set_prices(game, rules, mind, policy)
    set_targets(game, rules, mind, policy)
    list_options(game, rules, mind, policy, move)
    if policy.kind == RANDOM:
        for option in range(mind.options):
            mind.option_score[option] = luck(game, game.seat)
    elif mind.noise > 0:
        for option in range(mind.options):
            mind.option_score[option] += mind.noise * luck(game, game.seat)


@kernel
def choose_best_option(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move) -> None:
    while True:
        option = best_option(mind)
        if option == NO_CARD:
            if not find_main_action(game, rules, game.seat, move):
                begin_move(move, PASS, game.seat, NO_CARD)
            return
        if _buys_first(game, rules, mind, policy, option, move) or plan_option(
            game, rules, mind, policy, option, move
        ):
            return
        mind.option_score[option] = IMPOSSIBLE


@kernel
def _buys_first(game: Game, rules: Rules, mind: Mind, policy: Weights, option: int, move: Move) -> bool:
    """A purchase that would follow the action comes before it if it saves the fee or adds to the yield."""
    used = mind.option_card[option]
    if mind.option_way[option] != ENTER or policy.kind in (RANDOM, GREEDY):
        return False
    symbol = rules.helped_by[used]
    if symbol < 0 and (game.place[used] != TOWN or rules.price[used] > mind.held[FRANC]):
        return False
    card = best_purchase(game, rules, mind, policy)
    if card == NO_CARD:
        return False
    helps = symbol >= 0 and rules.symbols[card, symbol] > 0
    leaves_fee = mind.food - rules.price[card] >= rules.fee_food[used] + rules.fee_francs[used]
    if card == used or (helps and leaves_fee):
        begin_move(move, BUY, game.seat, card)
        return True
    return False


@kernel
def _choose_after_action(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move) -> None:
    if mind.seat == game.seat and mind.priced_turn == game.turn + 1:
        count_holdings(game, rules, mind)
    else:
        set_prices(game, rules, mind, policy)
    if game.phase == BUILDING_AGAIN:
        mark_margins(rules, mind)
        set_targets(game, rules, mind, policy)
        begin_move(move, BUILD_AGAIN, game.seat, game.firm)
        is_worth_it = weigh_firm(game, rules, mind, policy, game.firm, game.builds_left, move) > 0
        if is_worth_it and plan_building(game, rules, mind, game.firm, move):
            return
        count_holdings(game, rules, mind)
    if policy.kind not in (RANDOM, GREEDY) and not game.is_final:
        if propose_purchase(game, rules, mind, policy, move):
            return
        if policy.repay_singly and propose_repayment(game, rules, mind, policy, move):
            return
    move.kind, move.seat = END_TURN, game.seat


@kernel
def _choose_interest(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move) -> None:
    seat = game.seat
    missing = interest_on(rules, game.loans[seat]) - game.goods[seat, FRANC]
    if policy.kind != RANDOM and (missing > 0 or game.goods[seat, FRANC] >= rules.loan_repay):
        take_seat(game, rules, mind, policy)
        if propose_repayment(game, rules, mind, policy, move):
            return
        if missing > 0 and propose_sale_against_loans(game, rules, mind, policy, missing, move):
            return
    move.kind, move.seat = PAY_INTEREST, seat


@kernel
def _choose_feeding(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move) -> None:
    due = game.food_due[game.seat]
    begin_move(move, FEED, game.seat, NO_CARD)
    if due == 0:
        return
    take_seat(game, rules, mind, policy)
    missing = due - mind.food
    if (
        missing > 0
        and policy.kind != RANDOM
        and propose_sale_against_loans(game, rules, mind, policy, missing, move)
    ):
        return
    for food in FOODS:
        mind.spare[food], mind.premium[food], mind.wanted[food] = mind.eating_price[game.seat, food], 0.0, 0.0
        move.food[food] = mind.held[food] if missing >= 0 else 0
    mind.priced_turn = 0
    if missing < 0:
        set_aside_food(rules, mind, due, move.food)


@kernel
def _choose_order(game: Game, rules: Rules, move: Move) -> None:
    """Brings the richer of the two special buildings forward. Only now may the policy see them."""
    top, below = game.specials[game.specials_unseen - 1], game.specials[game.specials_unseen - 2]
    begin_move(move, ORDER_SPECIALS, game.seat, NO_CARD)
    move.times[0] = rules.visit_yield[below] > rules.visit_yield[top]
