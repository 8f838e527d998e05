"""Harbour's `Tabletop`."""

from typing import Any

from sim.contract import Detail, View
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.harbour.narration import Teller
from sim.games.harbour.rules.state import Game, Move
from sim.games.harbour.tabletop.board import Board
from sim.games.harbour.tabletop.details import Draft
from sim.games.harbour.tabletop.move_words import move_words
from sim.games.harbour.tabletop.notation import HarbourNote, Notation
from sim.native.records import opened
from sim.wording import capitalised, seat_numbers


class Host:
    note_model = HarbourNote
    opponent = "Training Dummy"

    def __init__(self, rulebook: HarbourRulebook, players: int, packed: Any) -> None:
        self._teller = Teller(rulebook, packed[0], seat_numbers(players))
        self._notation = Notation(rulebook, int(self._teller.rules.seats))
        self._board, self.glossary = Board(self._teller), self._teller.glossary

    def note(self, game: Game, move: Move) -> HarbourNote:
        return self._notation.note(game, opened(move))

    def record(self, game: Game, note: HarbourNote) -> Move:
        return self._notation.record(game, note)

    def usual(self, game: Game, note: HarbourNote) -> HarbourNote:
        return note

    def rank(self, note: HarbourNote) -> int:
        return 2 * note.depth + bool(note.boat)

    def words(self, game: Game, note: HarbourNote) -> str:
        return move_words(self._teller, game, note, opened(self.record(game, note)))

    def details(self, game: Game, note: HarbourNote) -> list[Detail]:
        return list(Draft(self._teller, self._notation, game, note).details())

    def is_formality(self, game: Game, note: HarbourNote) -> bool:
        return False

    def told(self, before: Game, move: Move, after: Game) -> tuple[list[str], list[str]]:
        text = self._teller.sentence(before, move, after)
        sentences = [f"{capitalised(text)}."] if text else []
        sentences += self._teller.windfalls(before, move, after)
        return sentences, ["The last turns begin."] * bool(after.ending > before.ending)

    def view(self, game: Game, seat: int) -> View:
        return self._board.view(game, seat)

    def card_texts(self, game: Game | None) -> dict[str, str]:
        return self._board.texts(game)
