"""Verdicts: on one estimate against bars, and on many at once against zero."""

from bisect import bisect
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from analysis.stats.estimates import Estimate

TOO_STRONG, TOO_WEAK, FAIR, TOO_CLOSE = "too strong", "too weak", "fair", "too close to call"
FALSE_DISCOVERY_RATE = 0.05
# How often a figure that lies on a bar may get a sure verdict: in all, and at the looks before the last.
# It is under 1 in 20, as intervals from skewed samples are a little short.
ERROR, EARLY_ERROR = 0.04, 0.01
LAST_ERROR = ERROR - EARLY_ERROR
# The smallest imbalance that matters, as a share of an average final score.
MATTERING_SHARE = 0.03
# So few deals say too little about their own spread for any verdict.
TOO_FEW_DEALS = range(1, 8)

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Verdict:
    word: str
    is_sure: bool = True

    def __str__(self) -> str:
        return self.word if self.is_sure or self.word == TOO_CLOSE else f"probably {self.word}"


UNDECIDED = Verdict(TOO_CLOSE, is_sure=False)


class Belief(IntEnum):
    """In a claim. `min` and `max` join claims as "and" and "or" do, and `-` denies one."""

    NO = -2
    PROBABLY_NOT = -1
    PROBABLY = 1
    YES = 2

    @classmethod
    def that(cls, verdict: Verdict | None, word: str) -> "Belief":
        if verdict is None:
            return cls.NO
        return cls((1 if verdict.word == word else -1) * (2 if verdict.is_sure else 1))

    def __neg__(self) -> "Belief":
        return Belief(-self.value)


@dataclass(frozen=True)
class Scale:
    """Words for the ranges between bars, from the lowest up. There is one more word than bars."""

    words: tuple[str, ...]
    bars: tuple[float, ...]

    @classmethod
    def around(cls, middle: float, tolerance: float, below: str, within: str, above: str) -> "Scale":
        return cls((below, within, above), (middle - tolerance, middle + tolerance))

    def judge(self, estimate: Estimate, error: float = ERROR) -> Verdict:
        """Sure if the interval crosses no bar, probable if it crosses one, and otherwise undecided."""
        if not estimate.known or estimate.deals in TOO_FEW_DEALS:
            return UNDECIDED
        low, high = estimate.interval(error)
        crossed = sum(low < bar < high for bar in self.bars)
        word = self.words[bisect(self.bars, estimate.value)]
        return UNDECIDED if crossed > 1 else Verdict(word, is_sure=not crossed)


def error_at(look: int, looks: int) -> float:
    """The part of ERROR that a look may spend. Looks count from 0, and the last gets most."""
    if looks == 1:
        return ERROR
    return LAST_ERROR if look == looks - 1 else EARLY_ERROR / (looks - 1)


def discoveries(p_values: Mapping[Key, float]) -> set[Key]:
    """Those that the Benjamini-Hochberg procedure accepts."""
    from scipy.stats import false_discovery_control  # which takes a second to load

    adjusted = false_discovery_control(list(p_values.values())) if len(p_values) > 1 else p_values.values()
    return {key for key, p_value in zip(p_values, adjusted, strict=True) if p_value <= FALSE_DISCOVERY_RATE}


def directions(gaps: Mapping[Key, Estimate], above: str, below: str) -> dict[Key, Verdict]:
    """Which side of zero each is shown to lie on, with the false-discovery rate held over them all."""
    found = discoveries({key: gap.p_value() for key, gap in gaps.items() if gap.deals not in TOO_FEW_DEALS})
    return {
        key: Verdict(above if gap.value > 0 else below) if key in found else UNDECIDED
        for key, gap in gaps.items()
    }
