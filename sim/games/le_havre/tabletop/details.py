"""The parts of a move that its player may change: the amount, the goods, and then each payment."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from sim.contract import Detail
from sim.errors import InputError
from sim.games.le_havre.cards import effects
from sim.games.le_havre.cards.goods import ITEM_NAMES, goods_text, names_text
from sim.games.le_havre.cards.rulebook import SHIP_TYPE_NAMES
from sim.games.le_havre.rules.ability_payments import (
    basket_choices,
    fill_in_use,
    fitting_offers,
    most_times,
)
from sim.games.le_havre.rules.ability_state import GIVEN, HANDED, PICKED
from sim.games.le_havre.rules.payments import repayable_loans
from sim.games.le_havre.rules.purse import set_aside_cost
from sim.games.le_havre.rules.state import Game
from sim.games.le_havre.tabletop.debts import Debt, debts_of, purse_of, settled
from sim.games.le_havre.tabletop.notation import LeHavreNote, Notation, counted, named_bits, values_text
from sim.games.typed import require_held, typed_goods, typed_number
from sim.wording import listed

GOOD_NAMES = ITEM_NAMES[1:]
_STAND_INS = {"clay": "brick", "iron": "steel"}


def _plainest(goods: Mapping[Any, int]) -> Counter[str]:
    plain = {new: old for old, new in _STAND_INS.items()}
    return Counter(plain.get(good, good) for good in Counter(goods).elements())


@dataclass(frozen=True)
class Draft:
    """A move in the making. A change to one part fills in those that follow from it."""

    notation: Notation
    game: Game
    note: LeHavreNote

    def usual(self) -> LeHavreNote:
        """The rules list a move with its smallest tokens, francs first, and with every ship that can sail."""
        note = self.note
        with suppress(InputError):
            if note.ships:
                return self._with_cargo(note.give)
            if note.fee or note.via_fee or note.food or note.fuel:
                return self._settled()
        return note

    def details(self) -> list[Detail]:
        return [*self._choices(), *self._materials(), *self._payments()]

    @property
    def _held(self) -> dict[str, int]:
        return counted(self.game.goods[self.note.seat])

    @property
    def _card(self) -> int:
        return self.notation.index(self.note.card)

    def _settled(self, **parts: Any) -> LeHavreNote:
        return settled(self.notation, self.game, self.note.changed(**parts))

    def _goods(self, part: str, title: str, names: Sequence[str], then: Callable[..., Any]) -> Detail:
        value = goods_text(getattr(self.note, part))
        return Detail(part, title, value, lambda text: then(typed_goods(text, names)))

    def _giving(self, part: str, goods: dict[str, int]) -> LeHavreNote:
        require_held(goods, self._held)
        return self._settled(**{part: goods})

    def _choices(self) -> Iterator[Detail]:
        note, rules, action = self.note, self.notation.rules, self.notation.action(self.note)
        if note.kind == "repay" and (most := repayable_loans(self.game, rules, note.seat)) > 2:
            yield Detail(
                "times",
                "Loans",
                str(note.times),
                lambda text: note.changed(times=typed_number(text, 1, most)),
            )
        elif note.kind == "ability" and note.times:
            yield from self._ability_choices()
        elif action in (effects.CONVERT, effects.TRADE):
            yield from self._exchanges(action == effects.TRADE)
        elif action == effects.CHOOSE:
            names = named_bits(rules.choices[self._card, 0])
            title = f"Goods to take ({len(note.picked)} different ones of {names_text(names, 'and')})"
            yield from [self._goods("picked", title, names, self._with_picks)] * (
                len(names) > len(note.picked)
            )
        elif action == effects.BARTER:
            yield from self._barters()
        elif action == effects.SELL_ANY:
            yield self._goods("give", "Goods to sell", GOOD_NAMES, partial(self._giving, "give"))
        elif action == effects.SHIP_GOODS:
            prices = {good: price for good, price in counted(rules.shipping).items() if good in self._held}
            room = sum(room for _, room in self._fleet())
            title = f"Cargo (at most {room} goods; francs for {values_text(prices)})"
            yield self._goods("give", title, GOOD_NAMES, self._with_cargo)

    def _exchanges(self, has_two: bool) -> Iterator[Detail]:
        rules, card = self.notation.rules, self._card
        for side, part in enumerate(("times", "second_times")[: 1 + has_two]):
            cost = [goods_text(counted(rules.give[card, side]))] * bool(rules.give_items[card, side])
            cost += [f"{rules.food_each[card, side]} food"] * bool(rules.food_each[card, side])
            if has_two or self._can_exchange(2):
                title, value = f"Times to hand in {listed(cost)}", str(getattr(self.note, part))
                yield Detail(part, title, value, partial(self._typed_times, side, int(not has_two)))

    def _can_exchange(self, times: int) -> bool:
        try:
            self._typed_times(0, 1, str(times))
        except InputError:
            return False
        return True

    def _typed_times(self, side: int, least: int, text: str) -> LeHavreNote:
        rules, card, times = self.notation.rules, self._card, [self.note.times, self.note.second_times]
        times[side] = typed_number(text, least, rules.limit[card, side])
        purse, give = self.game.goods[self.note.seat].astype(np.int64), np.zeros(len(ITEM_NAMES), np.int64)
        if not set_aside_cost(purse, times @ rules.give[card], bool(rules.substitutes[card]), give):
            require_held(counted(times @ rules.give[card]), self._held)
        return self._settled(times=times[0], second_times=times[1], give=counted(give))

    def _with_picks(self, goods: dict[str, int]) -> LeHavreNote:
        if list(goods.values()) != [1] * len(self.note.picked):
            raise InputError(f"Take one each of {len(self.note.picked)} different goods.")
        return self.note.changed(picked=goods)

    def _barters(self) -> Iterator[Detail]:
        rules, card = self.notation.rules, self._card
        for side, part in enumerate(("picked", "second_picked")):
            names = named_bits(rules.choices[card, side])
            choices = names_text([*names, "nothing"])
            title = f"In return for any {rules.count[card, side]} of your goods ({choices})"
            yield self._goods(part, title, names, partial(self._with_swap, part))
        if due := sum(self.note.give.values()):
            yield self._goods(
                "give", f"Goods to hand in (any {due})", GOOD_NAMES, partial(self._giving, "give")
            )

    def _with_swap(self, part: str, goods: dict[str, int]) -> LeHavreNote:
        if sum(goods.values()) > 1:
            raise InputError("A swap brings one good.")
        rules, note = self.notation.rules, self.note.changed(**{part: goods})
        due = int(rules.count[self._card] @ (len(note.picked), len(note.second_picked)))
        spare = Counter(self._held) - Counter(note.fee) - Counter(note.via_fee)
        del spare["franc"]
        cheapest = sorted(spare.elements(), key=lambda good: rules.shipping[ITEM_NAMES.index(good)])
        if len(cheapest) < due:
            raise InputError(f"That takes {due} goods, and you have {len(cheapest)} to spare.")
        return self._settled(**{part: goods}, give=dict(Counter(cheapest[:due])))

    def _fleet(self) -> list[tuple[str, int]]:
        """Each ship's type and capacity, largest first."""
        capacity = dict(zip(SHIP_TYPE_NAMES, self.notation.rules.ship_capacity.tolist(), strict=True))
        ships = Counter(counted(self.game.ships[self.note.seat], SHIP_TYPE_NAMES)).elements()
        return sorted(((ship, capacity[ship]) for ship in ships), key=lambda pair: -pair[1])

    def _with_cargo(self, cargo: dict[Any, int]) -> LeHavreNote:
        """On the fewest ships."""
        require_held(cargo, self._held)
        left, sent = sum(cargo.values()), []
        for ship, room in self._fleet():
            sent += [ship] * (left > 0)
            left -= room
        if left > 0 or not cargo:
            raise InputError(f"Your ships carry from 1 to {sum(room for _, room in self._fleet())} goods.")
        return self._settled(give=cargo, ships=dict(Counter(sent)))

    def _ability_choices(self) -> Iterator[Detail]:
        game, rules, note = self.game, self.notation.rules, self.note
        if (most := most_times(game, rules, game.ability, note.seat)) > 1:
            yield Detail(
                "times", "Times", str(note.times), lambda text: self._used(typed_number(text, 1, most))
            )
        if names := named_bits(basket_choices(game, rules, game.ability, HANDED, note.seat)):
            yield self._goods("handed", "Goods to hand in", names, partial(self._giving, "handed"))
        if names := named_bits(basket_choices(game, rules, game.ability, PICKED, note.seat)):
            title = f"Goods to take ({names_text(names)})"
            yield self._goods("picked", title, names, lambda goods: self._settled(picked=goods))
        offers = named_bits(fitting_offers(game, rules, game.ability))
        if 1 < len(note.offers) < len(offers):
            yield Detail(
                "offers",
                f"The {len(note.offers)} offers to take ({names_text(offers)})",
                names_text(note.offers, "and"),
                lambda text: note.changed(offers=list(typed_goods(text, offers))),
            )

    def _used(self, times: int) -> LeHavreNote:
        game, rules, tokens = self.game, self.notation.rules, np.zeros_like(self.game.trial)
        fill_in_use(
            game, rules, game.ability, self.note.seat, times, rules.face_value, rules.face_value, tokens
        )
        give, handed, picked = (counted(tokens[row]) for row in (GIVEN, HANDED, PICKED))
        return self._settled(times=times, give=give, handed=handed, picked=picked)

    def _materials(self) -> Iterator[Detail]:
        note, rules = self.note, self.notation.rules
        if note.kind == "ability":
            substitutes = rules.ability_substitutes[self.game.ability]
        else:
            substitutes = note.target or (note.kind == "use" and rules.substitutes[self._card])
        spare = Counter(self._held) - Counter(note.give)
        swaps = [f"{new} for {old}" for old, new in _STAND_INS.items() if old in note.give and spare[new]]
        if substitutes and swaps:
            title = f"Materials (you may give {listed(swaps)})"
            yield self._goods("give", title, ITEM_NAMES, self._with_materials)

    def _with_materials(self, goods: dict[str, int]) -> LeHavreNote:
        if _plainest(goods) != _plainest(self.note.give):
            raise InputError(f"Give {goods_text(self.note.give)}, or the same with such a swap.")
        return self._giving("give", goods)

    def _payments(self) -> Iterator[Detail]:
        purse = purse_of(self.notation, self.game, self.note)
        for place, debt in enumerate(debts_of(self.notation, self.game, self.note)):
            tokens = getattr(self.note, debt.part)
            if debt.has_another_way(tokens, purse):
                usable = {good: worth for good, worth in debt.worth.items() if purse[good] > 0}
                title = f"{debt.title} ({debt.text}; {values_text(usable)})"
                yield self._goods(
                    debt.part, title, list(debt.worth), partial(self._paying, place, debt, +purse)
                )
            purse.subtract(tokens)

    def _paying(self, place: int, debt: Debt, purse: Counter[str], tokens: dict[str, int]) -> LeHavreNote:
        require_held(tokens, purse)
        if not (tokens and debt.is_paid_by(tokens)):
            raise InputError(f"Pay {debt.text}, with no token that could be left out.")
        return settled(self.notation, self.game, self.note.changed(**{debt.part: tokens}), kept=place + 1)
