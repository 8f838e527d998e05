from dataclasses import replace

import numpy as np
import pytest

from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play, play_traced

ARMS = (
    Arm("nudge", "hut_0", amount=0),
    Arm("gift", "hut_0"),
    Arm("cash_instead", "hut_0", amount=3, at_round=6),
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
    score, came_up = results.of_studied_seat()["score"], results.games["applied_round"][2] > 0
    assert 0 < came_up.sum() < batch.games
    assert np.array_equal(score[2] - score[0], 6 * came_up)


def test_a_game_is_the_same_alone_as_in_a_batch(batch):
    results, trace = play_traced(replace(batch, first_game=41, arms=()))
    assert np.array_equal(results.seats[0, 0], play(batch).seats[0, 41])
    assert len(trace.games) == 1 + 6 * 3


@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_an_arm_that_goes_back_a_turn_stops_what_was_about_to_happen(game):
    table = Table(load_rulebook(game), 3)
    card, lineup = table.cards[12], (load_policy("expert", table),) * 3
    arms = (
        Arm("ban_own", card.id, about_to="gain"),
        Arm("ban_use", card.id, about_to="use"),
        Arm("nudge", card.id, amount=50),
        Arm("cash_instead", card.id, amount=5),
    )
    batch = Batch(table, lineup, seed=1, first_game=0, games=24, arms=arms, with_cards=True)
    results = play(batch)
    before, due, subjects = results.cards[:, card.index], results.games["applied_round"], results.subjects
    # In Le Havre a round's feeding counts with the turn after it.
    assert due[1].any() and set(before["gained_round"] - due[1]) <= {0, 1}
    assert (subjects["owner"][1] != results.games["seat"][1])[due[1] > 0].all()
    assert ((due[2] > 0) == (before["seat_uses"] > 0)).all() and not subjects["seat_uses"][2].any()
    assert (subjects["seat_gained_round"][3] > 0).sum() > (before["seat_gained_round"] > 0).sum()
    assert not subjects["seat_gained_round"][4].any()
    assert (play(replace(batch, branch=False)).seats == results.seats).all()
