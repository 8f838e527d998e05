"""The report's section on how it was made."""

import math

from analysis.report.document import Block, Bullets, Paragraph, Section
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE, MATTERING_SHARE
from analysis.studies.buildings.write import tables
from analysis.studies.buildings.write.wording import Wording
from sim.games.table import Arm


def method(words: Wording) -> Section:
    steps = [
        "A deal is one shuffle of the game. Each deal is played once untouched, and again for every "
        "experiment, with one thing changed for one player. The players take turns at being that one.",
        "Gift: when the card comes up, the player gets it free. The change in final score is its worth. In "
        "another game the player gets cash instead, which gives its fair price. Deals in which it never "
        "comes up do not count.",
        "To own, par is a straight line through the other cards of its sort, by price, fitted so that a "
        "few odd cards do not move it. A card that cannot be bought is judged by what a player loses who "
        "may not gain it.",
        f"An imbalance matters from {MATTERING_SHARE:.0%} of an average final score, and at least 1. As "
        f"many cards are tested at once, the bar is raised until at most {FALSE_DISCOVERY_RATE:.0%} of the "
        "verdicts of too strong and too weak are expected to be chance. So an interval can clear the fair "
        "range and still be too close to call.",
    ]
    blocks: list[Block] = [*_pairing(words), Section("How it was measured", [Bullets(steps)], folded=True)]
    blocks.append(
        Section("The cards and their sources", [tables.provenance_table(words)], "provenance", folded=True)
    )
    return Section("Method", blocks)


def _pairing(words: Wording) -> list[Block]:
    paired = independent = 0.0
    for value in words.evidence.values:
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
