"""Cards made for one test, so that it depends on no stand-in."""

from tests.sim.games.harbour.position import Position


def step(kind, **keys):
    return {"kind": kind, **keys}


def building(*action, **keys):
    return {"name": "Invention", "cost": 2, "points": 1, "action": list(action), **keys}


def with_cards(cards, *lists, boats_made=None, **settings):
    """A position in which the cards exist, and so do blank buildings `a` to `e`: `b` has two anchors."""
    blanks = {name: building(symbols=["anchor"] * 2 * (name == "b")) for name in "abcde"}
    variant = {"buildings": blanks | cards, "boats": boats_made or {}}
    return Position(*lists, variant=variant, **settings)
