from dataclasses import replace

import pytest

from analysis.cli.calibrate import MOST_WRONG, calibrate, compare, on_their_bars, true_figures
from analysis.lab import questions
from analysis.lab.settings import Settings
from analysis.stats import verdicts
from tests import toy_game, toy_policies


@pytest.fixture
def small(monkeypatch, tmp_path):
    toy_policies.install(monkeypatch, tmp_path)
    rulebook = toy_game.toy_table(values=(10, 11, 11, 12, 12, 13)).rulebook
    return Settings(rulebook, (3,), only=("hut_0", "hut_5"))


def test_intervals_cover_and_a_card_on_its_bar_seldom_gets_a_sure_verdict(small):
    results = dict(calibrate(small, studies=200))
    assert [flag.split()[0] for flag in results] == ["--depth", "--target-error"]
    assert all(result.passed for result in results.values()), results


def test_looks_that_each_spend_the_whole_error_fail(small, monkeypatch):
    monkeypatch.setattr(questions, "error_at", lambda look, looks: verdicts.ERROR)
    truth = {one: figure for one, figure in true_figures(small).items() if one.size.doublings}
    result = compare((on_their_bars(truth, replace(small, seed=seed)) for seed in range(100)), truth)
    assert result.wrong > MOST_WRONG and not result.passed
