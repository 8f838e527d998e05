import json
from dataclasses import replace

import numpy as np
import pytest

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.learning.goal import Budget, Goal
from analysis.learning.trainer import Trainer
from analysis.learning.tuner import tune
from sim.errors import InputError
from sim.play.runner import ThreadRunner

BUDGET = Budget(games=6000)


class Watching(ThreadRunner):
    def __init__(self):
        super().__init__(1)
        self.batches = []

    def map(self, batches):
        batches = list(batches)
        self.batches += batches
        return super().map(batches)


@pytest.fixture
def miser(toy):
    return toy.toy_policy("miser", least_profit=8.0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_self_play_learns_to_buy_what_beats_a_roll(toy, miser, players):
    result = tune(toy.toy_table(players), miser, BUDGET)
    assert result.policy.weights["least_profit"] == pytest.approx(
        3.5, abs=1
    )  # a mean roll, within half a step
    assert result.check.gain.low > 0 and result.check.win_share.low > 1 / players
    assert result.games == pytest.approx(BUDGET.games, rel=0.1)


def test_a_best_response_only_meets_the_field_and_is_checked_on_fresh_deals(toy, miser):
    runner, field = Watching(), toy.toy_policy("field", least_profit=20)
    result = tune(toy.toy_table(), miser, BUDGET, Goal(against=field), runner=runner)
    assert result.check.is_better
    searched, checked = (
        [batch for batch in runner.batches[1:] if (batch.games_per_deal > 1) == is_check]
        for is_check in (False, True)
    )
    assert all(batch.lineup[1:] == (field, field) for batch in searched + checked)
    assert checked and not {batch.seed for batch in checked} & {batch.seed for batch in searched}


def test_self_play_keeps_meeting_earlier_champions(toy, miser):
    trainer, runner = Trainer(toy.toy_table(), miser, Goal(), BUDGET, 0), Watching()
    for _ in range(24):
        trainer.learn(trainer.play_generation(Experiment(Settings(trainer.table.rulebook), runner)))
    met = {id(policy) for batch in runner.batches for policy in batch.lineup}
    assert len(met & {id(champion) for champion in trainer.champions}) > 1


def test_the_start_stays_when_nothing_is_better(toy):
    start = toy.toy_policy(least_profit=-15.0)  # far from any card's profit, so every candidate plays alike
    result = tune(toy.toy_table(values=(20,) * 8), start, Budget(games=1000))
    assert result.found != start and result.check.gain.value == 0
    assert result.policy is start


def test_a_result_that_leaves_more_games_unfinished_is_not_better(toy, miser):
    check = tune(toy.toy_table(), miser, BUDGET).check
    assert check.is_better and not replace(check, unfinished=(0, 1)).is_better


def test_a_stopped_run_resumes_to_the_same_result_on_any_number_of_threads(toy, miser, tmp_path):
    table, checkpoint = toy.toy_table(), tmp_path / "checkpoint.json"

    def stop_halfway(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tune(table, miser, BUDGET, checkpoint=checkpoint, progress=stop_halfway, runner=ThreadRunner(2))
    runner = Watching()
    resumed, unbroken = (
        tune(table, miser, BUDGET, checkpoint=checkpoint, runner=runner),
        tune(table, miser, BUDGET),
    )
    assert (resumed.policy, resumed.check.gain.value) == (unbroken.policy, unbroken.check.gain.value)
    assert sum(batch.games for batch in runner.batches) < 0.55 * BUDGET.games


@pytest.mark.parametrize(
    ("edit", "message"),
    [({"seed": 9}, "differs in: seed"), ({"format": 2}, "newer format"), ({"history": [{}]}, "damaged")],
)
def test_a_checkpoint_that_does_not_fit_is_refused_and_kept(toy, miser, tmp_path, edit, message):
    checkpoint = tmp_path / "checkpoint.json"
    tune(toy.toy_table(), miser, Budget(games=500), checkpoint=checkpoint)
    checkpoint.write_text(text := json.dumps(json.loads(checkpoint.read_text()) | edit))
    with pytest.raises(InputError, match=message):
        tune(toy.toy_table(), miser, Budget(games=500), checkpoint=checkpoint)
    assert checkpoint.read_text() == text


def test_another_versions_checkpoint_is_not_resumed(toy, miser, tmp_path):
    path = tmp_path / "checkpoint.json"

    def tuned():
        tune(toy.toy_table(), miser, Budget(games=2000), checkpoint=path)

    tuned()
    stored = json.loads(path.read_text()) | {"engine": "older"}
    path.write_text(text := json.dumps(stored))
    with pytest.raises(InputError, match="another version"):
        tuned()
    assert path.read_text() == text


def test_a_budget_in_minutes_ends(toy, miser):
    assert tune(toy.toy_table(), miser, Budget(minutes=1e-6)).generations == 1


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        (Goal(), [15, -15, 0]),
        (Goal(aim="best"), [10, -20, -10]),
        (Goal(own_score=0.5), [22.5, -2.5, 10]),
        (Goal(aim="win"), [100, 0, 0]),
    ],
)
def test_what_a_game_is_worth_to_each_seat(goal, expected):
    places = np.array([[(30, 1), (10, 0), (20, 0)]], dtype=[("score", "i4"), ("win", "f8")])
    assert goal.values(places).tolist() == [expected]
    assert goal.values(places[:, :1]).tolist() == [[30]]
