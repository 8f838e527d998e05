"""A figure before and after a change, and whether it moved."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import discoveries
from analysis.studies.shared.findings import Row, finding
from analysis.studies.shared.gauges import Gauge, Reading

UP, DOWN, SLIGHTLY_UP, SLIGHTLY_DOWN = "up", "down", "slightly up", "slightly down"
UNCHANGED, NO_CLEAR_CHANGE = "unchanged", "no clear change"


@dataclass(frozen=True, eq=False)
class Shift:
    gauge: Gauge
    players: int
    before: Estimate
    after: Estimate
    matters_from: float
    verdict: str = NO_CLEAR_CHANGE

    @cached_property
    def change(self) -> Estimate:
        change = self.after - self.before
        return change if change.value or change.error else replace(change, least_margin=0)

    @property
    def is_nil(self) -> bool:
        """Every deal gave the same figure on both sides."""
        return self.change.value == 0 and self.change.error == 0

    @property
    def moved(self) -> bool:
        return self.verdict in (UP, DOWN)

    def change_row(self) -> Row:
        return finding(
            self.gauge.subject, self.players, f"{self.gauge.measure}_change", self.change, self.verdict
        )


def shifts_between(
    before: Mapping[Gauge, Reading], after: Mapping[Gauge, Reading], players: int
) -> Iterator[Shift]:
    for gauge, old in before.items():
        if gauge in after and old.estimate.known and after[gauge].estimate.known:
            yield Shift(gauge, players, old.estimate, after[gauge].estimate, old.matters_from)


def judged(shifts: Sequence[Shift]) -> list[Shift]:
    """Pass all of a comparison's shifts at once: the false-discovery rate holds over them."""
    found = discoveries({shift: shift.change.p_value() for shift in shifts if not shift.is_nil})

    def verdict(shift: Shift) -> str:
        if shift not in found:
            return UNCHANGED if shift.is_nil else NO_CLEAR_CHANGE
        if abs(shift.change.value) >= shift.matters_from:
            return UP if shift.change.value > 0 else DOWN
        return SLIGHTLY_UP if shift.change.value > 0 else SLIGHTLY_DOWN

    return [replace(shift, verdict=verdict(shift)) for shift in shifts]
