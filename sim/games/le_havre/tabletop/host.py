"""Le Havre's `Tabletop`."""

from typing import Any

from sim.contract import Detail, Glossary, View
from sim.games.le_havre.cards.ability_text import ability_texts
from sim.games.le_havre.cards.in_play import cards_in_play
from sim.games.le_havre.cards.rulebook import LeHavreRulebook
from sim.games.le_havre.narration import UNSEEN_ORDERING, Narrator
from sim.games.le_havre.rules.state import AFTER_ACTION, END_TURN, FEED, ORDER_SPECIALS, Game, Move
from sim.games.le_havre.tabletop.board import Board
from sim.games.le_havre.tabletop.details import Draft
from sim.games.le_havre.tabletop.move_words import move_words
from sim.games.le_havre.tabletop.notation import LeHavreNote, Notation
from sim.native.records import opened
from sim.wording import seat_numbers

# Ending the turn, feeding and interest come before these, so they always have the number 1.
_RANKS = {kind: rank for rank, kind in enumerate(("take", "use", "build", "buy", "repay", "sell"), 1)}


class Host:
    note_model = LeHavreNote
    glossary, opponent = Glossary(), ""

    def __init__(self, rulebook: LeHavreRulebook, players: int, packed: Any) -> None:
        cards = cards_in_play(rulebook, players)
        self._narrator = Narrator(packed[0], [card.name for card in cards], seat_numbers(players))
        self._notation = Notation(self._narrator.rules, [card.id for card in cards])
        self._board = Board(self._narrator.rules, cards)
        names = {card_id: building.name for card_id, building in rulebook.buildings.items()}
        self._visit_abilities = {
            card_id: " ".join(
                ability_texts([one for one in building.abilities_with(players) if one.when == "visit"], names)
            )
            for card_id, building in rulebook.buildings.items()
        }

    def note(self, game: Game, move: Move) -> LeHavreNote:
        return self._notation.note(opened(move))

    def record(self, game: Game, note: LeHavreNote) -> Move:
        return self._notation.record(note)

    def usual(self, game: Game, note: LeHavreNote) -> LeHavreNote:
        return Draft(self._notation, game, note).usual()

    def rank(self, note: LeHavreNote) -> int:
        return _RANKS.get("build" if note.target else note.kind, 0)

    def words(self, game: Game, note: LeHavreNote) -> str:
        words = move_words(self._narrator, game, note, opened(self._notation.record(note)))
        abilities = self._visit_abilities.get(note.card or "") if note.kind == "use" else None
        return f"{words}. {abilities.removesuffix('.')}" if abilities else words

    def details(self, game: Game, note: LeHavreNote) -> list[Detail]:
        return Draft(self._notation, game, note).details()

    def is_formality(self, game: Game, note: LeHavreNote) -> bool:
        if note.kind == "end_turn":  # nothing can be bought then, and the rules repay what they can
            return bool(game.is_final and game.phase == AFTER_ACTION and not game.loans[note.seat])
        return note.kind == "feed" and not game.food_due[note.seat]

    def told(self, before: Game, move: Move, after: Game) -> tuple[list[str], list[str]]:
        played = self._narrator.played(before, move)
        sentences = list(self._narrator.move_sentences(before, played, move))
        if move.kind == ORDER_SPECIALS:
            sentences[0] = UNSEEN_ORDERING
        is_routine = move.kind == END_TURN or (move.kind == FEED and not before.food_due[move.seat])
        # The board shows what the supply has added.
        events = self._narrator.aftermath(before, played)
        return sentences[int(is_routine) :], [one for one in events if not one.startswith("The supply adds")]

    def view(self, game: Game, seat: int) -> View:
        return self._board.view(game, seat)

    def card_texts(self, game: Game | None) -> dict[str, str]:
        return self._board.texts(game)
