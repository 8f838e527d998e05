import numpy as np
import pytest

from analysis.stats.estimates import UNKNOWN, mean_of
from analysis.stats.verdicts import ERROR, UNDECIDED, Belief, Scale, Verdict, directions, error_at

SCALE = Scale.around(0, 5, "too weak", "fair", "too strong")


def near(value, margin):
    noise = mean_of(np.resize([1.0, -1.0], 100))
    return noise * (margin / noise.margin) + value


@pytest.mark.parametrize(
    ("estimate", "verdict"),
    [
        (near(9, 1), "too strong"),
        (near(-9, 1), "too weak"),
        (near(3, 0.1), "fair"),  # certain, but too small to matter
        (near(5.5, 1), "probably too strong"),
        (near(4.5, 1), "probably fair"),
        (near(0, 8), "too close to call"),  # no evidence is not fairness
        (mean_of([20, 20.1, 20.2]), "too close to call"),  # three deals may agree by chance
        (UNKNOWN, "too close to call"),
    ],
)
def test_a_verdict_needs_both_certainty_and_size(estimate, verdict):
    assert str(SCALE.judge(estimate)) == verdict


@pytest.mark.parametrize("looks", [1, 2, 7])
def test_the_looks_together_spend_no_more_than_the_error(looks):
    assert sum(error_at(look, looks) for look in range(looks)) == pytest.approx(ERROR)


def test_an_early_look_asks_for_more():
    assert SCALE.judge(near(6.2, 1)).is_sure
    assert not SCALE.judge(near(6.2, 1), error_at(0, looks=3)).is_sure


def test_an_unsure_excuse_leaves_a_sure_fault_only_probable():
    fault, excuse = Belief.that(Verdict("dead"), "dead"), Belief.that(Verdict("no", is_sure=False), "yes")
    assert min(fault, -excuse) is Belief.PROBABLY


def test_what_would_pass_alone_does_not_among_many_tests():
    marginal = {"card": near(1.1, 1)}
    assert directions(marginal, "up", "down") == {"card": Verdict("up")}
    assert directions(marginal | dict.fromkeys(range(50), near(0, 1)), "up", "down")["card"] == UNDECIDED
