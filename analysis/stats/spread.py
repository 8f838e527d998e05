"""How far a figure truly differs between cases that were each measured with some noise."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import chdtrc

from analysis.stats.estimates import UNKNOWN, Estimate, mean_of

FEWEST_CASES = 3


@dataclass(frozen=True)
class Spread:
    average: Estimate  # its interval allows both for the noise and for which cases were drawn
    lowest: float = math.nan  # these two have the noise taken out
    highest: float = math.nan
    noise: float = math.nan  # half the 95% interval of one case
    p_value: float = 1.0  # against the claim that the cases differ only by their noise
    cases: int = 0


def spread_of(estimates: Iterable[Estimate]) -> Spread:
    """The cases share no deals. Each is drawn towards the average until only their true variance is left."""
    known = [estimate for estimate in estimates if estimate.known]
    if len(known) < FEWEST_CASES:
        return Spread(UNKNOWN)
    values = np.array([estimate.value for estimate in known])
    seen = float(values.var(ddof=1))
    noise = float(np.mean([estimate.error**2 for estimate in known]))
    kept = math.sqrt(1 - noise / seen) if seen > noise else 0.0
    freedom = len(known) - 1
    p_value = chdtrc(freedom, freedom * seen / noise) if noise else seen == 0
    average = replace(mean_of(values), deals=sum(one.deals for one in known), bounds=known[0].bounds)
    lowest, highest = (average.value + kept * (end - average.value) for end in (values.min(), values.max()))
    margin = math.sqrt(np.mean([estimate.margin**2 for estimate in known]))
    return Spread(average, float(lowest), float(highest), margin, float(p_value), len(known))
