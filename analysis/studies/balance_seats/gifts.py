"""What each seat is given at the start."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from analysis.studies.shared.seat_goods import GOODS, good_name, seat_keys
from sim.contract import Rulebook
from sim.inputs.departures import SEATS
from sim.inputs.shapes import part_of
from sim.wording import listed


@dataclass(frozen=True)
class Gift:
    pieces: tuple[tuple[str, ...], ...]  # for each seat, in order of name, a good once for each of it

    @classmethod
    def nothing(cls, seats: int) -> "Gift":
        return cls(((),) * seats)

    @classmethod
    def stated_in(cls, rulebook: Rulebook, seats: int) -> "Gift":
        stated = rulebook.model_dump(mode="json")[SEATS]
        goods = (Counter(part_of(stated[key], GOODS)) for key in seat_keys(rulebook)[:seats])
        return cls(tuple(tuple(sorted(own.elements())) for own in goods))

    @property
    def size(self) -> int:
        return sum(map(len, self.pieces))

    def goods(self, seat: int) -> dict[str, int]:
        return dict(Counter(self.pieces[seat]))

    def changed(self, seat: int, *, add: str | None = None, remove: str | None = None) -> "Gift":
        own = Counter(self.pieces[seat]) + Counter([add] if add else []) - Counter([remove] if remove else [])
        return Gift((*self.pieces[:seat], tuple(sorted(own.elements())), *self.pieces[seat + 1 :]))

    def in_words(self, rulebook: Rulebook) -> str:
        """Such as "1 franc for the second player and 2 francs + 1 wood for the third"."""
        parts: list[str] = []
        for seat, key in enumerate(seat_keys(rulebook)[: len(self.pieces)]):
            goods = [f"{n} {good_name(rulebook, good, n > 1)}" for good, n in self.goods(seat).items()]
            if goods:
                parts.append(f"{' + '.join(goods)} for the {key}{'' if parts else ' player'}")
        return listed(parts) or "no further goods"

    def as_variant(self, rulebook: Rulebook) -> dict[str, Any]:
        """It takes the place of what the rulebook gives these seats."""
        keys, stated = seat_keys(rulebook), Gift.stated_in(rulebook, len(self.pieces))
        seats = [seat for seat, own in enumerate(self.pieces) if own or stated.pieces[seat]]
        return {SEATS: {keys[seat]: {GOODS: self.goods(seat)} for seat in seats}}
