"""What a card may count, and on which buildings."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sim.contract import Strict
from sim.games.harbour.cards import codes

Symbol = Literal["anchor", "coin", "top_hat", "warehouse"]
Countable = Literal[Symbol, "building", "second_story", "hired_boat", "adjacent_anchor", "adjacent_building"]
Place = Literal["own", "adjacent", "left", "right", "centre", "opponents", "occupied"]
Where = Annotated[
    Place,
    Field(description="The buildings that count. The occupied ones are under opponents' pawns."),
]

_PLACE_TEXTS = {
    "own": "you own",
    "adjacent": "next door",
    "left": "next door on the left",
    "right": "next door on the right",
    "centre": "in the centre",
    "opponents": "that your opponents own",
    "occupied": "under an opponent's pawn",
}
_SHORTHAND = {"adjacent_anchor": "anchor", "adjacent_building": "building"}  # with where = "adjacent"
_OWN_WORDS = {
    ("anchor", "adjacent"): "anchor on the adjacent buildings",
    ("building", "adjacent"): "adjacent building",
}


class Counting(Strict):
    """Base of the models that have the keys `per` and `where`."""

    @model_validator(mode="after")
    def _can_be_counted_there(self) -> Self:
        per, where = dict(self)["per"], dict(self)["where"]
        if where != "own" and per in (None, "hired_boat", *_SHORTHAND):
            raise ValueError(f"where = {where} needs per = a symbol, building or second_story.")
        return self

    def spelt_out(self) -> Self:
        per, where = _long_form(dict(self)["per"], dict(self)["where"])
        return self.model_copy(update={"per": per, "where": where})


def place_text(where: Place) -> str:
    return _PLACE_TEXTS[where]


def _long_form(per: Countable, where: Place) -> tuple[str, Place]:
    return (_SHORTHAND[per], "adjacent") if per in _SHORTHAND else (per, where)


def counted_text(per: Countable, where: Place) -> str:
    if per == "hired_boat":
        return "boat you have hired"
    thing, place = _long_form(per, where)
    return _OWN_WORDS.get((thing, place), f"{thing.replace('_', ' ')} {place_text(place)}")


def counted_code(per: Countable, where: Place) -> int:
    thing, place = _long_form(per, where)
    return codes.PER_PLACE * codes.PLACES.index(place) + codes.COUNTABLES.index(thing)
