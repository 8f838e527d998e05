"""The moves that `expert` compares: all that its prior ranks, or without one `tuned`'s best few.

They are every main action, with each card that a firm or wharf could build, and after the action a second
building, buying, selling, and selling to buy. Amounts, payments, feeding, repaying and the final action are
left to `tuned`. Where a rule or a loan habit bears on a decision, the prior only orders the moves.
"""

from sim.bots.prior import Ranker
from sim.contract import MOST_CHOICES, NO_CARD
from sim.games.le_havre.bot.buying_and_selling import purchase_gain, sale_gain
from sim.games.le_havre.bot.card_worth import OUT_OF_REACH, UNWANTED, card_worth, set_targets
from sim.games.le_havre.bot.choosing import choose, choose_best_option, review_holdings, weigh_options
from sim.games.le_havre.bot.expert_moves import (
    OPTION,
    PURCHASE,
    SALE,
    SALES_TO_BUY,
    SECOND_BUILD,
    STOP,
    ExpertMind,
    Minds,
    proceeds_of,
)
from sim.games.le_havre.bot.expert_tables import ExpertRules
from sim.games.le_havre.bot.leanings import purchase_leaning, sale_leaning
from sim.games.le_havre.bot.mind import ENTER, IMPOSSIBLE, OFFER, POSSIBLE, TARGETS
from sim.games.le_havre.bot.options import best_option
from sim.games.le_havre.bot.prices import mark_margins
from sim.games.le_havre.bot.prior_inputs import describe_choices
from sim.games.le_havre.bot.rollout import drop_dearer_firms
from sim.games.le_havre.bot.survey import survey
from sim.games.le_havre.bot.trial_copies import copy_game, copy_mind
from sim.games.le_havre.bot.trying_options import UNTRIED, Games, Moves, Policies, deciding_policy
from sim.games.le_havre.bot.weigh_building import weigh_firm
from sim.games.le_havre.bot.weighing import weigh_card
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import BUILD, WHARF
from sim.games.le_havre.cards.goods import FRANC
from sim.games.le_havre.rules.ownership import is_ship, may_own, top_ship
from sim.games.le_havre.rules.rounds import next_seat
from sim.games.le_havre.rules.state import (
    AFTER_ACTION,
    BEFORE_ACTION,
    BUILDING_AGAIN,
    END_TURN,
    PILES,
    REPAY,
    SELL,
    SHIP_TYPES,
    Game,
    Move,
    begin_move,
)
from sim.native.kernel import bit, inlined, kernel, lowest_bit

MOST_PURCHASES, MOST_DENIALS = 3, 2
CLOSE = 8.0  # francs within which the best options get exact scores
HOPELESS = -12.0  # francs; `tuned` does not underrate a purchase by more,
HOPELESS_SALE = -6.0  # nor a sale, but for its own reluctance to sell
MOST_RAISED = 12  # francs, by selling buildings to buy another


@inlined
def _add(mind: ExpertMind, sort: int, subject: int, score: float, built: int, skips: int) -> None:
    """Past the limit, which only a strange deck reaches, each takes the place of the one before."""
    index = min(mind.candidates, MOST_CHOICES - 1)
    mind.candidate_sort[index], mind.candidate_subject[index] = sort, subject
    mind.candidate_score[index] = score
    mind.candidate_built[index], mind.candidate_skips[index] = built, skips
    mind.candidates = index + 1


@kernel
def list_choices(
    games: Games, minds: Minds, moves: Moves, rules: ExpertRules, policies: Policies, ranker: Ranker
) -> int:
    game, mind, move, policy = games[0], minds[0], moves[0], deciding_policy(games[0], policies)
    mind.candidates = mind.has_copied = mind.options = 0
    mind.is_ranked = 1
    if game.is_final or game.phase not in (BEFORE_ACTION, AFTER_ACTION, BUILDING_AGAIN):
        choose(game, rules, mind, policy, move)
    elif game.phase == BEFORE_ACTION:
        weigh_options(game, rules, mind, policy, 0.0, move)
        _list_all_main_actions(game, rules, mind, policy, move)
        if mind.candidates == 0:
            choose_best_option(game, rules, mind, policy, move)
    else:
        review_holdings(game, rules, mind, policy)
        _add(mind, STOP, NO_CARD, 0.0, NO_CARD, 0)
        if game.phase == BUILDING_AGAIN:
            mark_margins(rules, mind)
            set_targets(game, rules, mind, policy)
            _list_targets(game, rules, mind, policy, NO_CARD, TARGETS, move)
        _list_all_trades(game, rules, mind, policy)
    if mind.candidates:
        describe_choices(game, rules, mind, policy, ranker)
    return mind.candidates


@inlined
def _list_all_main_actions(
    game: Game, rules: ExpertRules, mind: ExpertMind, policy: Weights, move: Move
) -> None:
    """A score as low as UNWANTED is against its strategy. All are UNTRIED until they are rated."""
    drop_dearer_firms(rules, mind)
    best = best_option(mind)
    for option in range(mind.options):
        if mind.option_score[option] >= UNWANTED / 2 or option == best:
            _list_option(game, rules, mind, policy, option, TARGETS, move)
        mind.option_score[option] += UNTRIED


@inlined
def _list_option(
    game: Game, rules: ExpertRules, mind: ExpertMind, policy: Weights, option: int, targets: int, move: Move
) -> None:
    if mind.option_way[option] == ENTER and rules.kind[mind.option_card[option]] in (BUILD, WHARF):
        _list_targets(game, rules, mind, policy, option, targets, move)
    else:
        _add(mind, OPTION, option, mind.option_score[option], NO_CARD, 0)


@kernel
def _list_targets(
    game: Game, rules: ExpertRules, mind: ExpertMind, policy: Weights, option: int, most: int, move: Move
) -> None:
    """One for each card that a firm or a wharf could build, best first. NO_CARD is the firm in use."""
    skips, first = 0, 0.0
    for rank in range(most):
        if option == NO_CARD:
            profit = weigh_firm(game, rules, mind, policy, game.firm, game.builds_left, move)
            if profit > UNWANTED / 2:
                _add(mind, SECOND_BUILD, game.firm, profit, move.target, skips)
        else:
            profit = weigh_card(game, rules, mind, policy, mind.option_card[option], move)
            if rank == 0:
                first = profit
                _add(
                    mind,
                    OPTION,
                    option,
                    mind.option_score[option],
                    move.target if first > POSSIBLE else NO_CARD,
                    0,
                )
            elif profit > UNWANTED / 2:
                _add(mind, OPTION, option, mind.option_score[option] - first + profit, move.target, skips)
        target = 0
        while target < PILES + SHIP_TYPES and mind.target[target] != move.target:
            target += 1
        if profit < POSSIBLE or target == PILES + SHIP_TYPES:
            break
        mind.skipped_lanes[target], mind.target_lanes[target] = mind.target_lanes[target], OUT_OF_REACH
        skips |= bit(target)
    while skips:
        mind.target_lanes[lowest_bit(skips)] = mind.skipped_lanes[lowest_bit(skips)]
        skips &= skips - 1


@inlined
def _list_all_trades(game: Game, rules: ExpertRules, mind: ExpertMind, policy: Weights) -> None:
    survey(game, rules, mind)
    could_raise = _could_raise(game, rules)
    for index in range(mind.cards_for_sale):
        card = mind.for_sale[index]
        missing = rules.price[card] - mind.held[FRANC]
        gain = purchase_gain(game, rules, mind, policy, card) if missing <= 0 or game.saving else IMPOSSIBLE
        if gain > HOPELESS:
            _add(mind, PURCHASE, card, gain, NO_CARD, 0)
        elif 0 < missing <= (could_raise if is_ship(rules, card) else min(could_raise, MOST_RAISED)):
            gain = _gain_by_selling(game, rules, mind, policy, card)
            if gain > HOPELESS / 2 and may_own(game, mind.seat, card):
                _add(mind, SALES_TO_BUY, card, gain, NO_CARD, 0)
    slots = game.owned[mind.seat]
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        gain = IMPOSSIBLE if rules.unsellable[card] else sale_gain(game, rules, mind, policy, card)
        if gain > max(HOPELESS_SALE - policy.sell_margin, UNWANTED / 2):
            _add(mind, SALE, card, gain, NO_CARD, 0)


@inlined
def _gain_by_selling(game: Game, rules: ExpertRules, mind: ExpertMind, policy: Weights, card: int) -> float:
    """Of buying the card. Each franc raised by a sale loses about as much again."""
    missing = rules.price[card] - mind.held[FRANC]
    gain = card_worth(game, rules, mind, policy, card) - rules.price[card] - missing
    return gain + (purchase_leaning(game, policy, card) if policy.rule_count else 0.0)


@kernel
def _could_raise(game: Game, rules: ExpertRules) -> int:
    francs, slots = 0, game.owned[game.seat]
    while slots:
        francs += proceeds_of(rules, game.card_in_slot[lowest_bit(slots)])
        slots &= slots - 1
    return francs


@kernel
def list_candidates(games: Games, minds: Minds, moves: Moves, rules: ExpertRules, policies: Policies) -> int:
    game, mind, move, policy = games[0], minds[0], moves[0], deciding_policy(games[0], policies)
    mind.candidates = mind.has_copied = mind.is_ranked = 0
    if game.phase == BEFORE_ACTION and not game.is_final:
        weigh_options(game, rules, mind, policy, CLOSE, move)
        _list_best_main_actions(game, rules, mind, policy, move)
        if rules.players > 1:
            _list_denials(games, minds, rules, policy, move)
        if mind.candidates < 2:
            choose_best_option(game, rules, mind, policy, move)
    else:
        choose(game, rules, mind, policy, move)
        if game.phase == AFTER_ACTION and not game.is_final and not _is_settled(game, policy, move):
            _list_best_purchases(game, rules, mind, policy)
            begin_move(move, END_TURN, game.seat, NO_CARD)
    return mind.candidates


@inlined
def _is_settled(game: Game, policy: Weights, move: Move) -> bool:
    """Repaying is left to `tuned`, and so is a sale that a rule prefers."""
    if move.kind == SELL and policy.rule_count:
        return sale_leaning(game, policy, move.card) > 0
    return move.kind == REPAY


@kernel
def _list_best_main_actions(
    game: Game, rules: ExpertRules, mind: ExpertMind, policy: Weights, move: Move
) -> None:
    drop_dearer_firms(rules, mind)
    for _ in range(int(policy.expert_moves)):
        option = best_option(mind)
        if option == NO_CARD or (mind.option_score[option] < UNWANTED / 2 and mind.candidates):
            break
        _list_option(game, rules, mind, policy, option, 2, move)
        mind.option_score[option] = IMPOSSIBLE
    for index in range(mind.candidates):
        if mind.candidate_skips[index] == 0:
            mind.option_score[mind.candidate_subject[index]] = mind.candidate_score[index]
    for option in range(mind.options):
        mind.option_score[option] += UNTRIED


@kernel
def _list_denials(games: Games, minds: Minds, rules: ExpertRules, policy: Weights, move: Move) -> None:
    """Taking the offers, or standing on the buildings, that the next player would like best."""
    copy_game(games, 1, 0)
    copy_mind(minds, 1, 0)
    game, mind, theirs = games[1], minds[0], minds[1]
    game.seat = game.active = next_seat(rules, game.seat)
    weigh_options(game, rules, theirs, policy, 2.0, move)
    for _ in range(MOST_DENIALS):
        wanted = best_option(theirs)
        if wanted == NO_CARD:
            return
        theirs.option_score[wanted] = IMPOSSIBLE
        way = OFFER if theirs.option_way[wanted] == OFFER else ENTER
        for option in range(mind.options):
            is_same = (
                mind.option_way[option] == way and mind.option_card[option] == theirs.option_card[wanted]
            )
            score = mind.option_score[option] - UNTRIED
            if is_same and score > UNWANTED / 2 and not _is_listed(mind, option):
                _add(mind, OPTION, option, score, NO_CARD, 0)


@kernel
def _is_listed(mind: ExpertMind, subject: int) -> bool:
    found = False
    for index in range(mind.candidates):
        found |= mind.candidate_subject[index] == subject
    return found


@kernel
def _list_best_purchases(game: Game, rules: ExpertRules, mind: ExpertMind, policy: Weights) -> None:
    _add(mind, STOP, NO_CARD, 0.0, NO_CARD, 0)
    survey(game, rules, mind)
    for _ in range(MOST_PURCHASES if mind.held[FRANC] >= mind.lowest_price else 0):
        best, highest = NO_CARD, HOPELESS
        for index in range(mind.cards_for_sale):
            gain = purchase_gain(game, rules, mind, policy, mind.for_sale[index])
            if gain > highest and not _is_listed(mind, mind.for_sale[index]):
                best, highest = mind.for_sale[index], gain
        if best == NO_CARD:
            break
        _add(mind, PURCHASE, best, highest, NO_CARD, 0)
    best, highest = NO_CARD, HOPELESS / 2
    for ship_type in range(SHIP_TYPES):
        ship = top_ship(game, ship_type)
        if ship != NO_CARD and rules.price[ship] > mind.held[FRANC]:
            gain = _gain_by_selling(game, rules, mind, policy, ship)
            if gain > highest and _could_raise(game, rules) >= rules.price[ship] - mind.held[FRANC]:
                best, highest = ship, gain
    if best != NO_CARD:
        _add(mind, SALES_TO_BUY, best, highest, NO_CARD, 0)
