"""What people's moves cost them, as `master` sees it.

A move and `master`'s own are each played on by `expert`, and judged at the end of that seat's turn and of its
next. The hidden cards are dealt anew first, alike for both, so that luck is not blamed.
"""

from dataclasses import dataclass
from statistics import fmean

from sim.bots.policy import Policy
from sim.contract import Note
from sim.play.scenes import Scene
from sim.play.sitting import Sitting

MOST_MARKED = 5
LEAST_COST = 1.0
# Every move is judged on one deal of the hidden cards, and the costliest few on more.
JUDGED_AGAIN, FURTHER_DEALS = 8, 5


@dataclass(frozen=True)
class CostlyMove:
    position: int  # the index in the trace of the one before it
    seat: int
    move: str
    better: str
    cost: float  # in the final lead that `master` expects
    step: int = 0  # of the replay

    def remark(self, unit: str) -> str:
        return f'"{self.move}" cost about {self.cost:.1f} {unit}. master prefers "{self.better}".'


@dataclass(frozen=True)
class _Difference:
    scene: Scene
    made: Note
    better: Note


def costliest_moves(sitting: Sitting) -> list[CostlyMove]:
    adviser = sitting.adviser
    if adviser.network is None:
        return []
    differences, position = [], next(sitting.scenes()).position
    for scene, made in zip(sitting.scenes(), sitting.notes, strict=False):
        if sitting.bots[made.seat] is None:
            scene.position.take_advisers_from(position)
            position = scene.position
            if (better := scene.choice(adviser)) != made:
                difference = _Difference(scene, made, better)
                differences.append((_cost(difference, adviser, 0), difference))
                differences = sorted(differences, key=lambda pair: -pair[0])[:JUDGED_AGAIN]
    costly = []
    for first, one in differences:
        cost = fmean([first, *(_cost(one, adviser, key) for key in range(1, 1 + FURTHER_DEALS))])
        if cost >= LEAST_COST:
            move, preferred = one.scene.words(one.made), one.scene.words(one.better)
            costly.append(
                CostlyMove(int(one.scene.state.moves), one.made.seat, move, preferred, round(cost, 1))
            )
    return sorted(costly, key=lambda move: -move.cost)[:MOST_MARKED]


def _cost(difference: _Difference, adviser: Policy, key: int) -> float:
    scene = difference.scene
    leads = [
        [scene.position.foresight(adviser, scene.record(note), key, ends) for ends in (1, 2)]
        for note in (difference.better, difference.made)
    ]
    return fmean(
        0.0 if better is None or made is None else better - made for better, made in zip(*leads, strict=True)
    )
