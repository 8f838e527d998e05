"""Wording that every report shares."""

import math
from collections.abc import Iterable, Sequence

from analysis.lab.card_values import CardValue
from analysis.report.cells import shown
from analysis.report.document import Paragraph
from analysis.stats.estimates import Estimate
from sim.contract import Card
from sim.games.table import Table
from sim.wording import listed

MOST_NAMED = 3
READING_RANGES = (
    "A range in brackets, or a line or band round a dot, shows where the true average very likely lies "
    "(a 95% interval). Single games vary far more."
)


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


def stand_in_notice(tables: Iterable[Table], consequence: str) -> list[str]:
    cards = {card.id: card.stand_in for table in tables for card in table.cards}
    if not any(cards.values()):
        return []
    return [
        f"{sum(cards.values())} of the {len(cards)} cards are stand-ins, not the printed cards. With the "
        f"printed cards {consequence}."
    ]


def pairing_gain(what: str, comparisons: Sequence[tuple[int, float]]) -> list[Paragraph]:
    """Each comparison is its pairs of games, and the independent games that would measure it as closely."""
    finite = [(pairs, games) for pairs, games in comparisons if pairs and math.isfinite(games)]
    if not finite:
        return []
    pairs, games = (sum(column) for column in zip(*finite, strict=True))
    return [
        Paragraph(
            f"{what} rest on {pairs:,} pairs of games, each pair on one deal. Intervals as narrow would take "
            f"{games:,.0f} independent games, {games / (2 * pairs):.1f} times as many."
        )
    ]


def set_draws_note(values: Iterable[CardValue]) -> list[str]:
    """One sentence for a report, if any of these cards was brought up on every deal."""
    drawn = [value for value in values if value.card.id in value.experiments.brought_up]
    if not drawn or not (draw := drawn[0].experiments.draw):
        return []
    names = list({value.card.id: value.card.name for value in drawn}.values())
    who = listed(names) if len(names) <= MOST_NAMED else f"{len(names)} of these cards"
    return [
        f"Left to chance, {who} would be drawn in only some games. So the option {draw.option} put "
        f"{'it' if len(names) == 1 else 'each'} in every deal of its experiments, at each place in the draw "
        "in turn, and no player could change that order. The figures are for a game in which it comes up."
    ]
