"""The report's section on how it was made."""

import math

from analysis.experiments.card_roles import BARGAIN_BAR
from analysis.report.document import Block, Bullets, Column, DataTable, Paragraph, Section
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE, MATTERING_SHARE
from analysis.studies.buildings.results import Evidence
from analysis.studies.buildings.write.reading import Reading
from analysis.studies.buildings.write.sections import CARD, card_cells
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.phrases import READING_RANGES
from sim.contract import Card
from sim.games.table import Arm


def provenance_word(card: Card) -> str:
    """A game gives either a grade of one word or a sentence."""
    if card.stand_in:
        return "stand-in"
    return card.provenance if len(card.provenance.split()) == 1 else "as noted on the card"


def method(reading: Reading, evidence: Evidence) -> Section:
    steps = [
        "A deal is one shuffle of the game. It is played once untouched, and again for every experiment, "
        "with one thing changed for one player. Lead is that player's final score less the others' average.",
        "Cards with the same action are banned together, and share a role. In the wins under a ban, a "
        "game counts by the rounds that were left when the card came up.",
        f"A deal is bad if it loses {MATTERING_SHARE:.0%} of an average score, or if hardly anyone can "
        f"afford it. It is too good if it gains {BARGAIN_BAR * MATTERING_SHARE:.0%}. For ships and core "
        "cards, both bars are twice as high.",
        f"As many cards are tested at once, the bar is raised until at most {FALSE_DISCOVERY_RATE:.0%} of "
        "the faults are expected to be chance. A fault that clears only the plain bar is called probable.",
        READING_RANGES,
        "The workbook also has each card's worth as a gift, its fair price, and its timing and pairs.",
    ]
    rows = [
        card_cells(reading, card.id) | {"text": card.text, "provenance": card.provenance}
        for card in reading.cards.values()
    ]
    columns = [
        CARD,
        Column("subject", "Id"),
        Column("text", "What it does"),
        Column("provenance", "Provenance"),
    ]
    sources = DataTable("Cards and provenance", frame_of(rows), columns)
    cards = Section("The cards and their sources", [sources], "provenance", folded=True)
    return Section("Method", [Bullets(steps), *_pairing(evidence), cards])


def _pairing(evidence: Evidence) -> list[Block]:
    paired = independent = 0.0
    for value in evidence.values:
        gift = Arm("gift", value.card.id)
        games = value.experiments.trial_of(gift).independent_games(gift)
        if math.isfinite(games):
            paired, independent = paired + 2 * value.worth.deals, independent + games
    if not paired:
        return []
    return [
        Paragraph(
            f"The worths rest on {paired / 2:,.0f} pairs of games, each pair on one deal. Intervals as "
            f"narrow would take {independent:,.0f} independent games, {independent / paired:.1f} times as "
            "many."
        )
    ]
