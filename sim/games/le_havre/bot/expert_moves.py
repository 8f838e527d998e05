"""Making `expert`'s candidates into moves, and playing them to the end of the turn."""

from sim.bots.leanings import beyond_trust
from sim.contract import ILLEGAL, MOST_CHOICES, NO_CARD, PLAYING
from sim.games.le_havre.bot.buying_and_selling import propose_repayment, sale_gain
from sim.games.le_havre.bot.card_worth import OUT_OF_REACH
from sim.games.le_havre.bot.choosing import choose, choose_best_option
from sim.games.le_havre.bot.leanings import own_leaning
from sim.games.le_havre.bot.mind import IMPOSSIBLE, POSSIBLE, TARGETS, Mind
from sim.games.le_havre.bot.payments import plan_building
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.trial_copies import copy_game, copy_mind, restore_game
from sim.games.le_havre.bot.trying_options import Games, Moves, Policies, deciding_policy
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.goods import FOODS, FRANC
from sim.games.le_havre.rules.moves import apply_move
from sim.games.le_havre.rules.state import (
    AFTER_ACTION,
    BUILD_AGAIN,
    BUY,
    END_TURN,
    ORDERING_SPECIALS,
    SELL,
    Game,
    Move,
    begin_move,
)
from sim.native.kernel import inlined, kernel, lowest_bit
from sim.native.records import Floats, Ints, Masks, Records, shape

# What a candidate is. Its subject is an option, the firm in use, or the card that is bought or sold.
SORTS = 6
OPTION, SECOND_BUILD, STOP, PURCHASE, SALES_TO_BUY, SALE = range(SORTS)
LATER = MOST_CHOICES + 1  # the place of a trial's further moves


class ExpertMind(Mind):
    candidates: int
    is_ranked: int  # by a prior, and so on rough scores
    has_copied: int  # the game, for a trial
    candidate_sort: Ints = shape(MOST_CHOICES)
    candidate_subject: Ints = shape(MOST_CHOICES)
    candidate_built: Ints = shape(MOST_CHOICES)  # or NO_CARD
    candidate_skips: Ints = shape(MOST_CHOICES)  # a bit for each better target, which it does not build
    candidate_score: Floats = shape(MOST_CHOICES)
    candidate_unseen: Floats = shape(MOST_CHOICES)  # see `unseen_worth`
    skipped_lanes: Masks = shape(TARGETS)  # scratch


Minds = Records[ExpertMind]


@inlined
def proceeds_of(rules: BotRules, card: int) -> int:
    return 0 if rules.unsellable[card] else rules.value[card] // 2


@kernel
def _plan(game: Game, rules: BotRules, minds: Minds, policy: Weights, index: int, move: Move) -> bool:
    """Writes its first move. Payments are set aside in `minds[1]`."""
    listed, mind = minds[0], minds[1]
    sort, subject = listed.candidate_sort[index], listed.candidate_subject[index]
    if sort == OPTION:
        copy_mind(minds, 1, 0)
        skips = int(listed.candidate_skips[index])
        while skips:
            mind.target_lanes[lowest_bit(skips)] = OUT_OF_REACH
            skips &= skips - 1
        mind.option_score[subject] = -IMPOSSIBLE
        choose_best_option(game, rules, mind, policy, move)
        return bool(mind.option_score[subject] > POSSIBLE or not listed.is_ranked)
    if sort == SECOND_BUILD:
        copy_mind(minds, 1, 0)
        begin_move(move, BUILD_AGAIN, game.seat, subject)
        move.target = listed.candidate_built[index]
        return plan_building(game, rules, mind, subject, move)
    if sort == SALES_TO_BUY:
        begin_move(move, SELL, game.seat, _cheapest_sale(game, rules, listed, policy, subject))
    elif sort != STOP:
        begin_move(move, BUY if sort == PURCHASE else SELL, game.seat, subject)
    elif not (policy.repay_singly and propose_repayment(game, rules, listed, policy, move)):
        begin_move(move, END_TURN, game.seat, NO_CARD)
    return sort == STOP or move.card != NO_CARD


@kernel
def prepare(
    games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies, index: int
) -> bool:
    return _plan(games[0], rules, minds, deciding_policy(games[0], policies), index, moves[1 + index])


@kernel
def try_candidate(
    games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies, index: int
) -> tuple[float, float]:
    listed, seat, policy = minds[0], games[0].seat, deciding_policy(games[0], policies)
    if listed.has_copied:
        restore_game(games, 1, 0)
    else:
        copy_game(games, 1, 0)
    listed.has_copied = 1
    game, first, sort, by_rules = games[1], moves[1 + index], listed.candidate_sort[index], 0.0
    if not _plan(game, rules, minds, policy, index, first):
        game.status = ILLEGAL
    elif sort != STOP:
        by_rules = _try_move(game, rules, policy, seat, first)
        if sort == SALES_TO_BUY:
            by_rules += _sell_to_buy(
                game, rules, listed, policy, listed.candidate_subject[index], moves[LATER]
            )
        elif sort in (OPTION, SECOND_BUILD):
            by_rules += _finish_turn(game, rules, minds[1], policy, seat, listed.is_ranked != 0, moves[LATER])
    habit = policy.loan_aversion * _loans_in_sight(game, rules, seat) if policy.keeps_habit else 0.0
    unseen = listed.candidate_unseen[index] if listed.is_ranked else 0.0
    opinion = policy.expert_trust * listed.candidate_score[index] + unseen
    return opinion + beyond_trust(by_rules, policy.expert_trust) - habit, by_rules + unseen - habit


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
    game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, seat: int, is_ranked: bool, move: Move
) -> float:
    """It stops short of ending the turn, which could turn up a hidden card.

    With a prior it makes none of `tuned`'s purchases, as it would often make others.
    """
    leaning = 0.0
    while game.status == PLAYING:
        if game.phase == ORDERING_SPECIALS:
            game.phase = AFTER_ACTION
        if game.phase == AFTER_ACTION and is_ranked:
            break
        choose(game, rules, mind, policy, move)
        if move.kind == END_TURN:
            break
        leaning += _try_move(game, rules, policy, seat, move)
    return leaning


@kernel
def _cheapest_sale(game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, wanted: int) -> int:
    """The building that loses least for each franc that is still missing to buy a card."""
    best, highest, slots = NO_CARD, IMPOSSIBLE, game.owned[mind.seat]
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        useful = min(proceeds_of(rules, card), rules.price[wanted] - game.goods[mind.seat, FRANC])
        gain = sale_gain(game, rules, mind, policy, card) / useful if useful > 0 else IMPOSSIBLE
        if gain > highest:
            best, highest = card, gain
    return best


@kernel
def _sell_to_buy(
    game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, card: int, move: Move
) -> float:
    seat, leaning = mind.seat, 0.0
    while game.goods[seat, FRANC] < rules.price[card] and game.status == PLAYING:
        begin_move(move, SELL, seat, _cheapest_sale(game, rules, mind, policy, card))
        leaning += _try_move(game, rules, policy, seat, move)
    if game.status == PLAYING:
        begin_move(move, BUY, seat, card)
        leaning += _try_move(game, rules, policy, seat, move)
    return leaning


@kernel
def rate(mind: ExpertMind, index: int, expected: float) -> None:
    if mind.candidate_sort[index] == OPTION:
        option = mind.candidate_subject[index]
        mind.option_score[option] = max(mind.option_score[option], expected)
