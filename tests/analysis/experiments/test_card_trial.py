import numpy as np
import pytest

from analysis.experiments.card_trial import cash_for
from analysis.stats.estimates import Estimate, mean_of

BELOW, ABOVE = Estimate.exact(2), Estimate.exact(0.5)
NOISE = mean_of(np.tile([-10.0, 10.0], 500) * np.repeat([1, -1, 1, 1, -1], 200))
UNSURE = NOISE / NOISE.margin  # 0 ± 1


@pytest.mark.parametrize(("gap", "cash", "margin"), [(-4, -2, 0.5), (4, 8, 2)])
def test_a_clear_gap_goes_by_the_rate_on_its_own_side(gap, cash, margin):
    found = cash_for(UNSURE + gap, BELOW, ABOVE)
    assert (found.value, found.margin) == pytest.approx((cash, margin))


def test_a_gap_of_either_sign_reaches_as_far_as_the_other_sides_rate_takes_it():
    found = cash_for(UNSURE - 0.2, BELOW, ABOVE)
    assert (found.value, found.high) == pytest.approx((-0.2 / 2, 0.8 / 0.5))


def test_no_price_is_given_where_more_cash_may_do_no_good():
    assert not cash_for(UNSURE - 0.2, BELOW, Estimate.exact(0)).known
