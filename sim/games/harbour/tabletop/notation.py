"""A move by the names of its cards and goods. Saved games store this, so its names must not change."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, field_validator

from sim.contract import NO_CARD, Note
from sim.errors import unknown
from sim.games.harbour.cards import codes
from sim.games.harbour.cards.effects import Good
from sim.games.harbour.cards.goods import GOODS, packed, unpacked
from sim.games.harbour.cards.market import ORDERS, market_of
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.harbour.narration import bits, task_of
from sim.games.harbour.rules.packing import boards_in_play
from sim.games.harbour.rules.state import (
    DECLINE,
    FIRST_BOARD,
    MAX_SITES,
    MAX_TASKS,
    NO_BOAT,
    NOWHERE,
    Game,
    Move,
)
from sim.games.harbour.rules.tasks import MOST_GAINED, clear_move
from sim.native.records import new_records, opened

Task = Literal[
    "gain", "gain_slot", "gain_per", "opponents_gain", "tax", "copy_deck_top", "begin_stay", "held_turn",
    "visit", "gain_any", "gain_others", "pay", "pay_any", "toll", "pay_tax", "steal", "change_market", "buy",
    "hire", "ship_for_boat", "copy", "copy_revealed", "transmute", "choose_board", "choose_free_building",
    "double", "use_ability",
]  # fmt: skip
TASKS: tuple[Task, ...] = get_args(Task)  # in the order of the rules' numbers
Action = Literal["first", "second", "second_space"]
ACTIONS: tuple[Action, ...] = get_args(Action)

Seat = Annotated[int, Field(ge=0, lt=codes.MAX_SEATS)]
Goods = dict[Good, Annotated[int, Field(ge=0, le=MOST_GAINED)]]

# The parts of a move that the rules read. A bot may leave anything in the others.
_PARTS = {
    **dict.fromkeys((codes.GAIN_ANY, codes.GAIN_OTHERS, codes.DOUBLE), ("get",)),
    **dict.fromkeys((codes.PAY, codes.PAY_ANY, codes.TOLL, codes.PAY_TAX), ("give",)),
    **dict.fromkeys((codes.COPY_REVEALED, codes.USE_ABILITY), ("action",)),
    **dict.fromkeys((codes.CHOOSE_BOARD, codes.CHOOSE_FREE_BUILDING), ("card",)),
    codes.CHANGE_MARKET: ("market",),
    codes.TRANSMUTE: ("give", "get"),
}


class HarbourNote(Note):
    task: Task
    depth: int = Field(0, ge=0, lt=MAX_TASKS)  # of a step that is taken out of its printed order
    building: str | None = None  # visited, copied or built over,
    board: Seat | None = None  # or else this seat's board
    action: Action | None = None
    card: str | None = None  # bought or chosen
    boat: str | None = None  # hired
    victim: Seat | None = None
    market: list[Good] = Field(default_factory=list)  # from $2 to $5
    give: Goods = Field(default_factory=dict)
    get: Goods = Field(default_factory=dict)
    ship: list[Good] = Field(default_factory=list)
    keep: Goods = Field(default_factory=dict)
    boats: list[str] = Field(default_factory=list)  # returned
    inland: bool = False

    @field_validator("market")
    @classmethod
    def _has_each_good(cls, market: list[Good]) -> list[Good]:
        if market and sorted(market) != sorted(GOODS):
            raise ValueError("must name each good once.")
        return market


def counted(goods: int) -> dict[Any, int]:
    return {good: count for good, count in unpacked(goods).items() if count}


def packed_types(goods: Iterable[str]) -> int:
    return packed(dict.fromkeys(goods, 1))


def _parts(kind: int, move: Move, seats: int) -> tuple[str, ...]:
    if kind in (codes.VISIT, codes.COPY) and move.site != NOWHERE:
        return ("site", "action", "give") if kind == codes.VISIT else ("site", "action")
    if kind in (codes.VISIT, codes.HIRE, codes.NEWS_STAND) and move.boat != NO_BOAT:
        return ("boat", "ship", "keep") if kind == codes.NEWS_STAND else ("boat", "give")
    if kind == codes.BUY and move.card != NO_CARD:
        return "card", "site", "ship", "keep", "boats", "inland"
    return ("victim", "get") if kind == codes.STEAL and seats > 1 else _PARTS.get(kind, ())


class Notation:
    def __init__(self, rulebook: HarbourRulebook, seats: int) -> None:
        self._ids = dict(enumerate(rulebook.buildings_in_play())) | dict(
            enumerate(boards_in_play(rulebook), FIRST_BOARD)
        )
        self._cards = {card_id: card for card, card_id in self._ids.items()}
        self._boats = {boat_id: boat for boat, boat_id in enumerate(rulebook.boats_in_play())}
        self.boat_ids, self._seats = list(self._boats), seats

    def note(self, game: Game, move: Move) -> HarbourNote:
        """Of a legal move."""
        kind, seat, _ = task_of(game, move)
        parts: dict[str, Any] = {}
        for name in _parts(kind, move, self._seats):
            if name != "site":
                parts[name] = self._part(move, name)
            elif move.site >= self._seats:
                parts["building"] = self._ids[game.card_at[move.site]]
            elif move.site != NOWHERE:
                parts["board"] = int(move.site)
        return HarbourNote(seat=seat, task=TASKS[kind], depth=int(move.task), **parts)

    def _part(self, move: Move, name: str) -> Any:
        value = int(move.option if name == "action" else getattr(move, name))
        if name in ("give", "get", "keep", "ship"):
            return list(counted(value)) if name == "ship" else counted(value)
        if name == "action":
            return None if value == DECLINE else ACTIONS[value]
        if name == "market":
            return [GOODS[good] for good in ORDERS[value]]
        if name in ("boat", "boats"):
            return self.boat_ids[value] if name == "boat" else [self.boat_ids[boat] for boat in bits(value)]
        return self._ids.get(value) if name == "card" else bool(value) if name == "inland" else value

    def record(self, game: Game, note: HarbourNote) -> Move:
        record = new_records(Move, 1)[0]
        move = opened(record)
        clear_move(move)
        move.task, move.inland, move.ship = note.depth, note.inland, packed_types(note.ship)
        move.give, move.get, move.keep = packed(note.give), packed(note.get), packed(note.keep)
        move.boats = sum({1 << _index("boat", boat, self._boats) for boat in note.boats})
        if note.building:
            card = _index("building", note.building, self._cards)
            is_there = card < FIRST_BOARD and game.site_of[card] != NOWHERE
            move.site = game.site_of[card] if is_there else MAX_SITES  # which the rules refuse
        elif note.board is not None:
            move.site = note.board
        if note.action:
            move.option = ACTIONS.index(note.action)
        if note.card:
            move.card = _index("card", note.card, self._cards)
        if note.boat:
            move.boat = _index("boat", note.boat, self._boats)
        if note.victim is not None:
            move.victim = note.victim
        if note.market:
            move.market = market_of([GOODS.index(good) for good in note.market])
        return record


def _index(what: str, name: str, indexes: dict[str, int]) -> int:
    if name not in indexes:
        raise unknown(what, name, indexes)
    return indexes[name]
