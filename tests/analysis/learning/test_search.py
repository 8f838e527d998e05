import numpy as np

from analysis.learning.search import Search
from sim.bots.weights import Weight


def searched(weights, start, value, generations, noise=0.0, results=1000, population=120):
    search, generator = Search(weights, start, population, seed=1), np.random.default_rng(2)
    for _ in range(generations):
        search.tell(value(search.ask()) + noise * generator.standard_normal(population), results)
    return search


def test_it_finds_most_of_the_gain_among_75_weights_under_the_noise_of_real_scores():
    generator = np.random.default_rng(0)
    steps = 10 ** generator.uniform(-2, 1, 75)
    best, importance = steps * generator.normal(0, 2.5, 75), generator.lognormal(-1, 1.3, 75)

    def value(weights):
        return -(importance * (np.hypot(1, (weights - best) / steps) - 1)).sum(axis=-1)

    weights = [Weight(0, step, -100 * step, 100 * step, "") for step in steps]
    # 240,000 results in all, each with a deviation of 25.
    search = searched(weights, np.zeros(75), value, 100, noise=25 / np.sqrt(20), results=20 * 120)
    assert value(np.zeros(75)) < -80
    assert value(search.best()) > -5


def test_the_spread_does_not_collapse():
    search = searched([Weight(0, 2, -50, 50, "")] * 2, [0, 0], lambda x: -(x**2).sum(axis=1), 60, results=100)
    assert search.ask().std(axis=0).min() > 1.5


def test_candidates_and_the_result_stay_within_bounds_and_can_leave_one():
    weights = [Weight(0, 1, 0, 1.234, ""), Weight(0, 1, 0, 10, "")]
    search = searched(weights, [0, 10], lambda x: x[:, 0] - abs(x[:, 1] - 4), 40)
    assert (search.ask() >= 0).all() and (search.ask() <= [1.234, 10]).all()
    assert np.allclose(search.best(), [1.234, 4], atol=0.3)


def test_the_result_is_rounded_to_a_tenth_of_a_step_or_finer():
    weights = [Weight(0, 0.05, -9, 9, ""), Weight(0, 20, -900, 900, "")]
    fine, coarse = searched(weights, [0, 0], lambda x: x[:, 0] + x[:, 1] / 400, 3).best()
    assert fine == round(fine, 3) != 0 and coarse == round(coarse) != 0
