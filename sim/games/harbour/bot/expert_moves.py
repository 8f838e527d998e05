"""The moves that `expert` compares: `tuned`'s best few visits, and the other answers to its own choices."""

from sim.bots.leanings import beyond_trust
from sim.contract import NO_CARD, PLAYING
from sim.games.harbour.bot.card_worth import REFUSAL
from sim.games.harbour.bot.choosing import propose
from sim.games.harbour.bot.leanings import own_leaning
from sim.games.harbour.bot.mind import NO_CHOICE, POINT, WORTHLESS, Mind, choice_in, ranked, units, worth_in
from sim.games.harbour.bot.options import propose_visit
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.trial_copies import copy_game, copy_mind
from sim.games.harbour.bot.weights import MOST_EXPERT_MOVES, Weights
from sim.games.harbour.cards.codes import BUY, CHANGE_MARKET, GAIN_ANY, TOLL, VISIT
from sim.games.harbour.rules.hidden_cards import reshuffle_hidden
from sim.games.harbour.rules.legal_moves import propose_moves
from sim.games.harbour.rules.moves import apply_move, seat_to_move
from sim.games.harbour.rules.state import Game, Move
from sim.native.kernel import kernel
from sim.native.records import Floats, Ints, Records, shape
from sim.native.streams import subkey

MOST_ANSWERS = 12  # a choice with more is left to `tuned`
CANDIDATES = max(MOST_EXPERT_MOVES, MOST_ANSWERS + 2)
SHUFFLED = 2  # the slot of the real game with its hidden cards dealt anew
HABIT = 0.3  # points for `tuned`'s own answer, so that the network's noise alone does not overrule it


class ExpertMind(Mind):
    candidate_visit: Ints = shape(CANDIDATES)  # its index in `ranked_visits`, or NO_CARD
    candidate_leaning: Floats = shape(CANDIDATES)
    has_shuffled: int  # for this decision


Games = Records[Game]
Minds = Records[ExpertMind]
Moves = Records[Move]
Policies = Records[Weights]


@kernel
def list_candidates(games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies) -> int:
    game, mind, seat = games[0], minds[0], seat_to_move(games[0])
    policy, kind = policies[game.policy[seat]], game.task_kind[game.tasks - 1]
    mind.doubt = units(policy.expert_reach)
    propose(game, rules, mind, policy, moves[0])
    mind.doubt = mind.has_shuffled = 0
    if seat == rules.dummy or seat != game.turn_seat:
        return 0
    if kind == VISIT:
        return _list_visits(game, rules, mind, policy, moves)
    if kind in (GAIN_ANY, CHANGE_MARKET, TOLL) or (kind == BUY and policy.building >= REFUSAL):
        return _list_answers(game, rules, mind, moves)
    return 0


@kernel
def _list_visits(game: Game, rules: BotRules, mind: ExpertMind, policy: Weights, moves: Moves) -> int:
    count, above = 0, -NO_CHOICE
    while count < int(policy.expert_moves):
        visit, found = NO_CHOICE, NO_CARD
        for index in range(mind.visits):
            if visit < mind.ranked_visits[index] < above:
                visit, found = int(mind.ranked_visits[index]), index
        behind = (worth_in(mind.best_visit) - worth_in(visit)) / POINT
        if worth_in(visit) <= WORTHLESS or behind > policy.expert_reach:
            break
        propose_visit(game, rules, mind, moves[1 + count], visit)
        mind.candidate_visit[count], mind.candidate_leaning[count] = found, -behind * policy.expert_trust
        count, above = count + 1, visit
    for index in range(mind.visits if count > 1 else 0):
        mind.ranked_visits[index] = ranked(mind, WORTHLESS, choice_in(mind, mind.ranked_visits[index]))
    return count


@kernel
def _list_answers(game: Game, rules: BotRules, mind: ExpertMind, moves: Moves) -> int:
    """`tuned`'s own comes last. The listing writes over it, so it waits beyond the list."""
    waiting = len(moves) - 1
    moves[waiting] = moves[0]
    count = propose_moves(game, rules, moves)
    moves[0] = moves[waiting]
    kept = 0
    for index in range(1, count + 1 if count <= MOST_ANSWERS else 1):
        move, own = moves[index], moves[0]
        is_own = (move.get == own.get) & (move.give == own.give) & (move.market == own.market)
        is_own &= (
            (move.card == own.card)
            & (move.site == own.site)
            & (move.ship == own.ship)
            & (move.boats == own.boats)
        )
        if move.task == 0 and not is_own and (move.card == NO_CARD or move.ship | move.boats | move.voucher):
            mind.candidate_visit[kept], mind.candidate_leaning[kept] = NO_CARD, 0.0
            kept += 1
            moves[kept] = move
    mind.candidate_visit[kept], mind.candidate_leaning[kept] = NO_CARD, HABIT
    moves[kept + 1] = moves[0]
    return kept + 1


@kernel
def _has_drawn(game: Game, before: Game) -> bool:
    is_same = (game.deck_size == before.deck_size) & (game.discard_count == before.discard_count)
    return not (is_same and game.deck[0] == before.deck[0])


@kernel
def try_candidate(
    games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies, index: int
) -> float:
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
        move = moves[CANDIDATES + 1]
        moves[CANDIDATES + 1] = moves[1 + index]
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
    return minds[0].candidate_leaning[index] + beyond_trust(by_rules, trust)


@kernel
def rate(mind: ExpertMind, index: int, expected: float) -> None:
    visit = mind.candidate_visit[index]
    if visit != NO_CARD:
        mind.ranked_visits[visit] = ranked(mind, units(expected), choice_in(mind, mind.ranked_visits[visit]))
