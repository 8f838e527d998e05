"""One decision of `expert`, or of `master`, which is `expert` with the weights for looking ahead."""

from collections.abc import Callable
from functools import cache
from typing import Any

from sim.bots.comparing import comparer_of, deciding_policy_of
from sim.bots.lessons import teacher_of
from sim.bots.looking_ahead import looker_of
from sim.bots.notebook import LESSONS, NO_CANDIDATE, NOTEBOOKS, Aids
from sim.contract import GameDefinition
from sim.native.kernel import inlined, kernel


def chooser(game: GameDefinition) -> Callable[..., None]:
    view, deciding = game.heuristic.expert, deciding_policy_of(game)
    if view is None:
        return without_aids(game.heuristic.choose)
    try_out, compare, rate_runners_up = comparer_of(game, view)
    look_ahead, teach = looker_of(game, view), teacher_of(game, view, try_out)

    @kernel
    def choose(games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids) -> None:
        policy = deciding(games, policies)
        looks_ahead = policy.look_moves >= 2
        chosen = compare(games, minds, moves, rules, policies, aids, not looks_ahead)
        if chosen == NO_CANDIDATE:
            return
        if looks_ahead:
            chosen = look_ahead(games, minds, moves, rules, policies, aids, policy, chosen)
        if len(aids[LESSONS]):
            chosen = teach(games, minds, moves, rules, policies, aids, chosen)
        moves[0] = moves[1 + chosen]
        if aids[NOTEBOOKS][0].is_curious and not looks_ahead:
            rate_runners_up(games, minds, moves, rules, policies, aids)

    return choose


@cache
def without_aids(choose: Callable[..., None]) -> Callable[..., None]:
    @inlined
    def choose_unaided(games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids) -> None:
        choose(games, minds, moves, rules, policies)

    return choose_unaided
