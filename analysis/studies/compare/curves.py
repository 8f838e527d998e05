"""Each figure of a sweep as a curve over the values tried, and where it tips.

A curve is taken to be straight between the values played, and a point's interval is where the curve's
band meets the level. A building instead tips midway between two values with different verdicts.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from analysis.lab.boats import IMBALANCE, TOLERANCE
from analysis.lab.cards import BAD_DEAL, BARGAIN, FAULTS, Judgement
from analysis.lab.findings import Finding, Measure
from analysis.lab.roles import DEAD, MUST_HAVE
from analysis.lab.seats import SEAT_WIN_SHARE
from analysis.lab.tournament import WIN_SHARE
from analysis.stats.estimates import Estimate
from analysis.stats.tipping_points import Crossing, crossings
from analysis.stats.verdicts import TOO_STRONG, Belief, Verdict
from analysis.studies.compare.pairs import Pair
from analysis.studies.compare.shifts import Shift, largest_first
from analysis.studies.compare.sides import GAME

# What the tipping points of a card's deal and of its action are called in findings.csv.
OF_DEAL, OF_ACTION = "own_imbalance", "use_imbalance"
TIPPING_POINT = Measure(
    "{case}_tipping_point",
    "Tipping point",
    "number",
    digits=1,
    meaning="The swept value at which that figure, a card's deal or its role tips",
    cases=("MEASURE", OF_DEAL, OF_ACTION),
)
CASES = {BARGAIN: OF_DEAL, BAD_DEAL: OF_DEAL, MUST_HAVE: OF_ACTION, DEAD: OF_ACTION}
LOW, HIGH, PAYS = "low", "high", "pays"


@dataclass(frozen=True, eq=False)
class Curve:
    label: str
    largest: Shift  # from today's
    shifts: dict[float, Shift] = field(default_factory=dict)  # by value

    @property
    def points(self) -> dict[float, Estimate]:
        return {value: one.after.estimate for value, one in sorted(self.shifts.items()) if one.after.known}

    def tips(self, today: float | None) -> Iterator[Finding]:
        shift, points = self.largest, self.points
        # It passes through today's value, or a line between its neighbours would misplace today.
        if today is not None and min(self.shifts) < today < max(self.shifts):
            points[today] = shift.before.estimate
        case, levels = shift.measure.name, dict[str, float]()
        if shift.subject == GAME:
            points = {value: estimate - shift.before.estimate for value, estimate in points.items()}
            levels = {LOW: -shift.step, HIGH: shift.step}
        elif shift.measure == IMBALANCE:
            case, levels = OF_DEAL, {LOW: -TOLERANCE, HIGH: TOLERANCE}
        elif shift.measure in (SEAT_WIN_SHARE, WIN_SHARE):
            levels = {PAYS: 1 / shift.players}
        for word, level in levels.items():
            yield from (_tip(shift.after, case, word, one) for one in crossings(points, level))


def curves_of(pairs: Mapping[float, Pair]) -> list[Curve]:
    """The one that moves most comes first."""
    places = {one: (value, pair) for value, pair in pairs.items() for one in pair.shown_shifts}
    curves: dict[tuple[Measure, str], Curve] = {}
    for one in largest_first(places):
        value, pair = places[one]
        curves.setdefault((one.measure, one.subject), Curve(pair.label(one), one)).shifts[value] = one
    return list(curves.values())


def building_tips(judged: Mapping[float, Judgement]) -> Iterator[Finding]:
    """Each lies between a value at which it surely has a fault and one at which it surely has not."""
    for fault, case in CASES.items():
        beliefs = {value: one.beliefs[fault] for value, one in judged.items()}
        sure = [value for value, belief in beliefs.items() if belief in (Belief.YES, Belief.NO)]
        for low, high in (ends for ends in pairwise(sure) if beliefs[ends[0]] != beliefs[ends[1]]):
            steps = pairwise(value for value in beliefs if low <= value <= high)
            turns = [(one + other) / 2 for one, other in steps if beliefs[one] * beliefs[other] < 0]
            evidence, is_strong = judged[low].evidence_for(fault), FAULTS[fault] == TOO_STRONG
            rises = (beliefs[high] > 0) == is_strong
            crossing = Crossing(turns[len(turns) // 2], low, high, rises, evidence.estimate.deals)
            yield _tip(evidence, case, HIGH if is_strong else LOW, crossing)


def _tip(of: Finding, case: str, word: str, crossing: Crossing) -> Finding:
    """Its verdict says on which side of the point the figure is low, is high or pays."""
    verdict = Verdict(f"{word} {'above' if crossing.rising != (word == LOW) else 'below'}")
    estimate = replace(Estimate.exact(crossing.value), deals=crossing.deals)
    ends = {"low": crossing.low, "high": crossing.high}
    return Finding(TIPPING_POINT, of.subject, of.players, estimate, case, verdict, of.bot, ends)
