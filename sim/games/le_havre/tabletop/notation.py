"""A move by the names of its cards and goods. Saved games store this, so its names must not change."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from sim.contract import MAX_PLAYERS, NO_CARD, Note
from sim.errors import unknown
from sim.games.le_havre.cards import effects
from sim.games.le_havre.cards.effects import ShipType
from sim.games.le_havre.cards.goods import ITEM_NAMES, ItemName, OfferName
from sim.games.le_havre.cards.rulebook import SHIP_TYPE_NAMES
from sim.games.le_havre.rules import state
from sim.games.le_havre.rules.ability_state import BURNT, EATEN, GIVEN, HANDED, PICKED
from sim.games.le_havre.rules.packing import item_counts, item_mask
from sim.games.le_havre.rules.state import NO_LIMIT, Move, Rules
from sim.native.kernel import has_bit
from sim.native.records import Ints, new_records, opened

Kind = Literal[
    "take", "use", "pass", "build_again", "order_specials", "buy", "sell", "repay", "end_turn", "interest",
    "feed", "ability",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)  # in the order of the rules' numbers

Count = Annotated[int, Field(ge=0, le=NO_LIMIT)]
Goods = dict[ItemName, Count]

_TOKEN_ROWS = {"handed": HANDED, "picked": PICKED, "give": GIVEN, "food": EATEN, "fuel": BURNT}
_PAYMENTS = ("via_fee", "fee", "food", "fuel", "give")
# The parts of a move that the rules read. A bot may leave anything in the others.
_PARTS = {
    state.USE: ("card", "via", "fee"),
    state.BUILD_AGAIN: ("target", "give"),
    state.ORDER_SPECIALS: ("times",),
    state.BUY: ("card",),
    state.SELL: ("card",),
    state.REPAY: ("times",),
    state.FEED: ("food",),
}
_PARTS_OF_ACTION = {
    effects.BUILD: ("target", "give"),
    effects.WHARF: ("target", "give", "fuel"),
    effects.GAIN: ("times", "fuel"),
    effects.CONVERT: ("times", "give", "food", "fuel"),
    effects.TRADE: ("times", "second_times", "give", "food", "fuel"),
    effects.CHOOSE: ("picked",),
    effects.BARTER: ("picked", "second_picked", "give"),
    effects.SELL_ANY: ("give",),
    effects.SHIP_GOODS: ("ships", "give", "fuel"),
}


class LeHavreNote(Note):
    kind: Kind
    card: str | None = None  # used, bought or sold
    target: str | None = None  # built
    given_ship: str | None = None  # for a yacht
    via: str | None = None  # the building that sends `evicted` home
    evicted: int | None = Field(None, ge=0, lt=MAX_PLAYERS)
    offers: list[OfferName] = Field(default_factory=list)
    times: Count = 0
    second_times: Count = 0
    ships: dict[ShipType, Count] = Field(default_factory=dict)
    give: Goods = Field(default_factory=dict)
    handed: Goods = Field(default_factory=dict)  # an ability's goods of choice
    picked: Goods = Field(default_factory=dict)
    second_picked: Goods = Field(default_factory=dict)
    food: Goods = Field(default_factory=dict)
    fuel: Goods = Field(default_factory=dict)
    fee: Goods = Field(default_factory=dict)
    via_fee: Goods = Field(default_factory=dict)

    @property
    def only_ends_turn(self) -> bool:
        return self.kind == "end_turn"


def counted(counts: Ints, names: Sequence[str] = ITEM_NAMES) -> dict[Any, int]:
    return {name: count for name, count in zip(names, counts.tolist(), strict=False) if count}


def values_text(values: Mapping[str, int]) -> str:
    """Such as "fish 1, meat 3"."""
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in values.items())


def named_bits(mask: int) -> list[Any]:
    return [name for item, name in enumerate(ITEM_NAMES) if has_bit(mask, item)]


class Notation:
    def __init__(self, rules: Rules, ids: list[str]) -> None:
        self.rules, self.ids = rules, ids

    def index(self, card_id: str | None) -> int:
        if card_id is not None and card_id not in self.ids:
            raise unknown("card", card_id, self.ids)
        return NO_CARD if card_id is None else self.ids.index(card_id)

    def action(self, note: LeHavreNote) -> int | None:
        """The kind of action of the building that is used."""
        return int(self.rules.kind[self.index(note.card)]) if note.kind == "use" else None

    def note(self, move: Move) -> LeHavreNote:
        """Of a legal move."""
        kind, names = move.kind, list(_PARTS.get(move.kind, ()))
        parts: dict[str, Any] = {}
        if kind == state.TAKE:
            parts["offers"] = [ITEM_NAMES[move.card]]
        elif kind == state.USE_ABILITY and move.times[0]:
            parts = {name: counted(move.tokens[row]) for name, row in _TOKEN_ROWS.items()}
            parts |= {"times": int(move.times[0]), "offers": named_bits(move.chosen[0])}
        elif kind == state.USE:
            action = self.rules.kind[move.card]
            names += _PARTS_OF_ACTION.get(action, ())
            if move.via != NO_CARD:
                parts = {"evicted": int(move.evicted), "via_fee": counted(move.via_fee)}
            if action == effects.GAIN and not (
                self.rules.energy_once[move.card] or self.rules.extra[move.card].any()
            ):
                names.remove("times")  # there are no extra goods to ask for
            elif action == effects.TWO_OFFERS:
                parts["offers"] = list(ITEM_NAMES[move.target : move.target + 2])
            elif action == effects.WHARF and move.target < self.rules.buildings:
                names = [name.replace("fuel", "given_ship") for name in names]
        parts |= {name: self._part(move, name) for name in names}
        return LeHavreNote(seat=int(move.seat), kind=KINDS[kind], **parts)

    def _part(self, move: Move, name: str) -> Any:
        side = int(name.startswith("second_"))
        if name in _PAYMENTS:
            return counted(getattr(move, name))
        if name.endswith("times"):
            return int(move.times[side])
        if name.endswith("picked"):
            return dict.fromkeys(named_bits(move.chosen[side]), 1)
        if name == "ships":
            return counted(move.ships, SHIP_TYPE_NAMES)
        card = getattr(move, name)
        return None if card == NO_CARD else self.ids[card]

    def record(self, note: LeHavreNote) -> Move:
        record = new_records(Move, 1)[0]
        move = opened(record)
        move.kind, move.seat, move.card = KINDS.index(note.kind), note.seat, self.index(note.card)
        move.target, move.given_ship, move.via = map(self.index, (note.target, note.given_ship, note.via))
        move.evicted = NO_CARD if note.evicted is None else note.evicted
        move.times[:] = note.times, note.second_times
        if note.kind == "ability":
            move.chosen[0] = item_mask(note.offers)
            for name, row in _TOKEN_ROWS.items():
                move.tokens[row] = item_counts(getattr(note, name))
            return record
        if note.offers:
            setattr(move, "card" if note.kind == "take" else "target", ITEM_NAMES.index(note.offers[0]))
        move.chosen[:] = item_mask(note.picked), item_mask(note.second_picked)
        move.ships[:] = [note.ships.get(name, 0) for name in SHIP_TYPE_NAMES]
        for name in _PAYMENTS:
            if goods := getattr(note, name):
                getattr(move, name)[:] = item_counts(goods)
        return record
