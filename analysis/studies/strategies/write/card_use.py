"""The cards that rollout uses beside those that tuned does."""

from collections import Counter
from collections.abc import Sequence

from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import VERDICT, Part, cells, ranged
from analysis.studies.strategies.results import MISSED, NEGLECT, REGULAR, CardUse
from sim.games.table import Table
from sim.wording import listed


def card_use_part(uses: Sequence[CardUse], tables: Sequence[Table]) -> Part:
    if not uses:
        return Part([], [])
    cards = {card.id: card for table in tables for card in table.cards}
    rows, names = [], Counter(card.name for card in cards.values())
    for use in uses:
        name = use.card.name + (f" [{use.card.id}]" if names[use.card.name] > 1 else "")
        name += " (stand-in)" if use.card.stand_in else ""
        row = {"name": name, "id": use.card.id, "verdict": use.verdict, "games": use.games}
        rows.append(row | cells("rollout", use.rollout) | cells("tuned", use.tuned))
    columns = [
        Column("name", "Card"),
        ranged(
            "rollout",
            "rollout uses it",
            ".0%",
            "The share of the games with this card in which the seat did.",
        ),
        ranged("tuned", "tuned uses it", ".0%"),
        VERDICT,
        Column("games", "rollout's games with it", ",d"),
    ]
    caption = (
        f"One seat among tuned bots, with {listed(table.players for table in tables)} players together. "
        f"A card is missed if rollout uses it in {REGULAR:.0%} of its games or more, and tuned less than "
        f"{NEGLECT:.0%} as often. Cards that neither bot used are left out."
    )
    missed = [str(row["name"]) for row in rows if row["verdict"] == MISSED]
    summary = _summary(missed, sum(row["verdict"] == TOO_CLOSE for row in rows))
    table = DataTable("Use by rollout and by tuned", frame_of(rows), columns, caption)
    blocks: list[Block] = [Paragraph(summary), Section("Every card", [table], folded=True)]
    section = Section("Cards that the bots use", blocks, id="use")
    return Part([], [section], limits=[summary] if missed else [])


def _summary(missed: Sequence[str], unsure: int) -> str:
    text = (
        f"rollout regularly uses {listed(missed)}, and tuned hardly does. Studies played by tuned may "
        f"undervalue {'it' if len(missed) == 1 else 'them'}."
        if missed
        else "No card was found that rollout uses regularly and tuned does not."
    )
    return f"{text} For {counted(unsure, 'card')} there were too few games to tell." if unsure else text
