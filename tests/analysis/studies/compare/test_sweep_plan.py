from pathlib import Path

import pytest

from analysis.studies.compare.sweep_plan import values_between
from sim.inputs.rule_numbers import find_number
from sim.inputs.rulebooks import load_rulebook


def test_both_ends_are_always_tried():
    rulebook = load_rulebook("le-havre")
    assert values_between(find_number(rulebook, "buildings.colliery.value"), 0, 20, None) == [
        0,
        3,
        6,
        9,
        12,
        15,
        18,
        20,
    ]
    energy = find_number(rulebook, "buildings.bakehouse.action.energy_each")
    assert values_between(energy, 0, 1.5, 0.5) == [0, 0.5, 1, 1.5]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("le-havre buildings.colliary.value --from 1 --to 2", "nearest valid name is 'colliery'"),
        ("le-havre colliery.value --from 1 --to 2", "'buildings.colliery'"),
        ("le-havre buildings.colliery --from 1 --to 2", "Its numbers are buildings.colliery.number"),
        ("le-havre buildings.colliery.name --from 1 --to 2", "is not a number"),
        ("le-havre loan.interest.x --from 1 --to 2", "loan.interest has no parts"),
        ("le-havre buildings.colliery.value --from 1 --to 1000", "must be from 0 to 999"),
        ("le-havre buildings.colliery.value --from 1.5 --to 9", "is a whole number"),
        ("le-havre buildings.colliery.value --from nan --to 9", "is a whole number"),
        ("le-havre buildings.colliery.value --from 3 --to 3", "are the same"),
        ("le-havre buildings.colliery.value --from 0 --to 9 --step 0", "above 0"),
        ("le-havre buildings.colliery.value --from 0 --to 99 --step 1", "at most 41 values"),
        ("le-havre buildings.colliery.value --from 0 --to 9 --players 2,x", "not a player count"),
        ("le-havre loan.interest --from 0 --to 2 --card cort", "nearest valid name"),
        ("harbour buildings.abbey.action.1.count --from 1 --to 5", "count = 5: "),
        ("le-havre seats.third.goods.franc --from 0 --to 4 --players 2,3", "no third player with 2 players"),
        ("le-havre seats.second.goods --from 0 --to 4", "Its numbers are seats.second.goods.franc"),
        ("harbour seats.second.goods.franc --from 0 --to 4", "seats.second.goods has no 'franc'"),
        ("harbour seats.second.goods.fish --from 0 --to 7", "must be from 0 to 6"),
        ("harbour boats.boat_1.value --from 1 --to 9", "Add --option high_tide=true"),
    ],
)
def test_bad_input_is_refused_before_any_game(portsim, arguments, message):
    code, printed = portsim(f"sweep {arguments} --out out")
    assert (code, Path("out").exists()) == (2, False) and message in printed
