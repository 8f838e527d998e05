"""Verdicts on many estimates at once."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

import numpy as np

from analysis.stats.estimates import Estimate

TOO_STRONG, TOO_WEAK, FAIR, TOO_CLOSE = "too strong", "too weak", "fair", "too close to call"
FALSE_DISCOVERY_RATE = 0.05
# The smallest imbalance that matters, as a share of an average final score.
MATTERING_SHARE = 0.03
# So few deals say too little about their own spread for any verdict.
TOO_FEW_DEALS = range(1, 8)

Key = TypeVar("Key", bound=Hashable)


def discoveries(p_values: Mapping[Key, float]) -> set[Key]:
    """Those that the Benjamini-Hochberg procedure accepts."""
    ranked = sorted(p_values, key=p_values.__getitem__)
    limits = FALSE_DISCOVERY_RATE * np.arange(1, len(ranked) + 1) / max(len(ranked), 1)
    passing = np.flatnonzero(np.array([p_values[key] for key in ranked]) <= limits)
    return set(ranked[: passing[-1] + 1]) if len(passing) else set()


def judge(imbalances: Mapping[Key, Estimate], tolerance: float | Mapping[Key, float]) -> dict[Key, str]:
    """Pass everything that a study tests in one call, so that the false-discovery rate holds for it all.

    Too strong and too weak mean shown to be further than `tolerance` from zero; fair, shown to be nearer.
    """
    tolerances = tolerance if isinstance(tolerance, Mapping) else dict.fromkeys(imbalances, tolerance)
    found = discoveries({key: estimate.p_value(tolerances[key]) for key, estimate in imbalances.items()})

    def verdict(key: Key, estimate: Estimate) -> str:
        if estimate.deals in TOO_FEW_DEALS:
            return TOO_CLOSE
        if key in found:
            return TOO_STRONG if estimate.value > 0 else TOO_WEAK
        return FAIR if abs(estimate.value) + estimate.margin <= tolerances[key] else TOO_CLOSE

    return {key: verdict(key, estimate) for key, estimate in imbalances.items()}


def directions(gaps: Mapping[Key, Estimate], above: str, below: str) -> dict[Key, str]:
    """Which side of zero each is shown to lie on, with the false-discovery rate held over them all."""
    found = discoveries({key: gap.p_value() for key, gap in gaps.items() if gap.deals not in TOO_FEW_DEALS})
    return {
        key: TOO_CLOSE if key not in found else above if gap.value > 0 else below for key, gap in gaps.items()
    }
