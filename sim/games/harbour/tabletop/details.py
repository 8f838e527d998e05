"""The parts of a move that its player may change: how a purchase is paid, and what warehouses keep."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

from sim.contract import Detail
from sim.errors import InputError
from sim.games.harbour.cards import codes
from sim.games.harbour.cards.effects import goods_text, some_goods
from sim.games.harbour.cards.goods import GOODS, ONE_OF_EACH, STORAGE, amount, covers, total
from sim.games.harbour.cards.market import after_shipping
from sim.games.harbour.narration import Teller, bits
from sim.games.harbour.rules.purchase import price_for
from sim.games.harbour.rules.shipping import boats_value, cargo, dearest_to_keep, purchase_money, shippable
from sim.games.harbour.rules.state import NOWHERE, Game
from sim.games.harbour.tabletop.notation import HarbourNote, Notation, counted, packed_types
from sim.games.typed import require_held, typed_goods, typed_switch
from sim.wording import listed


@dataclass(frozen=True)
class Draft:
    """A move in the making. A change to one part fills in those that follow from it."""

    teller: Teller
    notation: Notation
    game: Game
    note: HarbourNote

    def details(self) -> Iterator[Detail]:
        note = self.note
        if note.task == "buy" and note.card:
            yield from self._means()
        if note.task == "gain_any" and (count := sum(note.get.values())) > STORAGE:  # too many ways to list
            yield Detail("get", f"The {count} goods", goods_text(note.get), partial(self._gaining, count))
        lost = self._cargo(note)
        if 0 < self._room < total(lost) and len(counted(lost)) > 1:
            title = f"Goods to keep (up to {self._room} of {goods_text(counted(lost))})"
            yield Detail("keep", title, goods_text(note.keep), self._keeping)

    def _means(self) -> Iterator[Detail]:
        note, game, rules = self.note, self.game, self.teller.rules
        switches = {}
        if rules.inland_traders and covers(game.stock[note.seat], ONE_OF_EACH):
            title = f"Sell one of each good to the Inland Traders for ${rules.inland_price}"
            switches["inland", title, note.inland] = note.changed(inland=not note.inland)
        for boat in bits(game.hired[note.seat]):
            card, boat_id = self.teller.boats[boat], self.notation.boat_ids[boat]
            boats = [one for one in self.notation.boat_ids if (one in note.boats) != (one == boat_id)]
            key = f"boat {boat_id}", f"Return {card.name} for ${card.value}", boat_id in note.boats
            switches[key] = note.changed(boats=boats)
        for (part, title, is_on), other in switches.items():
            if shipments := self._shipments(other):
                changed = partial(self._switched, is_on, self._shipping(other, shipments[0]))
                yield Detail(part, f"{title} (yes or no)", "yes" if is_on else "no", changed)
        if len(self._shipments(note)) > 1:
            prices = ", ".join(f"{good} ${self._money([good])}" for good in self._shippable(note))
            title = f"Goods to ship for ${self._missing(note)} or more ({prices})"
            yield Detail("ship", title, listed(note.ship) or "nothing", self._typed_shipment)

    @property
    def _room(self) -> int:
        return amount(self.game.symbols[self.note.seat], codes.WAREHOUSE)

    def _stock(self, note: HarbourNote) -> int:
        return int(self.game.stock[note.seat]) - note.inland * ONE_OF_EACH

    def _cargo(self, note: HarbourNote) -> int:
        types = packed_types(note.ship)
        return cargo(self.game, note.seat, self._stock(note), self.game.market, types, note.task == "buy")

    def _shippable(self, note: HarbourNote) -> list[str]:
        return list(counted(shippable(self.game, note.seat, self._stock(note), self.game.market)))

    def _money(self, goods: list[str]) -> int:
        return purchase_money(self.game, self.note.seat, self.game.market, packed_types(goods))

    def _missing(self, note: HarbourNote) -> int:
        """What the shipment must raise."""
        game, rules, move = self.game, self.teller.rules, self.notation.record(self.game, note)
        price = price_for(game, rules, note.seat, move.card) - game.task_count[game.tasks - 1 - note.depth]
        price -= rules.second_story_discount * (move.site != NOWHERE)
        return max(0, price - boats_value(rules, move.boats) - note.inland * rules.inland_price)

    def _shipments(self, note: HarbourNote) -> list[list[str]]:
        """Those that raise enough, the smallest first."""
        goods, missing = self._shippable(note), self._missing(note)
        every = (list(some) for count in range(len(goods) + 1) for some in combinations(goods, count))
        return sorted((some for some in every if self._money(some) >= missing), key=self._money)

    def _shipping(self, note: HarbourNote, goods: list[str]) -> HarbourNote:
        note, market = note.changed(ship=goods), after_shipping(self.game.market, packed_types(goods))
        return note.changed(keep=counted(dearest_to_keep(self.game, note.seat, self._cargo(note), market)))

    def _switched(self, is_on: bool, other: HarbourNote, text: str) -> HarbourNote:
        return self.note if typed_switch(text) == is_on else other

    def _typed_shipment(self, text: str) -> HarbourNote:
        goods, missing = list(typed_goods(text, GOODS)), self._missing(self.note)
        if short := [good for good in goods if good not in self._shippable(self.note)]:
            raise InputError(f"You have too little {listed(short)} to ship.")
        if self._money(goods) < missing:
            raise InputError(f"That raises ${self._money(goods)}, and you need ${missing}.")
        return self._shipping(self.note, goods)

    def _keeping(self, text: str) -> HarbourNote:
        goods: dict[Any, int] = typed_goods(text, GOODS)
        require_held(goods, counted(self._cargo(self.note)))
        if sum(goods.values()) > self._room:
            raise InputError(f"Your warehouses keep {some_goods(self._room)}.")
        return self.note.changed(keep=goods)

    def _gaining(self, count: int, text: str) -> HarbourNote:
        if sum((goods := typed_goods(text, GOODS)).values()) != count:
            raise InputError(f"Choose {some_goods(count)}.")
        return self.note.changed(get=goods)
