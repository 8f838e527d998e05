"""The lasting abilities that a seat has from all its cards together."""

import numpy as np

from sim.games.harbour.cards import codes
from sim.games.harbour.cards.codes import LASTING, TRANSMUTER
from sim.games.harbour.cards.goods import FULL_STOCK, ONE_OF_EACH, lesser
from sim.games.harbour.rules.state import Game, Rules
from sim.native.kernel import inlined, rare

MOST_DOLLARS_OR_POINTS = 30
_KINDS = len(LASTING)
_MOST = np.full(_KINDS, FULL_STOCK)
_MOST[[codes.SLOT_BONUS, codes.SYMBOL_VARIETY_POINTS, codes.POINTS_PER_BUILDING]] = (
    MOST_DOLLARS_OR_POINTS * ONE_OF_EACH
)
_MOST[codes.FREE_BUILDING] = codes.MAX_DRAWN


@inlined
def ability_count(game: Game, seat: int, kind: int) -> int:
    """The number on the seat's abilities of this kind, or 0. See `packed_lasting`."""
    return int(game.lasting[seat, kind])


@rare
def combined(kind: int, first: int, second: int) -> int:
    return max(first, second) if kind == TRANSMUTER else lesser(first + second, _MOST[kind])


@inlined
def grant_lasting(game: Game, rules: Rules, seat: int, card: int) -> None:
    for kind in range(_KINDS if rules.has_lasting[card] and seat != rules.dummy else 0):
        game.lasting[seat, kind] = combined(kind, game.lasting[seat, kind], rules.lasting[card, kind])
