"""The rollout policy: it plays its best few moves out with its own weights in every seat.

It does so for where to go and which building to buy. Its edge is mostly foresight: `tuned` is deterministic
and little is hidden, so a playout is close to the game that follows. The weight `blur` takes that away.
"""

import math

from sim.contract import NO_CARD, PLAYING
from sim.games.harbour.bot.choosing import propose
from sim.games.harbour.bot.mind import CHOICES, NO_CHOICE, Mind, units, worth_in
from sim.games.harbour.bot.options import propose_visit
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.weights import MAX_CANDIDATES, Weights
from sim.games.harbour.cards.codes import BUY, VISIT
from sim.games.harbour.rules.hidden_cards import reshuffle_hidden
from sim.games.harbour.rules.moves import apply_move, seat_to_move
from sim.games.harbour.rules.scoring import score, win_share
from sim.games.harbour.rules.state import (
    FIRST_SEAT_STREAM,
    TIE_STREAM,
    Game,
    Move,
)
from sim.native.kernel import kernel
from sim.native.records import Records
from sim.native.streams import draw_below, subkey

REAL, PLAYOUT, FIRST_CANDIDATE = range(3)  # slots
SCRATCH_SLOTS = FIRST_CANDIDATE + MAX_CANDIDATES
WIN_POINTS, LARGEST_LEAD = 10.0, 15  # a playout's result is its lead in points, and this for the win


@kernel
def choose_by_playouts(
    games: Records[Game],
    minds: Records[Mind],
    moves: Records[Move],
    rules: BotRules,
    policies: Records[Weights],
) -> None:
    game = games[REAL]
    seat = seat_to_move(game)
    policy = policies[game.policy[seat]]
    minds[REAL].doubt = units(policy.doubt)
    propose(game, rules, minds[REAL], policy, moves[REAL])
    if seat != rules.dummy:
        _think_again(games, minds, moves, rules, policy, seat)
    minds[REAL].doubt = 0


@kernel
def _think_again(
    games: Records[Game],
    minds: Records[Mind],
    moves: Records[Move],
    rules: BotRules,
    policy: Weights,
    seat: int,
) -> None:
    game = games[REAL]
    kind, candidates = game.task_kind[game.tasks - 1], 0
    if kind == VISIT:
        candidates = _list_visits(game, rules, minds[REAL], moves, policy)
    elif kind == BUY and moves[REAL].card != NO_CARD:
        candidates = _list_purchases(games, minds, moves, rules, policy, seat)
    if candidates > 1:
        _look_ahead(games, minds, moves, rules, policy, seat, candidates)


@kernel
def _list_purchases(
    games: Records[Game],
    minds: Records[Mind],
    moves: Records[Move],
    rules: BotRules,
    policy: Weights,
    seat: int,
) -> int:
    """Its first choice, and what it would do if that card were not for sale."""
    games[PLAYOUT] = games[REAL]
    minds[PLAYOUT] = minds[REAL]
    moves[FIRST_CANDIDATE] = moves[REAL]
    game, other = games[PLAYOUT], moves[FIRST_CANDIDATE + 1]
    game.barred_card[seat] = moves[REAL].card
    game.changes += 1
    propose(game, rules, minds[PLAYOUT], policy, other)
    return 1 if other.card == NO_CARD or other.card == games[REAL].barred_card[seat] else 2


@kernel
def _list_visits(game: Game, rules: BotRules, mind: Mind, moves: Records[Move], policy: Weights) -> int:
    count = 0
    visit = int(mind.best_visit)
    least = worth_in(visit) - int(mind.doubt)
    while count < int(policy.candidates) and worth_in(visit) >= least:
        propose_visit(game, rules, mind, moves[FIRST_CANDIDATE + count], visit)
        count += 1
        next_best = NO_CHOICE
        for index in range(mind.visits):
            if mind.ranked_visits[index] < visit:
                next_best = max(next_best, int(mind.ranked_visits[index]))
        visit = next_best
    return count


@kernel
def _look_ahead(
    games: Records[Game],
    minds: Records[Mind],
    moves: Records[Move],
    rules: BotRules,
    policy: Weights,
    seat: int,
    candidates: int,
) -> None:
    game, mind, playouts = games[REAL], minds[REAL], int(policy.playouts)
    stream = subkey(subkey(game.key, FIRST_SEAT_STREAM + seat), game.moves)
    for candidate in range(candidates):
        mind.lead_sum[candidate] = mind.lead_squares[candidate] = 0.0
    for playout in range(playouts):
        first = 0.0
        for candidate in range(candidates):
            moves[PLAYOUT] = moves[FIRST_CANDIDATE + candidate]
            result = _play_out(games, minds, moves, rules, policy, seat, subkey(stream, playout))
            first = result if candidate == 0 else first
            mind.lead_sum[candidate] += result - first
            mind.lead_squares[candidate] += (result - first) * (result - first)
    best, chosen = 0.0, 0
    for candidate in range(1, candidates):
        mean = mind.lead_sum[candidate] / playouts
        variance = max(mind.lead_squares[candidate] / playouts - mean * mean, 0.0)
        assured = mean - policy.trust * math.sqrt(variance / playouts)
        if assured > best:
            best, chosen = assured, candidate
    moves[REAL] = moves[FIRST_CANDIDATE + chosen]


@kernel
def _play_out(
    games: Records[Game],
    minds: Records[Mind],
    moves: Records[Move],
    rules: BotRules,
    policy: Weights,
    seat: int,
    key: int,
) -> float:
    games[PLAYOUT] = games[REAL]
    minds[PLAYOUT] = minds[REAL]
    game, mind, move = games[PLAYOUT], minds[PLAYOUT], moves[PLAYOUT]
    reshuffle_hidden(game, rules, seat, key, mind.ranks)
    mind.doubt = 0
    if policy.blur > 0:
        mind.deal_noise = draw_below(subkey(key, TIE_STREAM), 0, CHOICES)
    apply_move(game, rules, move)
    while game.status == PLAYING:
        propose(game, rules, mind, policy, move)
        apply_move(game, rules, move)
    best_rival = 0
    for other in range(rules.seats):
        if other != seat:
            best_rival = max(best_rival, score(game, rules, other))
    lead = score(game, rules, seat) - best_rival
    lead = lead if rules.players == 1 else max(min(lead, LARGEST_LEAD), -LARGEST_LEAD)
    return lead + WIN_POINTS * win_share(game, rules, seat)
