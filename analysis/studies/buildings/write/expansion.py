"""The audit of an expansion, and the cards that it brings."""

from collections import Counter

from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.studies.buildings.write.card_pages import overall_verdict
from analysis.studies.buildings.write.method import provenance_word
from analysis.studies.buildings.write.reading import Reading
from analysis.studies.buildings.write.sections import CARD, card_cells
from analysis.studies.shared.audit.results import Audit
from analysis.studies.shared.audit.write import audit_part
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import VERDICT, Part
from sim.contract import Card
from sim.wording import listed


def expansion_part(reading: Reading, audit: Audit) -> Part:
    option = audit.expansion.option
    cards = [card for card in reading.cards.values() if card.expansion == option]
    caption = f"Ordinary games on the same seeds, with the option {option} off and on."
    return audit_part(audit, reading.unit, {}, caption, [_its_cards(reading, cards)] if cards else [])


def _its_cards(reading: Reading, cards: list[Card]) -> Block:
    verdicts = Counter(overall_verdict(reading, card.id) for card in cards).most_common()
    sources = Counter(provenance_word(card) or "not given" for card in cards).most_common()
    text = (
        f"It brings {counted(len(cards), 'card')}: {listed(f'{n} {verdict}' for verdict, n in verdicts)}. "
        f"Provenance of their figures: {listed(f'{n} {source}' for source, n in sources)}."
    )
    rows = [
        card_cells(reading, card.id)
        | {"verdict": overall_verdict(reading, card.id), "provenance": card.provenance}
        for card in cards
    ]
    columns = [CARD, VERDICT, Column("provenance", "Provenance")]
    table = DataTable("Cards of the expansion", frame_of(rows), columns, "Gravest first.")
    return Section("The cards that it brings", [Paragraph(text), Section("Every one", [table], folded=True)])
