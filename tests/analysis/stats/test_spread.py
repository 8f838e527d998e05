import numpy as np
import pytest

from analysis.stats.estimates import UNKNOWN, mean_of
from analysis.stats.spread import spread_of


def measured(truths, seed):
    random = np.random.default_rng(seed)
    return [mean_of(random.normal(truth, 10, 400)) for truth in truths]


def test_noise_alone_is_seldom_taken_for_a_difference():
    spreads = [spread_of(measured([3] * 30, seed)) for seed in range(40)]
    assert sum(spread.p_value < 0.05 for spread in spreads) <= 5
    assert sum(spread.average.low <= 3 <= spread.average.high for spread in spreads) >= 35
    assert spreads[0].noise == pytest.approx(1, abs=0.05)


def test_the_range_is_that_of_the_true_figures_and_not_of_the_noisy_ones():
    truths = np.random.default_rng(0).normal(0, 0.5, (40, 30))
    samples = [measured(row, seed + 1) for seed, row in enumerate(truths)]
    spreads = [spread_of(sample) for sample in samples]
    true_width = np.ptp(truths, axis=1).mean()
    assert np.mean([one.highest - one.lowest for one in spreads]) == pytest.approx(true_width, rel=0.1)
    assert np.mean([np.ptp([one.value for one in sample]) for sample in samples]) > 1.3 * true_width
    assert sum(spread.p_value < 0.05 for spread in spreads) >= 25


def test_too_few_measured_cases_give_no_figure():
    assert not spread_of([UNKNOWN, *measured([1, 2], 0)]).average.known
