import numpy as np

from analysis.stats.estimates import mean_of
from analysis.stats.tipping_points import crossings


def noisy(line, generator, xs=range(11)):
    return {x: mean_of(generator.normal(line(x), 5, 200)) for x in xs}


def test_a_tipping_points_interval_covers_the_truth_and_noise_makes_none():
    generator = np.random.default_rng(0)
    found = [crossings(noisy(lambda x: x - 4.3, generator), 0) for _ in range(60)]
    assert all(len(one) == 1 and one[0].rising for one in found)
    assert sum(one[0].low <= 4.3 <= one[0].high for one in found) >= 55
    assert sum(bool(crossings(noisy(lambda x: 0, generator), 0)) for _ in range(60)) <= 2
