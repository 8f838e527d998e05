"""One game in progress, played move by move through the rules alone."""

from collections.abc import Callable
from copy import copy
from functools import cache
from typing import Any, Self

import numpy as np

from sim.bots.legal_moves import legal_moves_of
from sim.contract import ILLEGAL, MOST_MOVES, MOST_SHUFFLED, PLAYING, Kernels
from sim.games.table import Table
from sim.native.records import Mask, Masks, Record, Records, new_records
from sim.native.streams import deal_key
from sim.play.batch import Engine, entry_point

START, SEAT, LIST, APPLY, RESHUFFLE, SCORE = range(6)


class Request(Record):
    operation: int
    seat: int
    key: Mask
    answer: int


class IllegalMoveError(ValueError):
    """The rules refused a move. The position is as it was."""


@cache
def _build_server(kernels: Kernels) -> Callable[..., None]:
    """One entry point for every operation, so that a game is compiled once."""
    start, seat_to_move, apply = kernels.start, kernels.seat_to_move, kernels.apply
    reshuffle_hidden, score, list_legal_moves = (
        kernels.reshuffle_hidden,
        kernels.score,
        legal_moves_of(kernels),
    )

    def serve(requests: Records[Request], rulebooks: Any, games: Any, moves: Any, ranks: Masks) -> None:
        request, rules, game = requests[0], rulebooks[0], games[0]
        if request.operation == START:
            start(game, rules, request.key, ranks)
        elif request.operation == SEAT:
            request.answer = seat_to_move(game)
        elif request.operation == LIST:
            request.answer = list_legal_moves(games, moves, rules)
        elif request.operation == APPLY:
            apply(game, rules, moves[0])
        elif request.operation == RESHUFFLE:
            reshuffle_hidden(game, rules, request.seat, request.key, ranks)
        else:
            request.answer = score(game, rules, request.seat)

    return serve


class Position:
    """Starts as the deal of that number. A move is a record of the game's own."""

    def __init__(self, table: Table, seed: int, deal: int = 0, engine: Engine = "compiled") -> None:
        self.table, self._engine = table, engine
        self._games: Any = new_records(table.definition.state, 2)
        self._moves: Any = new_records(table.definition.move, 1 + MOST_MOVES)
        self._ask(START, key=deal_key(seed, deal))

    @property
    def state(self) -> Any:
        return self._games[0]

    @property
    def is_over(self) -> bool:
        return bool(self.state.status != PLAYING)

    @property
    def seat(self) -> int:
        """Whose move it is. An opponent that the rules play sits after the players, and has one move."""
        return self._ask(SEAT)

    @property
    def scores(self) -> list[int]:
        return [self._ask(SCORE, seat) for seat in range(self.table.players)]

    def legal_moves(self) -> list[Any]:
        return [] if self.is_over else list(self._moves[1 : 1 + self._ask(LIST)].copy())

    def play(self, move: Any) -> None:
        if self.is_over:
            raise IllegalMoveError("The game is over.")
        self._games[1], self._moves[0] = self.state, move
        self._ask(APPLY)
        if self.state.status == ILLEGAL:
            self._games[0] = self._games[1]
            raise IllegalMoveError("The rules do not allow that move now.")

    def reshuffle_hidden(self, seat: int, key: int) -> None:
        self._ask(RESHUFFLE, seat, key)

    def copy(self) -> Self:
        twin = copy(self)
        twin._games, twin._moves = self._games.copy(), np.zeros_like(self._moves)
        return twin

    def _ask(self, operation: int, seat: int = 0, key: int = 0) -> int:
        requests: Any = new_records(Request, 1)
        requests[0] = operation, seat, key, 0
        arrays = [
            requests,
            self.table.packed_rules,
            self._games,
            self._moves,
            np.zeros(MOST_SHUFFLED, np.int64),
        ]
        definition = self.table.definition
        entry_point(
            _build_server(definition.kernels), arrays, self._engine, f"the rules of {definition.title}"
        )(*arrays)
        return int(requests[0].answer)
