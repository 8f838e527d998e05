"""Further starting goods by seat, which a game's rulebook holds under `seats`."""

from typing import Any, Generic, TypeVar

from pydantic import Field

from sim.contract import Strict

Seat = TypeVar("Seat", bound=Strict)  # the game's own model, whose `goods` may be empty

_NO_GOODS: Any = Field({"goods": {}}, validate_default=True)


class BySeat(Strict, Generic[Seat]):
    """A game subclasses `BySeat[Seat]`, as only a class with a name of its own can be pickled."""

    first: Seat = _NO_GOODS
    second: Seat = _NO_GOODS
    third: Seat = _NO_GOODS
    fourth: Seat = _NO_GOODS
    fifth: Seat = _NO_GOODS

    def at_table(self, players: int) -> list[Seat]:
        """In turn order."""
        return [seat for _, seat in self][:players]
