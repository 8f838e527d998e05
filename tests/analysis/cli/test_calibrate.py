from dataclasses import replace

import pytest

from analysis.cli.calibrate import MOST_FALSE_ALARMS, calibrate, compare, figures_of
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.studies.buildings.measure.evidence import value_all
from tests import toy_game, toy_policies


@pytest.fixture
def small(monkeypatch, tmp_path):
    toy_policies.install(monkeypatch, tmp_path)
    rulebook = toy_game.toy_table(values=(10, 11, 11, 12, 12, 13)).rulebook
    return Settings(rulebook, (3,), deals=150)


def test_intervals_cover_and_chance_gives_few_verdicts(small):
    results = dict(calibrate(small, studies=200))
    assert [flag.split()[0] for flag in results] == ["--deals", "--target-error"]
    assert all(result.passed for result in results.values()), results


def test_intervals_that_are_too_narrow_fail(small):
    truth = figures_of(replace(small, deals=10_000))
    studies = [figures_of(replace(small, seed=seed)) for seed in range(1, 21)]
    narrowed = [{key: replace(one, swings=one.swings / 2) for key, one in study.items()} for study in studies]
    result = compare(narrowed, truth)
    assert result.coverage["worth"] < 0.8 and result.coverage["buy_gain"] < 0.8
    assert result.false_alarms > MOST_FALSE_ALARMS
    assert not result.passed


def test_identical_cards_get_no_verdict_of_too_strong_or_too_weak(small):
    alike = replace(small, rulebook=toy_game.toy_table(values=[30] * 8).rulebook, deals=60)
    studies = (value_all(Experiment(replace(alike, seed=seed))) for seed in range(40))
    assert sum(any(card.verdict in ("too strong", "too weak") for card in cards) for cards in studies) <= 4
