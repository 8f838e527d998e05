"""A position as its players meet it: with their moves by name, and the rules' own opponent already played."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

from sim.bots.policy import Policy
from sim.contract import A_BOARD, BOARD, NO_CARD, NOBODY, Detail, Note, Tabletop
from sim.errors import InputError
from sim.games.table import Table
from sim.native.records import opened_copy
from sim.play.position import IllegalMoveError, Position


class Move:
    """One decision, with its amount and payment. `str(move)` gives it in a player's words."""

    def __init__(self, scene: "Scene", note: Note) -> None:
        self._scene, self._note = scene, note

    @property
    def seat(self) -> int:
        return self._note.seat

    @property
    def kind(self) -> str | None:
        """As in the table of moves. None for the end of a turn, and for a choice within another move."""
        return self._name[0]

    @property
    def card(self) -> str | None:
        """The id of the card that is used, built, bought, sold or hired."""
        return self._name[1]

    @cached_property
    def _name(self) -> tuple[str | None, str | None]:
        return self._scene.name(self._note)

    @cached_property
    def _words(self) -> str:
        return self._scene.words(self._note)

    def __str__(self) -> str:
        return self._words

    def __repr__(self) -> str:
        return f"<Move: {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        # The same note may mean another move elsewhere, as when an offer has grown.
        return self._note == other._note and (self._scene is other._scene or str(self) == str(other))

    def __hash__(self) -> int:
        return hash(str(self))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # it never changes


class Scene:
    """It never changes: a move leads to another."""

    def __init__(self, position: Position, tabletop: Tabletop, steps: Sequence[Position] = ()) -> None:
        self.position, self.tabletop = position, tabletop
        self._steps = steps  # the positions since the scene before, that one first

    @classmethod
    def dealt(cls, table: Table, seed: int, lineup: Sequence[Policy] | None = None) -> "Scene":
        if table.definition.tabletop is None:
            raise InputError(f"{table.definition.title} cannot be played move by move.")
        tabletop = table.definition.tabletop(table.rulebook, table.players, table.bot_rules)
        return cls(Position(table, seed, lineup=lineup), tabletop)

    @cached_property
    def state(self) -> Any:
        """A copy, as the rules use parts of it for scratch space."""
        return opened_copy(self.position.state)

    @cached_property
    def seat(self) -> int | None:
        return None if self.position.is_over else self.position.seat

    @cached_property
    def notes(self) -> list[Note]:
        """The legal moves, each with the payment that a player would make."""
        notes = []
        for record in self.position.legal_moves():
            listed = self.tabletop.note(self.state, record)
            usual = self.tabletop.usual(self.state, listed)
            if (note := usual if usual == listed or self.allows(usual) else listed) not in notes:
                notes.append(note)
        return sorted(notes, key=self.tabletop.rank)

    def record(self, note: Note) -> Any:
        return self.tabletop.record(self.state, note)

    def allows(self, note: Note) -> bool:
        """Not if it has parts that the rules would pass over."""
        record = self.record(note)
        return self.position.allows(record) and self.tabletop.note(self.state, record) == note

    def words(self, note: Note) -> str:
        return self.tabletop.words(self.state, note)

    def details(self, note: Note) -> list[Detail]:
        return self.tabletop.details(self.state, note)

    def name(self, note: Note) -> tuple[str | None, str | None]:
        kind, card, _ = (
            (None, NO_CARD, NO_CARD) if note.only_ends_turn else self.position.name(self.record(note))
        )
        if card == NO_CARD:
            return kind, None
        return kind, BOARD if card == A_BOARD else self.position.table.cards[card].id

    def choice(self, policy: Policy) -> Note:
        return self.tabletop.note(self.state, self.position.choice(policy))

    def advice(self, policy: Policy) -> list[tuple[Note, float]]:
        """The bot's own move comes first. One that it did not weigh against others stands alone, rated 0."""
        advice: list[tuple[Note, float]] = []
        for record, rating in self.position.advise(policy):
            note = self.tabletop.note(self.state, record)
            if rating is None:
                return [(note, 0.0)]
            if all(note != earlier for earlier, _ in advice):
                advice.append((note, rating))
        return advice

    def note_of(self, move: Move) -> Note:
        """Refuses a move from another position, unless it is the same move here."""
        note = move._note
        if move._scene is not self:
            try:
                is_same = isinstance(note, self.tabletop.note_model) and self.allows(note)
            except InputError:  # a card of another table
                is_same = False
            if not is_same or self.words(note) != str(move):
                raise IllegalMoveError(f"'{move}' is no move for seat {self.seat} now. Ask moves() again.")
        return note

    def after(self, note: Note) -> "Scene":
        """`note` is one that the scene allows."""
        steps, record = [self.position], self.record(note)
        while True:
            position = steps[-1].copy()
            position.play(record)
            steps.append(position)
            if position.is_over or position.seat < position.table.players:
                return Scene(position, self.tabletop, steps)
            (record,) = position.legal_moves()

    def news(self) -> list[tuple[int, str]]:
        """What led here from the scene before: what each seat did, and as NOBODY's, what happened."""
        news = []
        for before, after in pairwise(self._steps):
            states = map(opened_copy, (before.state, after.last_move, after.state))
            told = zip((before.seat, NOBODY), self.tabletop.told(*states), strict=True)
            news += [(seat, " ".join(sentences)) for seat, sentences in told if sentences]
        return news
