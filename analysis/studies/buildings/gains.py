"""Is a card worth getting? What it adds for the player who takes it, at each player count."""

from dataclasses import dataclass, replace

from analysis.lab.cards import GAIN, GAINED_SHARE, OFTEN
from analysis.lab.questions import Lab
from analysis.report.exhibits import Grid, Link, by_players
from analysis.studies.buildings.deck import level_with, studied_cards


@dataclass(frozen=True)
class Gains:
    leaders: list[Link]  # the card that adds most, and then those that are not clearly behind it
    table: Grid


def answer(lab: Lab) -> Gains | None:
    cards = [card for card in lab.answer(studied_cards) if card.average(GAIN).known]
    cards.sort(key=lambda card: -card.average(GAIN).value)
    taken = [card for card in cards if card.average(GAINED_SHARE).value > OFTEN]
    if not taken:
        return None
    leaders = [card.link for card in (taken[0], *level_with(taken[0], taken[1:], GAIN))]
    rows = {card.link: card.findings(GAIN) for card in cards}
    table = by_players(GAIN.label, rows, [table.players for table in lab.tables], first="Card")
    return Gains(leaders, replace(table, sortable=True))
