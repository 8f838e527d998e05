"""What `balance` has found for the seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.stats.estimates import Estimate
from analysis.studies.balance_seats.gifts import Gift

TOLERANCE = 0.03  # how far a seat's share of wins may be from an even share


@dataclass(frozen=True, eq=False)
class Shares:
    """Each seat's share of the wins under one gift."""

    gift: Gift
    by_count: Mapping[int, Sequence[Estimate]]
    deals: int  # at each player count

    @property
    def gaps(self) -> list[tuple[int, Estimate]]:
        """(seat, its share less an even one), at every player count."""
        return [
            (seat, share - 1 / players)
            for players, shares in self.by_count.items()
            for seat, share in enumerate(shares)
        ]

    @property
    def weakest_seat(self) -> int:
        return min(self.gaps, key=lambda gap: gap[1].value)[0]

    @property
    def strongest_seat(self) -> int:
        return max(self.gaps, key=lambda gap: gap[1].value)[0]

    @property
    def margin(self) -> float:
        return max(gap.margin for _, gap in self.gaps)

    def distance(self, margins: float = 0) -> float:
        """Of the seat that is furthest from even: with `margins` of 1, to the far end of its interval."""
        return max(abs(gap.value) + margins * gap.margin for _, gap in self.gaps)

    @property
    def is_even(self) -> bool:
        return self.distance(1) <= TOLERANCE


@dataclass(frozen=True)
class Outcome:
    start: Shares
    tries: int = 0
    nearest: Shares | None = None  # on the deals of the search
    checks: Sequence[Shares] = ()  # on fresh deals, in order

    @property
    def needs_no_change(self) -> bool:
        return self.start.is_even

    @property
    def confirmed(self) -> Shares | None:
        return next((shares for shares in self.checks if shares.is_even), None)
