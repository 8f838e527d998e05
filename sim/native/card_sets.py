"""Sets of up to 128 cards, as a few masks."""

from collections.abc import Iterable

from sim.native.kernel import has_bit, inlined, lowest_bit
from sim.native.records import Masks

SET_WORDS, _WORD_BITS = 4, 32


def card_set(cards: Iterable[int]) -> list[int]:
    words = [0] * SET_WORDS
    for card in cards:
        words[card // _WORD_BITS] |= 1 << card % _WORD_BITS
    return words


@inlined
def in_set(cards: Masks, card: int) -> bool:
    return card < SET_WORDS * _WORD_BITS and has_bit(cards[card >> 5], card & 31)


@inlined
def next_in_set(cards: Masks, start: int) -> int:
    """The lowest card from `start` on, or -1."""
    for word in range(start >> 5, SET_WORDS):
        skipped = max(0, start - word * _WORD_BITS)
        if cards[word] >> skipped:
            return word * _WORD_BITS + skipped + lowest_bit(cards[word] >> skipped)
    return -1
