"""A card's verdict at one table in words, from its rows of findings."""

from collections.abc import Callable
from dataclasses import dataclass

from analysis.stats.verdicts import TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.shared.change_phrases import SIDE_WORDS
from analysis.studies.shared.findings import Row
from sim.wording import listed

RowOf = Callable[[str], Row | None]  # a card's row of that measure


@dataclass(frozen=True)
class Standing:
    verdict: str
    words: str  # they follow "is"

    @property
    def is_fault(self) -> bool:
        return self.verdict in (TOO_STRONG, TOO_WEAK)


def standing_in(row_of: RowOf) -> Standing | None:
    """None if the card is not in play."""
    if (worth := row_of("worth")) is None:
        return None
    verdict = worth["verdict"]
    sides = {
        words: row["verdict"] for side, words in SIDE_WORDS.items() if (row := row_of(f"{side}_imbalance"))
    }
    faults = [
        f"{fault} {listed(names)}"
        for fault in (TOO_STRONG, TOO_WEAK)
        if (names := [words for words, found in sides.items() if found == fault])
    ]
    is_unseen = verdict == TOO_CLOSE and worth["estimate"] is None
    return Standing(verdict, listed(faults) or ("too seldom seen to judge" if is_unseen else verdict))
