"""Building materials packed into one integer, so that "could I build this?" is one subtraction.

Six lanes of 10 bits count wood, bricks, clay and bricks, steel, iron and steel, and energy. Counting the
substitutes in the lane of what they replace makes the comparison exact. A lane's top bit catches borrows.
"""

from sim.native.kernel import inlined

WOOD_LANE, BRICK_LANE, CLAY_LANE, STEEL_LANE, IRON_LANE, ENERGY_LANE = (1 << (10 * lane) for lane in range(6))
GUARDS = sum(512 << (10 * lane) for lane in range(6))
WOOD_BITS = 511
MOST_COUNTED = 15  # of any one good, which keeps a lane from overflowing
MOST_ENERGY_EACH = 10


@inlined
def covers(held: int, cost: int) -> bool:
    return (held + GUARDS - cost) & GUARDS == GUARDS


@inlined
def counted(count: int) -> int:
    return max(-MOST_COUNTED, min(int(count), MOST_COUNTED))
