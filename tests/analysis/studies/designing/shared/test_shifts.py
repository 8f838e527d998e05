import numpy as np

from analysis.stats.estimates import mean_of
from analysis.studies.shared.gauges import CARD, Gauge
from analysis.studies.shared.shifts import Shift, judged


def test_noise_alone_seldom_passes_for_a_move():
    generator, gauge = np.random.default_rng(0), Gauge(CARD, "card", "worth", "Card")

    def shift(change):
        before, after = (mean_of(generator.normal(level, 1, 200)) for level in (0, change))
        return Shift(gauge, 4, before, after, matters_from=0.01)

    # Uncorrected, 19 comparisons in 20 would report one of their 60 figures.
    alarms = [any(one.moved for one in judged([shift(0) for _ in range(60)])) for _ in range(40)]
    assert sum(alarms) <= 5
    assert judged([shift(-1), *(shift(0) for _ in range(59))])[0].verdict == "down"
