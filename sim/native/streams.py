"""Counter-based random numbers: a draw depends only on (seed, deal, stream, counter).

So a deal stays the same when a policy or a card changes, and on any thread or machine. The scrambler is
SplitMix64's. It uses ufuncs because they wrap round silently in uncompiled code too.
"""

import zlib

import numpy as np

from sim.native.kernel import kernel
from sim.native.records import Ints, Masks

MAX_SEED = 2**63 - 1

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


@kernel
def subkey(key: int, index: int) -> int:
    """63 random bits from a key and an index, neither negative. The result can be a key in turn."""
    word = np.add(np.uint64(key), np.multiply(np.add(np.uint64(index), np.uint64(1)), _GOLDEN))
    word = np.multiply(word ^ (word >> np.uint64(30)), _FIRST_MULTIPLIER)
    word = np.multiply(word ^ (word >> np.uint64(27)), _SECOND_MULTIPLIER)
    return int(np.int64((word ^ (word >> np.uint64(31))) >> np.uint64(1)))


@kernel
def deal_key(seed: int, deal: int) -> int:
    """The key of one deal. `subkey(key, stream)` is the key of one of its streams."""
    return subkey(subkey(seed, 0), deal)


@kernel
def draw_below(stream_key: int, counter: int, limit: int) -> int:
    """A whole number from 0 to `limit - 1`; the limit is below 2**31."""
    return ((subkey(stream_key, counter) >> 31) * int(limit)) >> 32


@kernel
def shuffle_cards(cards: Ints, count: int, tags: Masks, stream_key: int, ranks: Masks) -> None:
    """Shuffles the first `count` card indexes, with `ranks` as scratch space.

    Each card is ranked by a draw on its own tag, so adding or removing a card keeps the others in order.
    """
    for position in range(count):
        card = cards[position]
        rank = subkey(stream_key, tags[card])
        slot = position
        while slot > 0 and ranks[slot - 1] > rank:
            cards[slot] = cards[slot - 1]
            ranks[slot] = ranks[slot - 1]
            slot -= 1
        cards[slot] = card
        ranks[slot] = rank


def card_tag(card_id: str) -> int:
    return zlib.crc32(card_id.encode())
