"""`sim.new_game`: one game that a script plays move by move."""

import reprlib
from collections.abc import Mapping
from copy import copy
from os import PathLike
from typing import Any, Self

from sim.bots.policy import Policy
from sim.games.table import Table
from sim.inputs.departures import warn_unadapted
from sim.inputs.policy_files import load_policy, policy_at
from sim.inputs.rulebooks import Variant
from sim.native.streams import MAX_SEED
from sim.play import arguments
from sim.play.position import IllegalMoveError
from sim.play.scenes import Move, Scene


class Game:
    """A game in progress. Seats count from 0."""

    def __init__(self, table: Table, seed: int) -> None:
        self._table, self._scene = table, Scene.dealt(table, seed)
        self._policies: dict[str, Policy] = {}  # shared with copies

    @property
    def seat(self) -> int | None:
        """Whose move it is, or None once the game is over."""
        return self._scene.seat

    @property
    def over(self) -> bool:
        return self._scene.seat is None

    @property
    def scores(self) -> list[int]:
        """By seat, as things stand."""
        return self._scene.position.scores

    def moves(self) -> list[Move]:
        """The legal moves, each with a sensible amount and payment."""
        return [Move(self._scene, note) for note in self._scene.notes]

    def play(self, move: Move) -> None:
        """Takes a move from `moves` or `advice`. Any other raises a `ValueError`, and changes nothing."""
        if not isinstance(move, Move):
            raise IllegalMoveError(f"move: must be one from moves() or advice(), not {reprlib.repr(move)}.")
        if self.over:
            raise IllegalMoveError("The game is over.")
        self._scene = self._scene.after(self._scene.note_of(move))

    def advice(self, policy: str | PathLike[str] | Policy = "tuned") -> list[tuple[Move, float]]:
        """The moves that a policy weighs, each with its rating, best first.

        It takes a name, a file, or what `analysis.adapted_policy` returns.
        """
        return [(Move(self._scene, note), rating) for note, rating in self._scene.advice(self._bot(policy))]

    def _bot(self, policy: str | PathLike[str] | Policy) -> Policy:
        if isinstance(policy, Policy):
            return policy_at(self._table, policy)
        name = arguments.path("policy", policy, "the name or file of a policy")
        if name not in self._policies:
            self._policies[name] = load_policy(name, self._table)
            warn_unadapted(self._table, [self._policies[name]], "Use analysis.adapted_policy")
        return self._policies[name]

    def copy(self) -> Self:
        """A game that goes its own way from here."""
        return copy(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        state = "over" if self.over else f"seat {self.seat} to move"
        return f"<{self._table.definition.title} for {self._table.players}: {state}, scores {self.scores}>"


def new_game(
    game: str,
    players: int,
    seed: int = 0,
    variant: Variant | None = None,
    options: Mapping[str, Any] | None = None,
) -> Game:
    """Deals game 0 of `sim.simulate` with the same arguments. Bad input raises a `ValueError`."""
    rulebook = arguments.rulebook(game, arguments.variants(variant), arguments.options(options))
    table = Table(rulebook, arguments.whole("players", players, 0, 99))
    return Game(table, arguments.whole("seed", seed, 0, MAX_SEED))
