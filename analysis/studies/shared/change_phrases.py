"""Wording that the loop's commands share."""

from collections.abc import Iterable

from analysis.lab.card_trial import OWN, USE
from analysis.lab.card_values import Judgement
from analysis.report.document import Strong, Text
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK
from sim.contract import Card
from sim.games.table import Table
from sim.wording import listed

MOST_NAMED = 3
SIDE_WORDS = {OWN: "to own", USE: "to use"}
INTERVALS = (
    "A range in brackets, or a band round a line, is a 95% interval: the true figure is very likely inside "
    "it. More deals make it narrower."
)
PAR = (
    "A card is judged twice against the other cards: to own, by how good a buy it is at its price, and to "
    "use, by what a player loses who may not use it. Par is the usual figure for a card of that price. A "
    "card with no price in money is at par to own when it just repays what it costs. Lead is a player's "
    "final score less the average of the others."
)
ABOUT_THE_BOTS = (
    "Every figure is about how the bots play. A card that they use badly looks weaker than it is."
)


def standing(card: Judgement) -> str:
    """Such as "fair", or "too strong to own and too weak to use"."""
    faults = [
        f"{verdict} {listed(sides)}"
        for verdict in (TOO_STRONG, TOO_WEAK)
        if (sides := [SIDE_WORDS[name] for name, side in card.sides.items() if side.verdict == verdict])
    ]
    if faults or card.verdict == FAIR:
        return listed(faults) or FAIR
    return card.verdict if card.imbalance.known else "too seldom seen to judge"


def stand_in_notices(table: Table, studied: Iterable[Card] = ()) -> list[Text]:
    count = sum(card.stand_in for card in table.cards)
    names = sorted({card.name for card in studied if card.stand_in})
    among = f", {listed(names)} among them" if 0 < len(names) <= MOST_NAMED else ""
    text = (
        " The printed text was not available, so a stand-in's action or numbers are made up, and its figures "
        "say nothing about the printed card of that name."
    )
    return [[Strong(f"Stand-ins: {count} of the {len(table.cards)} cards in play{among}."), text]] * bool(
        count
    )
