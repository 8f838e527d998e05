from unittest.mock import Mock

import numpy as np
import pytest

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.learning import tuner
from analysis.learning.goal import Budget, Goal
from analysis.learning.shares import balanced_shares, equilibrium
from analysis.learning.tuner import tune
from sim.errors import InputError

BUDGET = Budget(games=12_000)


def test_hawks_are_as_common_as_the_prize_over_the_cost_of_a_fight():
    prize, cost = 2, 8
    payoffs = np.array([[(prize - cost) / 2, prize], [0, prize / 2]])
    assert equilibrium(payoffs) == pytest.approx([prize / cost, 1 - prize / cost], abs=0.01)


def test_styles_that_beat_each_other_in_a_circle_share_evenly():
    payoffs = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], float)
    assert equilibrium(payoffs) == pytest.approx([1 / 3] * 3, abs=0.02)


def test_a_niche_for_one_of_three_seats_is_taken_until_it_stops_paying():
    # It pays 4 to a seat that has it alone, and the other style pays 1: (1 - share)**2 * 4 = 1.
    payoffs = np.ones((2, 2, 2))
    payoffs[1] = [[4, 0], [0, 0]]
    assert equilibrium(payoffs) == pytest.approx([0.5, 0.5], abs=0.01)


def test_a_style_that_always_loses_gets_no_seats(toy):
    styles = [toy.toy_policy("miser", least_profit=20.0), toy.toy_policy()]
    table = toy.toy_table()
    assert balanced_shares(table, styles, Goal(), 3000, 0, Experiment(Settings(table.rulebook))) == [0, 1]


def test_an_added_style_is_tuned_and_takes_the_seats_from_a_worse_one(toy):
    start, added = toy.toy_policy(least_profit=20.0), toy.toy_policy("buyer", least_profit=6.0)
    result = tune(toy.toy_table(), start, BUDGET, Goal(styles=(added,)))
    (weights,) = result.policy.all_weights
    assert weights["least_profit"] == pytest.approx(3.5, abs=1)
    before, after = result.check.rival_wins
    assert before > 0.4 and after == pytest.approx(1 / 3)


def test_a_best_response_starts_from_the_best_style_and_has_no_other(toy, monkeypatch):
    styles = [toy.toy_policy(least_profit=20.0), toy.toy_policy("buyer", least_profit=5.0)]
    start = styles[0].mixing(styles, [0.8, 0.2])
    monkeypatch.setattr(tuner, "Trainer", trainer := Mock(wraps=tuner.Trainer))
    result = tune(toy.toy_table(), start, BUDGET, Goal(against=start))
    assert trainer.call_args.args[1].weights == styles[1].weights
    assert result.check.is_better and not result.policy.styles


def test_a_stopped_league_resumes_to_the_same_result(toy, tmp_path):
    table, start, goal = (
        toy.toy_table(),
        toy.toy_policy(),
        Goal(styles=(toy.toy_policy("other", least_profit=8.0),)),
    )

    def stop_halfway(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tune(table, start, BUDGET, goal, checkpoint=tmp_path / "kept.json", progress=stop_halfway)
    resumed = tune(table, start, BUDGET, goal, checkpoint=tmp_path / "kept.json")
    assert resumed.found == tune(table, start, BUDGET, goal).found


@pytest.mark.parametrize(
    ("names", "message"), [("aa", "two styles would be called 'a'"), ("abcdef", "at most 6")]
)
def test_styles_that_cannot_be_stored_are_refused(toy, names, message):
    with pytest.raises(InputError, match=message):
        tune(toy.toy_table(), toy.toy_policy(), BUDGET, Goal(styles=tuple(map(toy.toy_policy, names))))


def test_kept_styles_keep_their_shares_and_move_together(toy):
    styles = [toy.toy_policy(least_profit=7.0), toy.toy_policy("choosy", least_profit=8.0)]
    start = styles[0].mixing(styles, [0.7, 0.3])
    policy = tune(toy.toy_table(), start, BUDGET, Goal(against=start, keep_styles=True)).policy
    usual, choosy = (weights["least_profit"] for weights in policy.all_weights)
    assert policy.shares == start.shares
    assert usual == pytest.approx(3.5, abs=1.5) and choosy == pytest.approx(usual + 1)
