import numpy as np
import pytest
from scipy.stats import false_discovery_control

from analysis.stats.estimates import UNKNOWN, mean_of
from analysis.stats.verdicts import discoveries, judge


def near(value, margin):
    noise = mean_of(np.resize([1.0, -1.0], 100))
    return noise * (margin / noise.margin) + value


@pytest.mark.parametrize(
    ("estimate", "verdict"),
    [
        (near(9, 1), "too strong"),
        (near(-9, 1), "too weak"),
        (near(3, 0.1), "fair"),  # certain, but too small to matter
        (near(5.5, 1), "too close to call"),
        (near(0, 8), "too close to call"),  # no evidence is not fairness
        (mean_of([20, 20.1, 20.2]), "too close to call"),  # three deals may agree by chance
        (UNKNOWN, "too close to call"),
    ],
)
def test_a_verdict_needs_both_certainty_and_size(estimate, verdict):
    assert judge({"card": estimate}, tolerance=5) == {"card": verdict}


def test_what_would_pass_alone_does_not_among_many_tests():
    marginal = {"card": near(6.1, 1)}
    assert judge(marginal, 5)["card"] == "too strong"
    assert judge(marginal | dict.fromkeys(range(50), near(0, 1)), 5)["card"] == "too close to call"


def test_discoveries_are_those_of_benjamini_and_hochberg():
    p_values = np.random.default_rng(3).random(200) ** 4
    expected = np.flatnonzero(false_discovery_control(p_values) <= 0.05)
    assert discoveries(dict(enumerate(p_values))) == set(expected) != set()
