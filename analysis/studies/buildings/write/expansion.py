"""The audit of an expansion, and the cards that it brings."""

from collections import Counter

from analysis.experiments.card_values import RankedCard
from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.studies.buildings.write.tables import CARD, card_cells
from analysis.studies.buildings.write.wording import Wording, provenance_word
from analysis.studies.shared.audit.results import Audit
from analysis.studies.shared.audit.write import audit_part
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import VERDICT, Part, cells, ranged
from sim.wording import listed


def expansion_part(words: Wording, audit: Audit) -> Part:
    option = audit.expansion.option
    cards = [card for card in words.evidence.cards if card.card.expansion == option]
    caption = f"Ordinary games on the same seeds, with the option {option} off and on."
    return audit_part(audit, words.score, {}, caption, [_its_cards(words, cards)] if cards else [])


def _its_cards(words: Wording, cards: list[RankedCard]) -> Block:
    verdicts = Counter(card.verdict for card in cards).most_common()
    sources = Counter(provenance_word(card.card) or "not given" for card in cards).most_common()
    text = (
        f"It brings {counted(len(cards), 'card')}: {listed(f'{n} {verdict}' for verdict, n in verdicts)}. "
        f"Provenance of their figures: {listed(f'{n} {source}' for source, n in sources)}."
    )
    rows = [
        card_cells(words, card.card)
        | {"verdict": card.verdict, "provenance": card.card.provenance}
        | cells("distance", card.imbalance)
        for card in cards
    ]
    columns = [CARD, VERDICT, ranged("distance", "From par"), Column("provenance", "Provenance")]
    table = DataTable("Cards of the expansion", frame_of(rows), columns, f"In {words.lead}, gravest first.")
    return Section("The cards that it brings", [Paragraph(text), Section("Every one", [table], folded=True)])
