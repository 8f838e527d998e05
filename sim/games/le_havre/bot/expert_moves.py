"""The moves that `expert` compares: `tuned`'s best few, and some that `tuned` never proposes."""

from sim.bots.leanings import beyond_trust
from sim.contract import NO_CARD, PLAYING
from sim.games.le_havre.bot.buying_and_selling import purchase_gain, sale_gain
from sim.games.le_havre.bot.card_worth import OUT_OF_REACH, UNWANTED, card_worth
from sim.games.le_havre.bot.choosing import choose, choose_best_option, weigh_options
from sim.games.le_havre.bot.leanings import own_leaning, purchase_leaning, sale_leaning
from sim.games.le_havre.bot.mind import ENTER, IMPOSSIBLE, OFFER, POSSIBLE, Mind
from sim.games.le_havre.bot.options import best_option
from sim.games.le_havre.bot.rollout import drop_dearer_firms
from sim.games.le_havre.bot.survey import survey
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.trial_copies import copy_game, copy_mind, restore_game
from sim.games.le_havre.bot.trying_options import UNTRIED, Games, Moves, Policies, deciding_policy
from sim.games.le_havre.bot.weighing import weigh_card
from sim.games.le_havre.bot.weights import MOST_EXPERT_MOVES, Weights
from sim.games.le_havre.cards.effects import BUILD, WHARF
from sim.games.le_havre.cards.goods import FOODS, FRANC
from sim.games.le_havre.rules.moves import apply_move
from sim.games.le_havre.rules.ownership import top_ship
from sim.games.le_havre.rules.state import (
    AFTER_ACTION,
    BEFORE_ACTION,
    BUY,
    END_TURN,
    ORDERING_SPECIALS,
    PILES,
    REPAY,
    SELL,
    SHIP_TYPES,
    Game,
    Move,
    begin_move,
)
from sim.native.kernel import inlined, kernel, lowest_bit
from sim.native.records import Floats, Ints, Records, shape

MOST_PURCHASES, MOST_DENIALS = 3, 2
CANDIDATES = 2 * MOST_EXPERT_MOVES + MOST_DENIALS
CLOSE = 8.0  # francs within which the best options get exact scores
HOPELESS = -12.0  # francs; `tuned` does not underrate a purchase by more

# What a candidate is. Its subject is an option, or a card.
OPTION, STOP, PURCHASE, SALES_FOR_SHIP = range(4)


class ExpertMind(Mind):
    candidates: int
    candidate_sort: Ints = shape(CANDIDATES)
    candidate_subject: Ints = shape(CANDIDATES)
    candidate_skips: Ints = shape(
        CANDIDATES
    )  # a target that it does not build, for the next best; or NO_CARD
    candidate_score: Floats = shape(CANDIDATES)


Minds = Records[ExpertMind]


@inlined
def _add(mind: ExpertMind, sort: int, subject: int, skips: int, score: float) -> None:
    index = mind.candidates
    mind.candidate_sort[index], mind.candidate_subject[index] = sort, subject
    mind.candidate_skips[index], mind.candidate_score[index] = skips, score
    mind.candidates += 1


@kernel
def list_candidates(games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies) -> int:
    game, mind, move, policy = games[0], minds[0], moves[0], deciding_policy(games[0], policies)
    mind.candidates = 0
    if game.phase == BEFORE_ACTION and not game.is_final:
        weigh_options(game, rules, mind, policy, CLOSE, move)
        _list_main_actions(game, rules, mind, policy, move)
        if rules.players > 1:
            _list_denials(games, minds, rules, policy, move)
        if mind.candidates < 2:
            choose_best_option(game, rules, mind, policy, move)
    else:
        choose(game, rules, mind, policy, move)
        if game.phase == AFTER_ACTION and not game.is_final and not _is_settled(game, policy, move):
            _list_purchases(game, rules, mind, policy)
            begin_move(move, END_TURN, game.seat, NO_CARD)
    return mind.candidates


@inlined
def _is_settled(game: Game, policy: Weights, move: Move) -> bool:
    """Repaying is left to `tuned`, and so is a sale that a rule prefers."""
    if move.kind == SELL and policy.rule_count:
        return sale_leaning(game, policy, move.card) > 0
    return move.kind == REPAY


@kernel
def _list_main_actions(game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, move: Move) -> None:
    """Those listed are left with a score that is UNTRIED, like the rest, until they are rated."""
    drop_dearer_firms(rules, mind)
    for _ in range(int(policy.expert_moves)):
        option = best_option(mind)
        if option == NO_CARD:
            break
        score, card = mind.option_score[option], mind.option_card[option]
        if score < UNWANTED / 2 and mind.candidates:  # against its strategy's constraints
            break
        _add(mind, OPTION, option, NO_CARD, score)
        mind.option_score[option] = IMPOSSIBLE
        if mind.option_way[option] == ENTER and rules.kind[card] in (BUILD, WHARF):
            _list_second_target(game, rules, mind, policy, option, score, move)
    for index in range(mind.candidates):
        if mind.candidate_skips[index] == NO_CARD:
            mind.option_score[mind.candidate_subject[index]] = mind.candidate_score[index]
    for option in range(mind.options):
        mind.option_score[option] += UNTRIED


@kernel
def _list_second_target(
    game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, option: int, score: float, move: Move
) -> None:
    card = mind.option_card[option]
    first = weigh_card(game, rules, mind, policy, card, move)
    for target in range(PILES + SHIP_TYPES if first > POSSIBLE else 0):
        if mind.target[target] == move.target:
            lanes, mind.target_lanes[target] = mind.target_lanes[target], OUT_OF_REACH
            second = weigh_card(game, rules, mind, policy, card, move)
            mind.target_lanes[target] = lanes
            if second > UNWANTED / 2:
                _add(mind, OPTION, option, target, score - first + second)
            return


@kernel
def _list_denials(games: Games, minds: Minds, rules: BotRules, policy: Weights, move: Move) -> None:
    """Taking the offers, or standing on the buildings, that the next player would like best."""
    copy_game(games, 1, 0)
    copy_mind(minds, 1, 0)
    game, mind, theirs = games[1], minds[0], minds[1]
    game.seat = game.active = game.seat + 1 if game.seat + 1 < rules.players else 0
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
            if (
                is_same
                and mind.option_score[option] - UNTRIED > UNWANTED / 2
                and not _is_listed(mind, option)
            ):
                _add(mind, OPTION, option, NO_CARD, mind.option_score[option] - UNTRIED)


@kernel
def _is_listed(mind: ExpertMind, subject: int) -> bool:
    found = False
    for index in range(mind.candidates):
        found |= mind.candidate_subject[index] == subject
    return found


@kernel
def _list_purchases(game: Game, rules: BotRules, mind: ExpertMind, policy: Weights) -> None:
    _add(mind, STOP, NO_CARD, NO_CARD, 0.0)
    survey(game, rules, mind)
    for _ in range(MOST_PURCHASES if mind.held[FRANC] >= mind.lowest_price else 0):
        best, highest = NO_CARD, HOPELESS
        for index in range(mind.cards_for_sale):
            gain = purchase_gain(game, rules, mind, policy, mind.for_sale[index])
            if gain > highest and not _is_listed(mind, mind.for_sale[index]):
                best, highest = mind.for_sale[index], gain
        if best == NO_CARD:
            break
        _add(mind, PURCHASE, best, NO_CARD, highest)
    best, highest = NO_CARD, HOPELESS / 2
    for ship_type in range(SHIP_TYPES):
        ship = top_ship(game, ship_type)
        if ship != NO_CARD and rules.price[ship] > mind.held[FRANC]:
            # Each franc raised by a sale loses about as much again.
            missing = rules.price[ship] - mind.held[FRANC]
            gain = card_worth(game, rules, mind, policy, ship) - rules.price[ship] - missing
            gain += purchase_leaning(game, policy, ship) if policy.rule_count else 0.0
            if gain > highest and _could_raise(game, rules) >= missing:
                best, highest = ship, gain
    if best != NO_CARD:
        _add(mind, SALES_FOR_SHIP, best, NO_CARD, highest)


@inlined
def _proceeds(rules: BotRules, card: int) -> int:
    return 0 if rules.unsellable[card] else rules.value[card] // 2


@kernel
def _could_raise(game: Game, rules: BotRules) -> int:
    francs, slots = 0, game.owned[game.seat]
    while slots:
        francs += _proceeds(rules, game.card_in_slot[lowest_bit(slots)])
        slots &= slots - 1
    return francs


@kernel
def try_candidate(
    games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies, index: int
) -> float:
    if index == 0:
        copy_game(games, 1, 0)
    else:
        restore_game(games, 1, 0)
    game, first, policy = games[1], moves[1 + index], deciding_policy(games[0], policies)
    sort, subject = minds[0].candidate_sort[index], minds[0].candidate_subject[index]
    by_rules = 0.0
    if sort == STOP:
        begin_move(first, END_TURN, game.seat, NO_CARD)
    elif sort == PURCHASE:
        begin_move(first, BUY, game.seat, subject)
        by_rules = _try_move(game, rules, policy, game.seat, first)
    elif sort == SALES_FOR_SHIP:
        by_rules = _sell_to_buy(game, rules, minds[0], policy, subject, first, moves[CANDIDATES + 1])
    else:
        copy_mind(minds, 1, 0)
        mind, skipped = minds[1], minds[0].candidate_skips[index]
        if skipped != NO_CARD:
            mind.target_lanes[skipped] = OUT_OF_REACH
        mind.option_score[subject] = -IMPOSSIBLE
        choose_best_option(game, rules, mind, policy, first)
        by_rules = _try_move(game, rules, policy, game.seat, first)
        by_rules += _finish_turn(game, rules, mind, policy, games[0].seat, moves[CANDIDATES + 1])
    leaning = policy.expert_trust * minds[0].candidate_score[index] + beyond_trust(
        by_rules, policy.expert_trust
    )
    if policy.keeps_habit:
        leaning -= policy.loan_aversion * _loans_in_sight(game, rules, games[0].seat)
    return leaning


@kernel
def _try_move(game: Game, rules: BotRules, policy: Weights, seat: int, move: Move) -> float:
    """Makes it, and returns what the seat's rules add for it."""
    leaning = own_leaning(game, rules, policy, seat, move)
    apply_move(game, rules, move)
    return leaning


@kernel
def _loans_in_sight(game: Game, rules: BotRules, seat: int) -> float:
    """Those that the next feeding would force, if nothing else were gained before it."""
    missing = rules.round_food[game.round_number] - game.fleet_food[seat]
    for food in FOODS:
        missing -= game.goods[seat, food] * rules.food[food]
    return max(0, missing) / max(1, rules.loan_receive)


@kernel
def _finish_turn(
    game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, seat: int, move: Move
) -> float:
    """It stops short of ending the turn, which could turn up a hidden card."""
    leaning = 0.0
    while game.status == PLAYING:
        if game.phase == ORDERING_SPECIALS:
            game.phase = AFTER_ACTION
        choose(game, rules, mind, policy, move)
        if move.kind == END_TURN:
            break
        leaning += _try_move(game, rules, policy, seat, move)
    return leaning


@kernel
def _sell_to_buy(
    game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, ship: int, first: Move, later: Move
) -> float:
    """Sells the buildings that lose least for each franc that is still missing, and buys the ship."""
    move, seat, leaning = first, game.seat, 0.0
    while game.goods[seat, FRANC] < rules.price[ship] and game.status == PLAYING:
        best, highest, slots = NO_CARD, IMPOSSIBLE, game.owned[seat]
        while slots:
            card = game.card_in_slot[lowest_bit(slots)]
            slots &= slots - 1
            useful = min(_proceeds(rules, card), rules.price[ship] - game.goods[seat, FRANC])
            if useful > 0 and sale_gain(game, rules, mind, policy, card) / useful > highest:
                best, highest = card, sale_gain(game, rules, mind, policy, card) / useful
        begin_move(move, SELL, seat, best)
        leaning += _try_move(game, rules, policy, seat, move)
        move = later
    if game.status == PLAYING:
        begin_move(later, BUY, seat, ship)
        leaning += _try_move(game, rules, policy, seat, later)
    return leaning


@kernel
def rate(mind: ExpertMind, index: int, expected: float) -> None:
    if mind.candidate_sort[index] == OPTION:
        option = mind.candidate_subject[index]
        mind.option_score[option] = max(mind.option_score[option], expected)
