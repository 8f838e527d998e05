"""What people's moves cost them, as `expert` sees it.

A move and `expert`'s own are each played on by `expert` to the end of that seat's turn, where its network
judges the two tables. The hidden cards are dealt anew first, alike for both, so that luck is not blamed.
"""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from sim.bots.policy import Policy
from sim.contract import Note
from sim.play.position import Position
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
    cost: float  # in the final lead that `expert` expects
    step: int = 0  # of the replay

    def remark(self, unit: str) -> str:
        return f'"{self.move}" cost about {self.cost:.1f} {unit}. expert prefers "{self.better}".'


@dataclass(frozen=True)
class _Difference:
    scene: Scene
    made: Note
    better: Note


def costliest_moves(sitting: Sitting) -> list[CostlyMove]:
    expert = sitting.adviser
    if expert.network is None:
        return []
    differences, position = [], next(sitting.scenes()).position
    for scene, made in zip(sitting.scenes(), sitting.notes, strict=False):
        if sitting.bots[made.seat] is None:
            scene.position.take_advisers_from(position)
            position = scene.position
            if (better := scene.choice(expert)) != made:
                difference = _Difference(scene, made, better)
                differences.append((_cost(difference, expert, 0), difference))
                differences = sorted(differences, key=lambda pair: -pair[0])[:JUDGED_AGAIN]
    costly = []
    for first, one in differences:
        cost = fmean([first, *(_cost(one, expert, key) for key in range(1, 1 + FURTHER_DEALS))])
        if cost >= LEAST_COST:
            move, preferred = one.scene.words(one.made), one.scene.words(one.better)
            costly.append(
                CostlyMove(int(one.scene.state.moves), one.made.seat, move, preferred, round(cost, 1))
            )
    return sorted(costly, key=lambda move: -move.cost)[:MOST_MARKED]


def _cost(difference: _Difference, expert: Policy, key: int) -> float:
    scene, seat = difference.scene, difference.made.seat
    position, records = (
        scene.position.copy(),
        [scene.record(difference.better), scene.record(difference.made)],
    )
    position.reshuffle_hidden(seat, key)
    if not all(map(position.allows, records)):  # what was allowed hung on a hidden card
        return 0.0
    better, made = (_outlook(scene, position.copy(), record, seat, expert) for record in records)
    return better - made


def _outlook(scene: Scene, position: Position, move: Any, seat: int, expert: Policy) -> float:
    view, turn = position.table.definition.heuristic.expert, None
    assert view and expert.network
    while not position.is_over:
        if turn is None and scene.tabletop.whose_turn(position.state) == seat:
            turn = view.turn(position.state)
        if turn is not None and view.ends_turn(position.state, move, turn):
            break
        position.play(move)
        move = None if position.is_over else position.choice(expert)
    return position.outlook(expert.network, seat)
