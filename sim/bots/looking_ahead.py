"""What makes `expert` a `master`: its best moves are played on, through the replies and its next turn.

It takes up to `look_moves` within `look_reach`, and deals the hidden cards anew for each of `look_shuffles`.
Every rival replies with its own policy. The network's verdict there is `look_share` of the move's rating.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from sim.bots.comparing import comparer_of, deciding_policy_of, outlook_of
from sim.bots.leanings import is_forbidden
from sim.bots.notebook import (
    EVALUATORS,
    LESSONS,
    NO_CANDIDATE,
    NOTEBOOKS,
    RANKERS,
    RANKINGS,
    REAL,
    UNRATED,
    Aids,
    best_rated,
)
from sim.contract import ILLEGAL, MOST_CHOICES, NO_NETWORK, PLAYING, ExpertView, ExpertWeights, GameDefinition
from sim.native.kernel import bit, count_bits, has_bit, kernel
from sim.native.streams import subkey

# The game that is played ahead has slots and moves of its own, beyond those of the real decision.
AHEAD, MOVES_AHEAD = 3, MOST_CHOICES + 2
_NO_TURN = -1


@cache
def foresight_of(game: GameDefinition) -> Callable[..., float]:
    """A kernel for the final lead that the seat to move expects of a move, so many of its turns' ends on."""
    view = game.heuristic.expert
    if view is None:
        return _no_foresight
    seat_to_move, apply, reshuffle = (
        game.kernels.seat_to_move,
        game.kernels.apply,
        game.kernels.reshuffle_hidden,
    )
    compare, choose_plainly, outlook = (
        comparer_of(game, view).compare,
        game.heuristic.choose,
        outlook_of(game),
    )
    whose_turn, turn_of, ends_turn = view.whose_turn, view.turn, view.ends_turn
    deciding = deciding_policy_of(game)

    @kernel
    def reply(games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids) -> None:
        """Each seat keeps its own policy, but none looks ahead."""
        if deciding(games, policies).network == NO_NETWORK:
            choose_plainly(games, minds, moves, rules, policies)
            return
        best = compare(games, minds, moves, rules, policies, aids, True)
        if best != NO_CANDIDATE:
            moves[0] = moves[1 + best]

    @kernel
    def foresee(
        games: Any,
        minds: Any,
        moves: Any,
        rules: Any,
        policies: Any,
        aids: Aids,
        move: int,
        key: int,
        ends: int,
    ) -> float:
        """The key deals the hidden cards anew. UNRATED if the move hung on one of them."""
        seat, ahead, turn, ended = seat_to_move(games[REAL]), games[AHEAD], _NO_TURN, _NO_TURN
        games[AHEAD] = games[REAL]
        minds[AHEAD] = minds[REAL]
        moves[MOVES_AHEAD] = moves[move]
        reshuffle(ahead, rules, seat, key, minds[AHEAD].ranks)
        inner: Any = aids
        inner = (
            inner[EVALUATORS],
            inner[RANKERS],
            inner[NOTEBOOKS][1:],
            inner[LESSONS][:0],
            inner[RANKINGS][:0],
        )
        while ahead.status == PLAYING and ends > 0:
            if turn == _NO_TURN and whose_turn(ahead) == seat and turn_of(ahead) != ended:
                turn = turn_of(ahead)
            if turn != _NO_TURN and ends_turn(ahead, moves[MOVES_AHEAD], turn):
                turn, ended, ends = _NO_TURN, turn, ends - 1
                continue
            apply(ahead, rules, moves[MOVES_AHEAD])
            # Where a turn ends without a move of its own, the last one needs no reply.
            is_last = ends == 1 and turn != _NO_TURN and ends_turn(ahead, moves[MOVES_AHEAD], turn)
            if ahead.status == PLAYING and not is_last:
                reply(games[AHEAD:], minds[AHEAD:], moves[MOVES_AHEAD:], rules, policies, inner)
        evaluator = aids[EVALUATORS][policies[ahead.policy[seat]].network]
        return UNRATED if ahead.status == ILLEGAL else outlook(ahead, rules, seat, evaluator)

    return foresee


@kernel
def _no_foresight(
    games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids, move: int, key: int, ends: int
) -> float:
    return 0.0


def looker_of(game: GameDefinition, view: ExpertView) -> Callable[..., int]:
    foresee, rate = foresight_of(game), view.rate

    @kernel
    def look_ahead(
        games: Any,
        minds: Any,
        moves: Any,
        rules: Any,
        policies: Any,
        aids: Aids,
        policy: ExpertWeights,
        best: int,
    ) -> int:
        """Rates the best candidates anew. The others keep their distance from the worst of those."""
        notebook, share, shuffles = aids[NOTEBOOKS][0], policy.look_share, int(policy.look_shuffles)
        lowest, looked = notebook.ratings[best] - policy.look_reach, 0
        for _ in range(int(policy.look_moves)):
            found, highest = NO_CANDIDATE, lowest
            for index in range(notebook.rated):
                if not has_bit(looked, index) and notebook.ratings[index] >= highest:
                    found, highest = index, notebook.ratings[index]
            if found != NO_CANDIDATE:
                looked |= bit(found)
        fall = 0.0
        for index in range(notebook.rated if count_bits(looked) > 1 else 0):
            if has_bit(looked, index):
                later = 0.0
                for shuffle in range(shuffles):
                    key = subkey(games[REAL].moves, shuffle)  # all can see it
                    lead = foresee(games, minds, moves, rules, policies, aids, 1 + index, key, 2)
                    later += (notebook.expected[index] if lead == UNRATED else lead) / shuffles
                change = share * (later + notebook.obeyed[index] - notebook.ratings[index])
                notebook.expected[index] += share * (later - notebook.expected[index])
                notebook.ratings[index] += change
                fall, notebook.last_tried = min(fall, change), NO_CANDIDATE
        for index in range(notebook.rated):
            if not is_forbidden(notebook.ratings[index]):
                shift = 0.0 if has_bit(looked, index) else fall
                notebook.ratings[index] += shift
                rate(minds[REAL], index, notebook.expected[index] + shift)
        return best_rated(notebook)

    return look_ahead
