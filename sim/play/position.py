"""One game in progress, played move by move, with any bot's advice."""

from collections.abc import Sequence
from copy import copy
from threading import Lock
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sim.bots.leanings import is_forbidden
from sim.bots.policy import Policy
from sim.contract import FOLLOW_UP, ILLEGAL, MOVE_KINDS, PLAYING, Trace
from sim.games.table import Table
from sim.native.records import new_records
from sim.play.batch import Batch, Engine, driver_for, workspace_for
from sim.play.requests import (
    ADVISE,
    APPLY,
    ASK_SEAT,
    CHOOSE,
    DEAL,
    FORESEE,
    LIST,
    NAME,
    SCORE,
    Request,
)


class IllegalMoveError(ValueError):
    """The rules refused a move. The position is as it was."""


class _State(NamedTuple):
    """The bytes of two records, which are never changed. NumPy is slow to copy and to view records."""

    game: NDArray[np.uint8]
    mind: NDArray[np.uint8]


class _Question(NamedTuple):
    operation: int
    move: Any = None
    seat: int = 0
    key: int = 0
    ends: int = 0


class _History(NamedTuple):
    """Each links to the one before, so that copies of a game share their past."""

    length: int = 0
    last: Any = None
    earlier: Any = None

    def then(self, move: Any) -> "_History":
        return _History(self.length + 1, move, self)

    def since(self, length: int) -> list[Any]:
        moves, history = [], self
        while history.length > length:
            moves.append(history.last)
            history = history.earlier
        return moves[::-1]


class _Answer(NamedTuple):
    state: _State
    number: int
    lead: float
    name: tuple[int, ...]  # its kind, card and place
    moves: Any  # the one asked about or chosen, then any that were listed
    ratings: list[float]


class _Desk:
    """The compiled game with one line-up. It keeps no position, so copies of a game share it."""

    def __init__(self, batch: Batch) -> None:
        self._space = space = workspace_for(batch)._replace(requests=new_records(Request, 1))
        space.notebooks[0].is_curious = 1
        self._serve, self._lock = driver_for(batch, space), Lock()
        self._slots = _State(space.games[:1].view(np.uint8), space.minds[:1].view(np.uint8))
        self._moves, self._ratings = space.moves.view(np.uint8), space.notebooks["ratings"][0]
        self._names = space.names[["kind", "card", "at"]]
        self.policies = space.policies
        self.dealt = self.ask(self._slots, _Question(DEAL)).state

    def ask(self, state: _State, *questions: _Question) -> _Answer:
        """The answer is to the last of them."""
        space, (game, mind) = self._space, self._slots
        with self._lock:
            game[:], mind[:] = state
            for question in questions:
                space.requests[0] = question.operation, question.seat, question.key, question.ends, 0, 0.0
                if question.move is not None:
                    space.moves[0] = question.move
                self._serve(*space)
            operation, *_, number, lead = space.requests.item()
            listed = number if operation in (LIST, ADVISE) else 0
            moves = np.frombuffer(
                self._moves[: (1 + listed) * space.moves.itemsize].copy(), space.moves.dtype
            )
            ratings = self._ratings[:listed].tolist()
            return _Answer(_State(game.copy(), mind.copy()), number, lead, self._names.item(), moves, ratings)

    def follow(self, state: _State, move: Any) -> _State:
        """The bot is asked first, as it keeps what it works out for its later moves."""
        return self.ask(state, _Question(CHOOSE), _Question(APPLY, move)).state

    def game(self, state: _State) -> Any:
        return np.frombuffer(state.game, self._space.games.dtype)[0]

    def mind(self, state: _State) -> Any:
        return np.frombuffer(state.mind, self._space.minds.dtype)[0]

    def status(self, state: _State) -> int:
        return int(np.frombuffer(state.game, self._space.games.dtype)["status"][0])


class Position:
    """Starts as the deal of that number. A move is a record of the game's own. `lineup` is by seat."""

    def __init__(
        self,
        table: Table,
        seed: int,
        deal: int = 0,
        engine: Engine = "compiled",
        lineup: Sequence[Policy] | None = None,
    ) -> None:
        self.table, self._lineup = table, tuple(lineup or ())
        self._seed, self._deal, self._engine = seed, deal, engine
        self._desks: dict[Any, _Desk] = {}
        self._rules = self._desk()
        self._state = self._rules.dealt
        self._history = _History()
        self._advisers: dict[_Desk, tuple[int, _State]] = {}  # how far each has followed the game

    @property
    def state(self) -> Any:
        return self._rules.game(self._state)

    @property
    def is_over(self) -> bool:
        return self._rules.status(self._state) != PLAYING

    @property
    def seat(self) -> int:
        """Whose move it is. An opponent that the rules play sits after the players, and has one move."""
        return self._ask(_Question(ASK_SEAT)).number

    @property
    def scores(self) -> list[int]:
        return [self._ask(_Question(SCORE, seat=seat)).number for seat in range(self.table.players)]

    @property
    def last_move(self) -> Any:
        """As the rules left it: they write their own opponent's choices there."""
        return self._history.last

    def legal_moves(self) -> list[Any]:
        return [] if self.is_over else list(self._ask(_Question(LIST)).moves[1:])

    def allows(self, move: Any) -> bool:
        return not self.is_over and self._rules.status(self._ask(_Question(APPLY, move)).state) != ILLEGAL

    def name(self, move: Any) -> tuple[str | None, int, int]:
        """Its kind, card and place, as in the table of moves. A choice within a move has no kind."""
        kind, card, at = self._ask(_Question(NAME, move)).name
        return None if kind == FOLLOW_UP else MOVE_KINDS[kind], card, at

    def play(self, move: Any) -> None:
        if self.is_over:
            raise IllegalMoveError("The game is over.")
        played = self._ask(_Question(APPLY, move))
        if self._rules.status(played.state) == ILLEGAL:
            raise IllegalMoveError("The rules do not allow that move now.")
        self._state, self._history = played.state, self._history.then(played.moves[0])

    def advise(self, policy: Policy) -> list[tuple[Any, float | None]]:
        """The move that it would make, then the others that it rated and its rules allow, best first.

        It is asked as though it had sat in every seat so far, so its advice hangs on the moves alone.
        """
        if self.is_over:
            return []
        answer = self._consult(policy, _Question(ADVISE))
        own, rated = answer.moves[0], sorted(enumerate(answer.ratings, 1), key=lambda pair: -pair[1])
        advice: dict[bytes, tuple[Any, float]] = {}
        for index, rating in rated:  # a move that it could not try is rated lower still than a forbidden one
            if not is_forbidden(rating) and self.allows(move := answer.moves[index]):
                advice.setdefault(move.tobytes(), (move, rating))
        # Its own move is made again for the rating, from a mind that has moved on, so a payment may differ.
        key = own.tobytes()
        if (
            key not in advice
            and advice
            and self.name(advice[best := next(iter(advice))][0]) == self.name(own)
        ):
            key = best
        best_rating = advice.pop(key, (own, None))[1]
        # A runner-up that was tried only for this list may turn out as good, but the bot has passed it over.
        top = np.inf if best_rating is None else best_rating
        return [(own, best_rating), *((move, min(rating, top)) for move, rating in advice.values())]

    def choice(self, policy: Policy) -> Any:
        """The first move of its advice."""
        return self._consult(policy, _Question(CHOOSE)).moves[0]

    def foresight(self, policy: Policy, move: Any, key: int, ends: int) -> float | None:
        """The final lead that it expects once the mover has ended so many turns, with it in every seat.

        The key deals the hidden cards anew. None if the move hung on one of them.
        """
        lead = self._consult(policy, _Question(FORESEE, move, key=key, ends=ends)).lead
        return None if is_forbidden(lead) else lead

    def take_advisers_from(self, earlier: "Position") -> None:
        """Spares them following the game from its start. `earlier` is a position that led to this one."""
        self._advisers = earlier._advisers | self._advisers

    def _consult(self, policy: Policy, question: _Question) -> _Answer:
        desk = self._desk((policy,) * self.table.players)
        followed, state = self._advisers.get(desk, (0, desk.dealt))
        for move in self._history.since(followed):
            state = desk.follow(state, move)
        self._advisers[desk] = self._history.length, state
        return desk.ask(state, question)

    def trace(self) -> Trace:
        """The game so far, with what the line-up made of each position."""
        desk = self._desk(self._lineup)
        states, made = [desk.dealt], self._history.since(0)
        for move in made:
            states.append(desk.follow(states[-1], move))
        moves = [new_records(self.table.definition.move, 1)[0], *made]
        games, minds = list(map(desk.game, states)), list(map(desk.mind, states))
        return Trace(games, minds, moves, desk.policies, self.table.bot_rules)

    def copy(self) -> Self:
        twin = copy(self)
        twin._advisers = dict(self._advisers)
        return twin

    def _desk(self, seated: tuple[Policy, ...] = ()) -> _Desk:
        key = tuple(policy.play_digest for policy in seated)
        if key not in self._desks:
            first = self._deal % self.table.players
            lineup = seated[first:] + seated[:first]
            batch = Batch(self.table, lineup, self._seed, self._deal, 0, engine=self._engine)
            self._desks[key] = _Desk(batch)
        return self._desks[key]

    def _ask(self, question: _Question) -> _Answer:
        return self._rules.ask(self._state, question)
