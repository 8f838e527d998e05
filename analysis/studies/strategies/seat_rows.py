"""The findings on turn order, as both the search for a change and the report read them."""

from collections.abc import Iterable

from analysis.stats.verdicts import TOO_STRONG, TOO_WEAK
from analysis.studies.balance_seats.results import TOLERANCE
from analysis.studies.shared.findings import Row

AS_IT_IS, UNDER_EXPERT = "seat_win_share", "seat_win_share_under_expert"
OTHER_READING, WITH_GOODS = "seat_win_share_other_reading", "seat_win_share_with_goods"
GIFTS_TRIED = "gifts_tried"
CONFIRMED, NONE_FOUND = "confirmed", "none found"


def beyond_even(row: Row) -> float:
    """Of a share of wins. Rounded, so that the two seats of a duel are as far from even."""
    return round(float(row["estimate"]) - 1 / int(row["players"]), 9)


def widest_first(seats: Iterable[Row]) -> list[Row]:
    return sorted(seats, key=lambda row: (-abs(beyond_even(row)), -beyond_even(row)))


def unfair_seats(seats: Iterable[Row]) -> list[Row]:
    """The worst seat of each player count that has an unfair one, the worst of all first."""
    worst: dict[int, Row] = {}
    for row in widest_first(seats):
        if row["verdict"] in (TOO_STRONG, TOO_WEAK):
            worst.setdefault(row["players"], row)
    return list(worst.values())


def is_evened_out(changed: Iterable[Row], players: int) -> bool:
    """By the bar that `portsim balance GAME seats` sets."""
    ends = [row[end] for row in changed if row["players"] == players for end in ("low", "high")]
    return len(ends) == 2 * players and all(abs(end - 1 / players) <= TOLERANCE for end in ends)
