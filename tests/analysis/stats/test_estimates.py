import numpy as np
import pytest
from scipy import stats

from analysis.stats.estimates import BUCKETS, Estimate, bucket_sums, mean, mean_of, share


def coverage(draw, truth, repeats=1500):
    generator = np.random.default_rng(1)
    estimates = [estimate for _ in range(repeats) if (estimate := draw(generator)).known]
    return np.mean([estimate.low <= truth <= estimate.high for estimate in estimates])


def test_a_few_deals_give_students_interval():
    values = [3.0, 5.0, 4.0, 8.0, 6.5]
    estimate, expected = mean_of(values), stats.ttest_1samp(values, 0)
    assert (estimate.low, estimate.high) == pytest.approx(tuple(expected.confidence_interval()))
    assert estimate.p_value() == pytest.approx(expected.pvalue)


def test_games_of_one_deal_count_as_one_deal():
    values = np.random.default_rng(0).normal(size=100)
    assert mean_of(np.repeat(values, 4), games_per_deal=4).cells() == pytest.approx(mean_of(values).cells())


def test_a_difference_of_estimates_keeps_their_pairing():
    luck, noise = np.random.default_rng(0).normal(size=(2, 1000))
    difference = mean_of(100 * luck + noise) - mean_of(100 * luck)
    assert difference.cells() == pytest.approx(mean_of(noise).cells())


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_seat_advantage_is_not_taken_for_noise(players):
    seats = np.arange(60 * BUCKETS) % players
    assert mean_of(seats).error < 1e-9


@pytest.mark.parametrize("deals", [4, 30, 1000])
def test_intervals_cover_95_times_in_100(deals):
    assert 0.935 < coverage(lambda generator: mean_of(generator.normal(2, 5, deals)), 2) < 0.975


def test_intervals_cover_an_effect_that_few_deals_show():
    def draw(generator):
        return mean_of(generator.normal(5, 20, 200) * (generator.random(200) < 0.04))

    assert coverage(draw, 0.2) > 0.935


def test_a_ratio_with_a_noisy_divisor_is_covered():
    def draw(generator):
        return mean_of(generator.normal(6, 5, 50)) / mean_of(generator.normal(2, 3, 50))

    assert coverage(draw, 3) > 0.935


def test_a_ratio_is_unknown_if_its_divisor_may_be_zero():
    ratio = Estimate.exact(1) / mean_of([-1, 2, 1, -1])
    assert ratio.cells()["estimate"] is None


def test_one_deal_gives_no_interval():
    counts = bucket_sums([1], np.array([0]))
    assert not mean(7 * counts, counts).known


def test_what_never_happened_may_still_happen():
    counts = bucket_sums(np.ones(300), np.arange(300))
    never = share(0 * counts, counts)
    assert (never.value, never.low, never.high) == (0, 0, 0.01)


def test_a_difference_of_shares_stays_within_what_shares_can_differ_by():
    counts = bucket_sums(np.ones(4), np.arange(4))
    always, never = share(counts, counts), share(0 * counts, counts)
    assert ((always - never).high, (never - always).low, (1 - always).low, (-always).low) == (1, -1, 0, -1)
