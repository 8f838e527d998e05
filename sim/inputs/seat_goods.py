"""The further goods that a seat may start with, as the rulebook's shape has them."""

from sim.contract import Rulebook
from sim.errors import InputError
from sim.games import definition_of
from sim.inputs.departures import SEATS
from sim.inputs.problems import KeyPath
from sim.inputs.shapes import Shape, shape_of

GOODS = "goods"


def seat_keys(rulebook: Rulebook) -> list[str]:
    """In turn order."""
    return list(_seats(rulebook).fields)


def goods_shape(rulebook: Rulebook) -> Shape:
    return next(iter(_seats(rulebook).fields.values())).fields[GOODS]


def seat_at(rulebook: Rulebook, path: KeyPath) -> int | None:
    """The seat whose goods a key is within, counting from 0."""
    is_within = path[:1] == (SEATS,) and path[2:3] == (GOODS,)
    return seat_keys(rulebook).index(str(path[1])) if is_within else None


def money_good(rulebook: Rulebook) -> str | None:
    """None in a game whose money cannot be held."""
    money = definition_of(rulebook.game).money_unit.removesuffix("s")
    return money if money in goods_shape(rulebook).keys else None


def good_name(rulebook: Rulebook, good: str, several: bool = True) -> str:
    """Money is counted, as in "2 francs". Goods are not, as in "2 wood"."""
    is_counted = several and good == money_good(rulebook)
    return definition_of(rulebook.game).money_unit if is_counted else good.replace("_", " ")


def _seats(rulebook: Rulebook) -> Shape:
    if shape := shape_of(type(rulebook)).fields.get(SEATS):
        return shape
    raise InputError(f"{definition_of(rulebook.game).title} has no starting goods by seat.")
