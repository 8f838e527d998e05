from dataclasses import replace

import numpy as np
import pytest

from analysis.lab import checkpoints, experiment
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.lab.sizes import deals_for_target
from analysis.lab.trial import BASELINE, Trial
from analysis.stats.estimates import mean_of
from sim.errors import InputError
from sim.games.table import Arm
from sim.play.batch import play
from sim.play.runner import ThreadRunner

GIFT, NOTHING = Arm("gift", "hut_7"), Arm("cash_instead", "hut_0", amount=0)
CASH = Arm("cash_instead", "hut_0", amount=3, at_round=2)


@pytest.fixture
def table(toy):
    return toy.toy_table()


@pytest.fixture
def new_trial(toy, table):
    return lambda: Trial(table, (toy.toy_policy(),) * 3, seed=5)


def played(study, trial, deals, arms):
    study.play_all({trial: dict.fromkeys([BASELINE, *arms], deals)})
    return trial


def figures(trial):
    return [trial.effect(arm, name).cells() for arm in (GIFT, CASH) for name in ("score", "win")]


def test_an_effect_is_the_mean_change_in_the_games_where_the_arm_fell_due(table, new_trial):
    trial = played(Experiment(Settings(table.rulebook)), new_trial(), 500, [GIFT])
    results = play(trial.batch((GIFT,), 0, 500))
    scores, due = results.of_studied_seat()["score"], results.games["applied_round"][1] > 0
    assert trial.effect(GIFT).value == pytest.approx((scores[1] - scores[0])[due].mean())
    assert trial.effect(GIFT).deals == due.sum() < 500


def test_an_arm_that_changes_nothing_gives_exactly_zero(table, new_trial):
    trial = played(Experiment(Settings(table.rulebook)), new_trial(), 200, [NOTHING])
    for name in ("score", "win"):
        effect = trial.effect(NOTHING, name)
        assert (effect.value, effect.low, effect.high) == (0, 0, 0)


def test_arms_added_later_or_in_steps_give_what_one_go_gives(table, new_trial):
    study = Experiment(Settings(table.rulebook))
    at_once, in_steps = played(study, new_trial(), 300, [GIFT, CASH]), new_trial()
    played(study, in_steps, 100, [GIFT])
    study.play_all({in_steps: {GIFT: 200, CASH: 300}})
    played(study, in_steps, 300, [GIFT, CASH])
    assert figures(in_steps) == [pytest.approx(cells) for cells in figures(at_once)]
    assert in_steps.level().cells() == at_once.level().cells()


def test_a_shared_line_up_is_played_once(table, new_trial):
    study = Experiment(Settings(table.rulebook))
    first, again = study.shared(new_trial()), study.shared(new_trial())
    others = [study.shared(replace(first, **change)) for change in ({"seed": 6}, {"mix_neighbours": True})]
    for trial in (first, again, *others):
        study.play(trial, 40)
    assert again is first
    assert study.games == 3 * 40


def test_a_match_has_the_games_of_its_trial_however_it_is_cut(table, new_trial, monkeypatch):
    monkeypatch.setattr(experiment, "SMALL_BATCH_GAMES", 7)
    study = Experiment(Settings(table.rulebook))
    trial = study.play(new_trial(), 50)
    (match,) = study.play_matches([trial.batch((), 0, 50)])
    assert match.places["score"][:, 0].mean() == pytest.approx(trial.level().value)


class CountingRunner(ThreadRunner):
    """Stops, as Ctrl-C would, after `limit` batches."""

    def __init__(self, limit=None):
        super().__init__(1)
        self.limit, self.batches = limit, 0

    def map(self, batches):
        for results in super().map(batches):
            if self.batches == self.limit:
                raise KeyboardInterrupt
            self.batches += 1
            yield results


@pytest.mark.parametrize("damaged", [False, True])
def test_a_stopped_study_resumes_to_the_same_result(table, new_trial, tmp_path, monkeypatch, damaged):
    monkeypatch.setattr(checkpoints, "SAVE_SECONDS", 0)

    def run(runner, folder):
        study = Experiment(Settings(table.rulebook), runner, checkpoint_folder=folder)
        trial = played(study, new_trial(), 400, [GIFT, CASH])
        return figures(played(study, trial, 1000, [GIFT, CASH])), study.games

    with pytest.raises(KeyboardInterrupt):
        run(CountingRunner(limit=10), tmp_path)
    if damaged:
        for path in tmp_path.iterdir():
            path.write_bytes(path.read_bytes()[:-100])
    resumed, whole = CountingRunner(), CountingRunner()
    assert run(resumed, tmp_path) == run(whole, None)
    assert resumed.batches == whole.batches - (0 if damaged else 10) > 0


@pytest.mark.parametrize(("deals", "batches"), [(100, 1), (512, 4), (2000, 8), (20_000, 10)])
def test_a_small_plan_is_cut_finer_to_keep_the_cores_busy(table, new_trial, deals, batches):
    runner = CountingRunner()
    Experiment(Settings(table.rulebook), runner).play(new_trial(), deals)
    assert runner.batches == batches


def test_unfinished_games_are_counted_and_named(table, new_trial):
    class Capping:
        def map(self, batches):
            for results in map(play, batches):
                results.games["status"][0, results.numbers == 17] = 2
                yield results

    study = Experiment(Settings(table.rulebook), Capping())
    study.play(new_trial(), 50)
    assert study.unfinished_note().startswith("1 of 50 games")
    assert "game 17 of seed 5, 3 players, hit the turn cap" in study.unfinished_note()


def test_a_target_that_cannot_be_reached_is_refused():
    estimate = mean_of(np.arange(100))
    assert deals_for_target([estimate], 100, target=10) == 100
    assert 400 < deals_for_target([estimate], 100, target=estimate.margin / 2) < 500
    with pytest.raises(InputError, match="more than 100,000,000 deals"):
        deals_for_target([estimate], 100, target=1e-300)
