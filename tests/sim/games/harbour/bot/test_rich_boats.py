from itertools import pairwise

import numpy as np

import sim
from sim.games.table import Arm
from sim.inputs.policy_files import load_policy
from sim.play.batch import Batch, play
from tests.sim.games.harbour.position import table_for


def gift_effects(dollars):
    """On the seat's score, by deal."""
    table = table_for(4, {"boats": {"boat_1": {"value": dollars}}}, high_tide=True)
    lineup = (load_policy("tuned", table),) * 4
    results = play(Batch(table, lineup, 0, 0, 1500, arms=(Arm("gift", "boat_1"),)))
    baseline, given = results.of_studied_seat()["score"]
    return given - baseline


def test_a_richer_boat_is_never_clearly_worth_less():
    effects = [gift_effects(dollars) for dollars in (2, 6, 9, 12, 16, 30)]
    for poorer, richer in pairwise(effects):
        gain = richer - poorer
        assert gain.mean() >= -2 * gain.std() / np.sqrt(len(gain))
    assert effects[-1].mean() > effects[0].mean() + 1


def test_richer_boats_make_a_shorter_game():
    def rounds(dollars):
        boats = {f"boat_{number}": {"value": dollars, "pay": {"fish": 1}} for number in range(1, 10)}
        rows = sim.simulate("harbour", 3, 200, variant={"boats": boats}, options={"high_tide": True})
        return rows["rounds"].mean()

    assert rounds(30) < rounds(8) < rounds(4)
