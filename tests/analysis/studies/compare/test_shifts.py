import numpy as np

from analysis.lab.cards import CASH_VALUE, GAIN, WORTH
from analysis.lab.findings import Finding
from analysis.stats.estimates import Estimate, mean_of
from analysis.studies.compare.shifts import largest_first, shifts_between


def test_noise_alone_seldom_passes_for_a_move():
    generator = np.random.default_rng(0)

    def shifts(*changes):
        def finding(level):
            return Finding(WORTH, "card", 4, mean_of(generator.normal(level, 1, 200)))

        return shifts_between([(finding(0), finding(change)) for change in changes], tolerance=0.01)

    # Uncorrected, 19 comparisons in 20 would report one of their 60 figures.
    assert sum(any(one.moved for one in shifts(*[0] * 60)) for _ in range(40)) <= 5
    assert shifts(-1, *[0] * 59)[0].word == "down"


def test_of_two_changes_in_francs_the_larger_comes_first():
    def change(measure, before, after):
        return tuple(Finding(measure, "card", 4, Estimate.exact(value)) for value in (before, after))

    shifts = shifts_between([change(CASH_VALUE, 7, 19), change(GAIN, -3, 44)], tolerance=6)
    assert [one.measure for one in largest_first(shifts)] == [GAIN, CASH_VALUE]
