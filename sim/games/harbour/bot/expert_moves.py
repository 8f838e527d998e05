"""The moves that `expert` compares: the visits near `tuned`'s best, and every answer to its own choices.

Those are goods of its choice, tolls, the market, and which building to buy. `tuned` makes the rest.
"""

import numpy as np

from sim.bots.leanings import beyond_trust
from sim.bots.prior import Ranker
from sim.contract import ILLEGAL, MOST_CHOICES, NO_CARD, PLAYING
from sim.games.harbour.bot.card_worth import REFUSAL
from sim.games.harbour.bot.choosing import propose
from sim.games.harbour.bot.leanings import own_leaning
from sim.games.harbour.bot.mind import POINT, WORTHLESS, Mind, choice_in, ranked, units, worth_in
from sim.games.harbour.bot.options import propose_visit
from sim.games.harbour.bot.prior_inputs import describe_answer, describe_position, describe_visit
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.trial_copies import copy_game, copy_mind
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import BUY, CHANGE_MARKET, GAIN_ANY, TOLL, VISIT
from sim.games.harbour.cards.goods import covers
from sim.games.harbour.rules.hidden_cards import reshuffle_hidden
from sim.games.harbour.rules.legal_moves import propose_moves
from sim.games.harbour.rules.moves import apply_move, seat_to_move
from sim.games.harbour.rules.state import Game, Move
from sim.native.kernel import kernel
from sim.native.records import Floats, Ints, Records, shape
from sim.native.streams import subkey

MOST_ANSWERS = 12  # without a prior, a choice with more is left to `tuned`
SHUFFLED = 2  # the slot of the real game with its hidden cards dealt anew
LATER = MOST_CHOICES + 1  # the place of a trial's moves
HABIT = 0.3  # points for `tuned`'s own answer, so that the network's noise alone does not overrule it


class ExpertMind(Mind):
    candidate_visit: Ints = shape(MOST_CHOICES)  # its index in `ranked_visits`, or NO_CARD
    candidate_behind: Floats = shape(MOST_CHOICES)  # points by which a visit trails `tuned`'s best
    candidate_leaning: Floats = shape(MOST_CHOICES)
    has_shuffled: int  # for this decision


Games = Records[Game]
Minds = Records[ExpertMind]
Moves = Records[Move]
Policies = Records[Weights]


@kernel
def list_candidates(games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies) -> int:
    return _list(games[0], rules, minds[0], policies[games[0].policy[seat_to_move(games[0])]], moves, False)


@kernel
def list_choices(
    games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies, ranker: Ranker
) -> int:
    game, mind, seat = games[0], minds[0], seat_to_move(games[0])
    policy = policies[game.policy[seat]]
    count = _list(game, rules, mind, policy, moves, True)
    ranker.reach = policy.prior_reach
    if count > 1:
        describe_position(game, rules, mind, ranker.inputs)
    for index in range(count):
        move, is_visit = moves[1 + index], mind.candidate_visit[index] != NO_CARD
        by_rules = own_leaning(game, rules, policy, seat, move)
        ranker.reach = np.inf if by_rules else ranker.reach
        ranker.leaning[index] = mind.candidate_leaning[index] + beyond_trust(
            by_rules, policy.expert_trust * is_visit
        )
        if count > 1 and is_visit:
            describe_visit(game, rules, mind, move, mind.candidate_behind[index], ranker, index)
        elif count > 1:
            describe_answer(game, rules, seat, move, index == count - 1, ranker, index)
    return count


@kernel
def _list(
    game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, moves: Moves, is_ranked: bool
) -> int:
    seat, kind = seat_to_move(game), game.task_kind[game.tasks - 1]
    mind.doubt = units(policy.expert_reach)
    propose(game, rules, mind, policy, moves[0])
    mind.doubt = mind.has_shuffled = 0
    if seat == rules.dummy or seat != game.turn_seat:
        return 0
    if kind == VISIT:
        return _list_visits(game, rules, mind, policy, moves, is_ranked)
    # In a game that drags on, `tuned` is ever keener to buy. A network could put that off for good.
    if mind.urge == 0 and (
        kind in (GAIN_ANY, CHANGE_MARKET, TOLL) or (kind == BUY and policy.building >= REFUSAL)
    ):
        return _list_answers(game, rules, mind, moves, is_ranked)
    return 0


@kernel
def _list_visits(
    game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, moves: Moves, is_ranked: bool
) -> int:
    count, best, visits = 0, worth_in(mind.best_visit), mind.candidate_visit
    for index in range(mind.visits):
        worth = worth_in(mind.ranked_visits[index])
        visits[count] = index
        count += (
            (worth > WORTHLESS) & (best - worth <= policy.expert_reach * POINT) & (count < MOST_CHOICES - 1)
        )
    for index in range(0 if is_ranked else count):  # best first
        for other in range(index + 1, count):
            if mind.ranked_visits[visits[other]] > mind.ranked_visits[visits[index]]:
                visits[index], visits[other] = visits[other], visits[index]
    count = count if is_ranked else min(count, int(policy.expert_moves))
    for index in range(count):
        visit = int(mind.ranked_visits[visits[index]])
        propose_visit(game, rules, mind, moves[1 + index], visit)
        mind.candidate_behind[index] = (best - worth_in(visit)) / POINT
        mind.candidate_leaning[index] = -mind.candidate_behind[index] * policy.expert_trust
    for index in range(mind.visits if count > 1 else 0):
        mind.ranked_visits[index] = ranked(mind, WORTHLESS, choice_in(mind, mind.ranked_visits[index]))
    return count


@kernel
def _list_answers(game: Game, rules: BotRules, mind: ExpertMind, moves: Moves, is_ranked: bool) -> int:
    """`tuned`'s own comes last. The listing writes over it, so it waits beyond the list."""
    waiting, kept = len(moves) - 1, 0
    moves[waiting] = moves[0]
    count = propose_moves(game, rules, moves)
    moves[0] = moves[waiting]
    for index in range(1, count + 1 if count <= (MOST_CHOICES - 1 if is_ranked else MOST_ANSWERS) else 1):
        move, own = moves[index], moves[0]
        is_own = (move.get == own.get) & (move.give == own.give) & (move.market == own.market)
        is_own &= (move.card == own.card) & (move.site == own.site)
        is_own &= (move.ship == own.ship) & (move.boats == own.boats)
        is_paid = move.card == NO_CARD or move.ship | move.boats | move.voucher != 0
        # The visit was chosen for what `tuned` would buy there.
        is_futile = is_ranked and (move.card == NO_CARD != own.card or not covers(mind.stock, move.give))
        if move.task == 0 and is_paid and not is_own and not is_futile:
            mind.candidate_visit[kept], mind.candidate_leaning[kept] = NO_CARD, 0.0
            kept += 1
            moves[kept] = move
    mind.candidate_visit[kept], mind.candidate_leaning[kept] = NO_CARD, HABIT
    moves[kept + 1] = moves[0]
    return kept + 1


@kernel
def prepare(
    games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies, index: int
) -> bool:
    """Moves are written as they are listed. `tuned` weighs only legal visits, but an answer is checked."""
    if minds[0].candidate_visit[index] != NO_CARD or minds[0].candidate_leaning[index] == HABIT:
        return True
    copy_game(games, 1, 0)
    moves[LATER] = moves[1 + index]
    apply_move(games[1], rules, moves[LATER])
    return bool(games[1].status != ILLEGAL)


@kernel
def _has_drawn(game: Game, before: Game) -> bool:
    is_same = (game.deck_size == before.deck_size) & (game.discard_count == before.discard_count)
    return not (is_same and game.deck[0] == before.deck[0])


@kernel
def try_candidate(
    games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies, index: int
) -> tuple[float, float]:
    """A turn that touches the hidden cards is played again with them shuffled, by a key that all can see."""
    real, game = games[0], games[1]
    seat = seat_to_move(real)
    policy, by_rules = policies[real.policy[seat]], 0.0
    # Once one candidate has drawn, most will, so the rest start from the shuffled game.
    for shuffles in range(minds[0].has_shuffled, 2):
        if shuffles and not minds[0].has_shuffled:
            copy_game(games, SHUFFLED, 0)
            key = subkey(minds[0].deal_noise, real.moves)
            reshuffle_hidden(games[SHUFFLED], rules, seat, key, minds[1].ranks)
            minds[0].has_shuffled = 1
        copy_game(games, 1, SHUFFLED * shuffles)
        copy_mind(minds, 1, 0)
        for other in range(rules.seats):
            game.bonus_good[other] = real.bonus_good[seat]
        move = moves[LATER]
        moves[LATER] = moves[1 + index]
        by_rules = own_leaning(game, rules, policy, seat, move)
        apply_move(game, rules, move)
        while (
            game.status == PLAYING
            and game.turn_number == real.turn_number
            and (shuffles or not _has_drawn(game, real))
        ):
            propose(game, rules, minds[1], policy, move)
            by_rules += own_leaning(game, rules, policy, seat, move)
            apply_move(game, rules, move)
        if not _has_drawn(game, real):
            break
    trust = 0.0 if minds[0].candidate_visit[index] == NO_CARD else policy.expert_trust
    return minds[0].candidate_leaning[index] + beyond_trust(by_rules, trust), by_rules


@kernel
def rate(mind: ExpertMind, index: int, expected: float) -> None:
    visit = mind.candidate_visit[index]
    if visit != NO_CARD:
        mind.ranked_visits[visit] = ranked(mind, units(expected), choice_in(mind, mind.ranked_visits[visit]))
