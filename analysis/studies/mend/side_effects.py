"""What else a fix does to the game, by the comparison that `what-if` makes."""

from collections.abc import Callable
from dataclasses import dataclass

from analysis.lab.questions import Lab
from analysis.lab.seats import SEAT_WIN_SHARE
from analysis.studies.compare.checks import Check
from analysis.studies.compare.comparison import Comparer
from analysis.studies.compare.limits import usual_limits
from analysis.studies.compare.shifts import Shift
from sim.games.table import Table

LARGE = 0.1  # of the scores or the length, or of all wins. It counts as much as to double a number.
LARGE_SIZE = 0.7
ROUGH_SCALE = 0.25  # of the deals of `what-if`, at all tables but the main one


@dataclass(frozen=True)
class Effects:
    shifts: tuple[Shift, ...] = ()  # of scores, length and seats
    broken: tuple[Check, ...] = ()  # limits that held before

    def __add__(self, other: "Effects") -> "Effects":
        return Effects(self.shifts + other.shifts, self.broken + other.broken)

    @property
    def upheaval(self) -> float:
        """In an edit's size."""
        return LARGE_SIZE * max(map(harm, self.shifts), default=0) / LARGE

    @property
    def large(self) -> Shift | None:
        return max((one for one in self.shifts if harm(one) >= LARGE), key=harm, default=None)


Weigher = Callable[[Table, bool], Effects]  # and whether that is the table where the fault was worst


def harm(shift: Shift) -> float:
    """As a share. A seat that comes nearer to even does none."""
    if not shift.moved:
        return 0
    before, after = shift.before.value, shift.after.value
    if shift.measure is SEAT_WIN_SHARE:
        return max(abs(after - 1 / shift.players) - abs(before - 1 / shift.players), 0)
    return abs(after - before) / max(abs(before), 1)


def weigher_of(lab: Lab) -> Weigher:
    """Against the lab's rules and the shipped limits."""
    before, limits = lab.settings.rulebook, usual_limits(lab.settings.rulebook)
    close, rough = Comparer(lab, before, limits), Comparer(lab, before, limits, scale=ROUGH_SCALE)

    def effects(table: Table, is_main: bool) -> Effects:
        # The search has judged the changed cards.
        comparison = (close if is_main else rough).compare(table.rulebook, [table.players], cards=())
        return Effects(tuple(comparison.side_effects), tuple(comparison.broken))

    return effects
