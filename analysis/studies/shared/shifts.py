"""A figure before and after a change, and whether it moved."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import discoveries
from analysis.studies.shared.gauges import Gauge, Reading

UP, DOWN, SLIGHTLY_UP, SLIGHTLY_DOWN = "up", "down", "slightly up", "slightly down"
UNCHANGED, NO_CLEAR_CHANGE = "unchanged", "no clear change"


@dataclass(frozen=True, eq=False)
class Shift:
    gauge: Gauge
    counts: tuple[int, ...]  # the player counts that it is the average of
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

    @property
    def size(self) -> float:
        """In multiples of what matters, so that figures in different units can be ranked."""
        return abs(self.change.value) / (self.matters_from or 1)


def shifts_between(
    before: Mapping[Gauge, Reading], after: Mapping[Gauge, Reading], players: int
) -> Iterator[Shift]:
    for gauge, old in before.items():
        if gauge in after and old.estimate.known and after[gauge].estimate.known:
            yield Shift(gauge, (players,), old.estimate, after[gauge].estimate, old.matters_from)


def over_counts(shifts: Sequence[Shift]) -> list[Shift]:
    """Each gauge's average over the player counts. A gauge with only one keeps its own shift."""
    groups: dict[Gauge, list[Shift]] = {}
    for shift in shifts:
        groups.setdefault(shift.gauge, []).append(shift)
    return [group[0] if len(group) == 1 else _averaged(group) for group in groups.values()]


def _averaged(group: Sequence[Shift]) -> Shift:
    return Shift(
        group[0].gauge,
        tuple(shift.counts[0] for shift in group),
        average(shift.before for shift in group),
        average(shift.after for shift in group),
        fmean(shift.matters_from for shift in group),
    )


def judged(shifts: Sequence[Shift]) -> list[Shift]:
    """Pass all of a comparison's shifts at once: the false-discovery rate holds over them."""
    found = discoveries({shift: shift.change.p_value() for shift in shifts if not shift.is_nil})

    def verdict(shift: Shift) -> str:
        if shift not in found:
            return UNCHANGED if shift.is_nil else NO_CLEAR_CHANGE
        if abs(shift.change.value) >= shift.matters_from:
            return UP if shift.change.value > 0 else DOWN
        return SLIGHTLY_UP if shift.change.value > 0 else SLIGHTLY_DOWN

    return [replace(shift, verdict=verdict(shift)) for shift in dict.fromkeys(shifts)]
