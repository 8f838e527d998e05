"""One decision of the `random`, `greedy` or `tuned` policy."""

from sim.contract import AT_RANDOM, BY_WEIGHTS, NO_CARD
from sim.games.le_havre.bot.buying_and_selling import (
    best_purchase,
    propose_purchase,
    propose_repayment,
    propose_sale_against_loans,
)
from sim.games.le_havre.bot.card_worth import set_targets
from sim.games.le_havre.bot.leanings import find_allowed_action
from sim.games.le_havre.bot.mind import ENTER, IMPOSSIBLE, Mind
from sim.games.le_havre.bot.options import best_option, list_options
from sim.games.le_havre.bot.payments import plan_building, plan_option, set_aside_food
from sim.games.le_havre.bot.prices import count_holdings, mark_margins, set_prices, take_seat
from sim.games.le_havre.bot.random_moves import draw_share, propose_at_random
from sim.games.le_havre.bot.rivals import watch_rival
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weigh_abilities import choose_use
from sim.games.le_havre.bot.weigh_building import weigh_firm
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.goods import FOODS, FRANC
from sim.games.le_havre.rules.rounds import interest_due
from sim.games.le_havre.rules.state import (
    BEFORE_ACTION,
    BUILD_AGAIN,
    BUILDING_AGAIN,
    BUY,
    CHOOSING,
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
    begin_move,
)
from sim.games.le_havre.rules.visit_payments import find_main_action
from sim.native.kernel import inlined, kernel


@kernel
def choose(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> None:
    phase = game.phase
    mind.options = 0
    if policy.valuing == AT_RANDOM and propose_at_random(game, rules, move):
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
    elif phase == CHOOSING:
        set_prices(game, rules, mind, policy)
        set_targets(game, rules, mind, policy)
        choose_use(game, rules, mind, policy, move)
    else:
        _choose_after_action(game, rules, mind, policy, move)


@kernel
def weigh_options(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, thoroughness: float, move: Move
) -> None:
    """The best option gets an exact score, and so does any within `thoroughness` francs of it."""
    mind.thoroughness = thoroughness
    set_prices(game, rules, mind, policy)
    set_targets(game, rules, mind, policy)
    watch_rival(game, rules, mind, policy)
    list_options(game, rules, mind, policy, move)
    if policy.valuing == AT_RANDOM:
        for option in range(mind.options):
            mind.option_score[option] = draw_share(game, game.seat)
    elif mind.noise > 0:
        for option in range(mind.options):
            mind.option_score[option] += mind.noise * draw_share(game, game.seat)


@kernel
def choose_best_option(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> None:
    while True:
        option = best_option(mind)
        if option == NO_CARD:
            is_found = policy.rule_count > 0 and find_allowed_action(game, rules, policy, move)
            if not is_found and not find_main_action(game, rules, game.seat, move):
                begin_move(move, PASS, game.seat, NO_CARD)
            return
        if _buys_first(game, rules, mind, policy, option, move) or plan_option(
            game, rules, mind, policy, option, move
        ):
            return
        mind.option_score[option] = IMPOSSIBLE


@kernel
def _buys_first(game: Game, rules: BotRules, mind: Mind, policy: Weights, option: int, move: Move) -> bool:
    """A purchase that would follow the action comes before it if it saves the fee or adds to the yield."""
    used = mind.option_card[option]
    if mind.option_way[option] != ENTER or policy.valuing != BY_WEIGHTS:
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


@inlined
def review_holdings(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """After the action, at the prices from before it."""
    if mind.seat == game.seat and mind.priced_turn == game.turn + 1:
        count_holdings(game, rules, mind)
    else:
        set_prices(game, rules, mind, policy)


@kernel
def _choose_after_action(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> None:
    review_holdings(game, rules, mind, policy)
    if game.phase == BUILDING_AGAIN:
        mark_margins(rules, mind)
        set_targets(game, rules, mind, policy)
        begin_move(move, BUILD_AGAIN, game.seat, game.firm)
        is_worth_it = weigh_firm(game, rules, mind, policy, game.firm, game.builds_left, move) > 0
        if is_worth_it and plan_building(game, rules, mind, game.firm, move):
            return
        count_holdings(game, rules, mind)
    if policy.valuing == BY_WEIGHTS and not game.is_final:
        if propose_purchase(game, rules, mind, policy, move):
            return
        if policy.repay_singly and propose_repayment(game, rules, mind, policy, move):
            return
    move.kind, move.seat = END_TURN, game.seat


@kernel
def _choose_interest(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> None:
    seat = game.seat
    missing = interest_due(game, rules, seat) - game.goods[seat, FRANC]
    if policy.valuing != AT_RANDOM and (missing > 0 or game.goods[seat, FRANC] >= rules.loan_repay):
        take_seat(game, rules, mind, policy)
        if propose_repayment(game, rules, mind, policy, move):
            return
        if missing > 0 and propose_sale_against_loans(game, rules, mind, policy, missing, move):
            return
    move.kind, move.seat = PAY_INTEREST, seat


@kernel
def _choose_feeding(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> None:
    due = game.food_due[game.seat]
    begin_move(move, FEED, game.seat, NO_CARD)
    if due == 0:
        return
    take_seat(game, rules, mind, policy)
    missing = due - mind.food
    if (
        missing > 0
        and policy.valuing != AT_RANDOM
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
def _choose_order(game: Game, rules: BotRules, move: Move) -> None:
    """Brings the richer of the two special buildings forward. Only now may the policy see them."""
    top, below = game.specials[game.specials_unseen - 1], game.specials[game.specials_unseen - 2]
    begin_move(move, ORDER_SPECIALS, game.seat, NO_CARD)
    move.times[0] = rules.visit_yield[below] > rules.visit_yield[top]
