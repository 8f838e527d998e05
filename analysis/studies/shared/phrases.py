"""Wording that every report shares."""

from collections.abc import Sequence

from analysis.report.cells import shown
from analysis.stats.estimates import Estimate
from sim.contract import Card
from sim.wording import listed


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def with_players(counts: Sequence[int]) -> str:
    return "with 1 player" if list(counts) == [1] else f"with {listed(counts)} players"


def amount(estimate: Estimate, unit: str = "", spec: str = ".1f") -> str:
    """Such as "4.1 francs (3.6 to 4.6)"."""
    value, low, high = (shown(number, spec) for number in (estimate.value, estimate.low, estimate.high))
    return f"{value} {unit}".strip() + (f" ({low} to {high})" if low != high else "")


def cell_margin(margin: float) -> str:
    return f"A cell is uncertain by {'less than ± 0.1' if margin < 0.05 else f'about ± {margin:.1f}'}"


def section_id(card: Card) -> str:
    return f"card-{card.id}"


def share_text(share: Estimate) -> str:
    spec = ".1%" if share.margin < 0.02 else ".0%"
    low, high = max(share.low, 0), min(share.high, 1)
    return f"{share.value:{spec}} of games (95% interval {low:{spec}} to {high:{spec}})"


def title_of(name: str) -> str:
    """A strategy's name in a sentence. A user's path stays as it was typed."""
    return name if "." in name else name.replace("_", " ")
