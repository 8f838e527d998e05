"""A seat's own random numbers."""

from sim.kernel import kernel
from sim.le_havre.state import SEAT_STREAM, Game
from sim.streams import draw_below, subkey

_STEPS = 1 << 30


@kernel
def luck(game: Game, seat: int) -> float:
    """From 0 up to 1."""
    game.draws[seat] += 1
    return draw_below(subkey(game.key, SEAT_STREAM + seat), game.draws[seat], _STEPS) / _STEPS
