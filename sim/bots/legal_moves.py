"""The legal moves of any game: those that its rules propose and then accept."""

from collections.abc import Callable
from functools import cache
from typing import Any

from sim.contract import ILLEGAL, Kernels
from sim.native.kernel import kernel


@cache
def legal_moves_of(kernels: Kernels) -> Callable[[Any, Any, Any], int]:
    propose_moves, apply = kernels.propose_moves, kernels.apply

    @kernel
    def list_legal_moves(games: Any, moves: Any, rules: Any) -> int:
        """Writes those of `games[0]` from `moves[1]` on. `games[1]` and `moves[0]` are scratch space."""
        legal = 0
        for index in range(1, propose_moves(games[0], rules, moves) + 1):
            games[1] = games[0]
            moves[0] = moves[index]
            apply(games[1], rules, moves[0])
            if games[1].status != ILLEGAL:
                legal += 1
                moves[legal] = moves[index]
        return legal

    return list_legal_moves
