"""The gifts to try, the simplest first. Each is chosen from how the earlier ones did."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from analysis.studies.balance_seats.gifts import Gift
from analysis.studies.balance_seats.results import Shares

MONEY_FIRST = 6  # coins for each seat but one, before any other good is tried
PIECE = 0.002  # the share of wins that a gift must be nearer to even by, to be worth one more piece
MIXED_SHARE, MIXED_GOODS = 1 / 3, 4  # of the tries; and the goods, from the top of the list, to mix in


@dataclass(frozen=True)
class Stock:
    """What a seat may be given."""

    goods: Sequence[str]
    money: str | None  # one of the goods
    most: int  # of each


def search(seats: int, stock: Stock, judge: Callable[[Gift], Shares], tries: int) -> Iterator[Shares]:
    """Money, then any one good, and at last mixed goods. `judge` is asked once about each gift."""
    judged: dict[Gift, Shares] = {}

    def tried(gift: Gift) -> Shares:
        judged[gift] = judge(gift)
        return judged[gift]

    yield (bare := tried(Gift.nothing(seats)))
    ladders = {good: _ladder(bare, good, stock.most, tried) for good in stock.goods}
    money = islice(ladders[stock.money], MONEY_FIRST * (seats - 1)) if stock.money else ()
    abreast = (
        shares for _ in range(seats * stock.most) for one in ladders.values() for shares in islice(one, 1)
    )
    yield from islice(chain(money, abreast), round(tries * (1 - MIXED_SHARE)))
    while len(judged) < tries:
        nearest_first = sorted(
            judged.values(), key=lambda shares: shares.distance(1) + PIECE * shares.gift.size
        )
        untried = (gift for near in nearest_first for gift in _neighbours(near, stock) if gift not in judged)
        if (gift := next(untried, None)) is None:
            return
        yield tried(gift)


def _ladder(shares: Shares, good: str, most: int, judge: Callable[[Gift], Shares]) -> Iterator[Shares]:
    """One more for the weakest seat, again and again. If more is better, no evener gift is passed over.

    It goes on once every seat has some, as later pieces are often worth less, and so make finer steps.
    """
    while len(shares.gift.pieces[shares.weakest_seat]) < most:
        yield (shares := judge(shares.gift.changed(shares.weakest_seat, add=good)))


def _neighbours(shares: Shares, stock: Stock) -> Iterator[Gift]:
    """One piece less for the strongest seat, one more for the weakest, or one exchanged for either."""
    gift, weakest, strongest = shares.gift, shares.weakest_seat, shares.strongest_seat

    def additions(seat: int) -> list[str]:
        return [good for good in stock.goods[:MIXED_GOODS] if gift.pieces[seat].count(good) < stock.most]

    yield from (gift.changed(strongest, remove=good) for good in gift.goods(strongest))
    yield from (gift.changed(weakest, add=good) for good in additions(weakest))
    for seat in (weakest, strongest):
        yield from (
            gift.changed(seat, add=new, remove=old) for old in gift.goods(seat) for new in additions(seat)
        )
