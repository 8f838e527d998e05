"""The further goods or points that a seat may start with, as the rulebook's shape has them."""

from sim.contract import Rulebook
from sim.errors import InputError
from sim.games import definition_of
from sim.inputs.departures import SEATS
from sim.inputs.problems import KeyPath
from sim.inputs.shapes import Shape, shape_of

GOODS, POINTS = "goods", "points"


def seat_keys(rulebook: Rulebook) -> list[str]:
    """In turn order."""
    return list(_seats(rulebook).fields)


def gift_keys(rulebook: Rulebook) -> dict[str, KeyPath]:
    """What a seat can be given, with its keys within the seat. Money or points come first."""
    seat = next(iter(_seats(rulebook).fields.values()))
    keys: dict[str, KeyPath] = {POINTS: (POINTS,)} if POINTS in seat.fields else {}
    money = _money(rulebook)
    return keys | {
        good: (GOODS, good) for good in sorted(seat.fields[GOODS].keys, key=lambda good: good != money)
    }


def seat_at(rulebook: Rulebook, path: KeyPath) -> int | None:
    """The seat whose gift a key is within, counting from 0."""
    is_within = path[:1] == (SEATS,) and path[2:3] in ((GOODS,), (POINTS,))
    return seat_keys(rulebook).index(str(path[1])) if is_within else None


def money_good(rulebook: Rulebook) -> str | None:
    """None in a game whose money cannot be held."""
    return _money(rulebook) if _money(rulebook) in gift_keys(rulebook) else None


def good_name(rulebook: Rulebook, good: str, several: bool = True) -> str:
    """Money and points are counted, as in "2 francs". Goods are not, as in "2 wood"."""
    if good in (POINTS, _money(rulebook)):
        return good.removesuffix("s") + ("s" if several else "")
    return good.replace("_", " ")


def _money(rulebook: Rulebook) -> str:
    return definition_of(rulebook.game).money_unit.removesuffix("s")


def _seats(rulebook: Rulebook) -> Shape:
    if shape := shape_of(type(rulebook)).fields.get(SEATS):
        return shape
    raise InputError(f"{definition_of(rulebook.game).title} has no starting goods by seat.")
