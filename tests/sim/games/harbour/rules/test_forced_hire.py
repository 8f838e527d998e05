from dataclasses import replace

import numpy as np
import pytest

from sim.contract import FINISHED
from sim.games.harbour.cards.goods import packed
from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play, play_traced

HIRE = Arm("hire", "boat_1", at_round=3, amount=4)


@pytest.fixture(scope="module")
def batch():
    variant = {"boats": {"boat_1": {"pay": {"fish": 1, "wood": 1}}}}
    table = Table(load_rulebook("harbour", variant, {"high_tide": True}), 3)
    never_hires = load_policy("tuned", table).holding({"boat": -100})
    return Batch(table, (never_hires,) * 3, seed=5, first_game=0, games=60, arms=(HIRE,))


def test_the_seat_hires_once_from_a_round_that_the_deal_picks(batch):
    results = play(batch)
    rounds = results.games["applied_round"][1]
    assert (results.games["status"] == FINISHED).all()
    assert rounds[rounds > 0].min() == 3
    assert {3, 4, 5, 6} <= set(rounds)
    assert (results.of_studied_seat()["boats_hired"] == [np.zeros(60), rounds > 0]).all()
    assert (play(replace(batch, branch=False)).seats == results.seats).all()


def test_the_hire_costs_the_cargo_and_the_turn(batch):
    game = int(np.flatnonzero(play(batch).games["applied_round"][1])[0])
    seat, one = game % 3, replace(batch, first_game=game)
    hired, untouched = play_traced(one)[1].games, play_traced(replace(one, arms=()))[1].games
    index = next(index for index, position in enumerate(hired) if position.hired[seat])
    assert untouched[index].turn_seat == seat
    assert hired[index].turn_seat == (seat + 1) % 3
    assert untouched[index].stock[seat] - hired[index].stock[seat] == packed({"fish": 1, "wood": 1})
