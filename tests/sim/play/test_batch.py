from dataclasses import replace

import numpy as np
import pytest

from sim.games.table import Arm
from sim.play.batch import Batch, play, play_traced

ARMS = (
    Arm("nothing", "hut_0"),
    Arm("gift", "hut_0"),
    Arm("cash", amount=3, at_round=6),
    Arm("remove", "hut_7"),
)


@pytest.fixture
def batch(toy):
    return Batch(toy.toy_table(), (toy.toy_policy(),) * 3, 7, 0, 60, arms=ARMS, with_cards=True)


@pytest.mark.parametrize(
    "change", [{"branch": False}, {"engine": "python"}, {"engine": "checked"}, {"engine": "stock"}]
)
def test_every_way_of_playing_gives_the_same_rows(batch, change):
    expected, results = play(batch), play(replace(batch, **change))
    for name in ("games", "seats", "subjects", "cards"):
        assert np.array_equal(getattr(results, name), getattr(expected, name))


def test_an_arm_that_changes_nothing_is_the_baseline(batch):
    results = play(batch)
    assert results.games["applied_round"][1].any()
    assert np.array_equal(results.seats[1], results.seats[0])


def test_a_gift_that_nobody_would_buy_adds_its_value_whenever_it_comes_up(batch):
    results = play(batch)
    score, came_up = results.of_position()["score"], results.games["applied_round"][2] > 0
    assert 0 < came_up.sum() < batch.games
    assert np.array_equal(score[2] - score[0], 6 * came_up)


def test_a_game_is_the_same_alone_as_in_a_batch(batch):
    results, trace = play_traced(replace(batch, first_game=41, arms=()))
    assert np.array_equal(results.seats[0, 0], play(batch).seats[0, 41])
    assert len(trace.games) == 1 + 6 * 3
