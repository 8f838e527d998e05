"""A figure before and after a change, and whether it moved."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from analysis.lab.boats import FAIR_VALUE, IMBALANCE, TOLERANCE
from analysis.lab.cards import CASH_VALUE, GAINED_SHARE
from analysis.lab.findings import Finding, Measure
from analysis.lab.tournament import WIN_SHARE
from analysis.stats.verdicts import MATTERING_SHARE, TOO_FEW_DEALS, TOO_STRONG, Verdict, discoveries
from analysis.studies.compare.sides import ECHOES, WHOLE_GAME

UP, DOWN, SLIGHTLY_UP, SLIGHTLY_DOWN = "up", "down", "slightly up", "slightly down"
UNCHANGED, NO_CLEAR_CHANGE = "unchanged", "no clear change"

# The least changes that matter. A count, such as of loans or visits, must move by a share of itself.
WIN_STEP, COUNT_SHARE, COUNT_STEP = 0.02, 0.1, 0.05
STEPS = {GAINED_SHARE: 0.05, CASH_VALUE: 1, FAIR_VALUE: TOLERANCE / 2, IMBALANCE: TOLERANCE / 2}


@dataclass(eq=False)
class Shift:
    """A card that only one side has is unknown on the other."""

    before: Finding
    after: Finding
    tolerance: float  # the least change in a score that matters
    word: str = NO_CLEAR_CHANGE

    @property
    def measure(self) -> Measure:
        return self.after.measure

    @property
    def subject(self) -> str:
        return self.after.subject

    @property
    def players(self) -> int:
        return self.after.players or 0

    @property
    def change(self) -> Finding:
        measure = replace(suffixed(self.measure, "_change"), signed=True, is_description=False)
        gap = self.after.estimate - self.before.estimate
        gap = gap if gap.value or gap.error else replace(gap, least_margin=0)
        verdict = Verdict(self.word) if gap.known else None
        return replace(self.after, measure=measure, estimate=gap, verdict=verdict, more={})

    @property
    def moved(self) -> bool:
        """Clearly, and by enough to matter."""
        return self.word in (UP, DOWN)

    @property
    def is_clear(self) -> bool:
        return self.word not in (UNCHANGED, NO_CLEAR_CHANGE)

    @property
    def is_news(self) -> bool:
        """Named strategies keep their habits, so only one that rises to be too strong says much."""
        if self.measure == WIN_SHARE:
            return self.word == UP and self.after.word == TOO_STRONG
        return self.moved and self.measure not in ECHOES

    @cached_property
    def step(self) -> float:
        if self.measure in STEPS:
            return STEPS[self.measure]
        if self.measure in WHOLE_GAME:
            return MATTERING_SHARE * max(abs(self.before.value), 1)
        if self.measure.unit == "number":
            return max(COUNT_SHARE * self.before.value, COUNT_STEP)
        return WIN_STEP if self.measure.unit == "share" else self.tolerance

    @property
    def size(self) -> float:
        """Ranks figures in different units. A count has 1 added, or a rise from nothing would lead."""
        if not self.change.known:
            return 0
        if self.measure.unit == "number" and self.measure not in WHOLE_GAME:
            return abs(self.change.value) / (COUNT_SHARE * (max(self.before.value, self.after.value) + 1))
        # A cash value stands beside what a card adds, which may be in the same unit.
        step = max(self.step, self.tolerance) if self.measure == CASH_VALUE else self.step
        return abs(self.change.value) / step


def suffixed(measure: Measure, suffix: str) -> Measure:
    return replace(measure, name=measure.name + suffix)


def shifts_between(pairs: Iterable[tuple[Finding, Finding]], tolerance: float) -> list[Shift]:
    """The false-discovery rate holds over those that are passed together."""
    shifts = [Shift(before, after, tolerance) for before, after in pairs]
    gaps = {shift: gap for shift in shifts if (gap := shift.change.estimate).known}
    moving = {shift: gap for shift, gap in gaps.items() if gap.value or gap.error}
    clear = discoveries({one: gap.p_value() for one, gap in moving.items() if gap.deals not in TOO_FEW_DEALS})
    for shift, gap in gaps.items():
        if shift not in moving:
            shift.word = UNCHANGED
        elif shift in clear and abs(gap.value) >= shift.step:
            shift.word = UP if gap.value > 0 else DOWN
        elif shift in clear:
            shift.word = SLIGHTLY_UP if gap.value > 0 else SLIGHTLY_DOWN
    return shifts


def largest_first(shifts: Iterable[Shift]) -> list[Shift]:
    """After the figures of a card that comes or goes."""
    return sorted(
        shifts,
        key=lambda shift: (
            shift.before.known == shift.after.known,
            not shift.moved,
            not shift.is_clear,
            -shift.size,
        ),
    )
