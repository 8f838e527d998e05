"""The table of the changed cards, and each one's own section."""

from collections.abc import Iterator, Sequence

from analysis.report.document import Block, Bullets, Column, DataTable, Link, Paragraph, Section
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.examples import TYPICAL, replay_id
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.long_tables import shortened
from analysis.studies.shared.move_phrases import CARD_FIGURES
from analysis.studies.shared.parts import PLAYERS, finding_cells, ranged
from analysis.studies.shared.phrases import section_id
from analysis.studies.what_if.results import Comparison
from analysis.studies.what_if.write.card_headlines import outcome_sentence, outcomes_of, ranked_cards
from analysis.studies.what_if.write.mixed_rows import mixed_columns, mixed_row
from analysis.studies.what_if.write.view import View
from sim.contract import Card

MOST_ROWS = 16
NOT_IN_PLAY: Row = {"estimate": None, "low": None, "high": None, "verdict": "not in play"}


def card_blocks(
    view: View, comparison: Comparison, title_end: str, replays: Sequence[str]
) -> Iterator[Block]:
    yield from card_table(view, title_end)
    yield from (_section(view, card, comparison, replays) for card in ranked_cards(view))


def card_table(view: View, title_end: str) -> list[Block]:
    rows = [row for card in ranked_cards(view) for row in _rows(view, card)]
    columns = [
        Column("card", "Card", link="section"),
        PLAYERS,
        Column("was", "Before"),
        Column("verdict", "After"),
        ranged("before", "Worth before", ".1f", "What a player's score gains by being given it."),
        ranged("after", "Worth after", ".1f"),
        ranged("change", "Change"),
        Column("deals", "Deals", ",d", about="Those in which the card came up."),
    ]
    return (
        shortened(DataTable(f"Changed cards{title_end}", frame_of(rows), columns), MOST_ROWS) if rows else []
    )


def _rows(view: View, card: Card) -> Iterator[Row]:
    for players in view.counts:
        old, new, change = (view.row(card.id, players, f"worth{end}") for end in ("_before", "", "_change"))
        if old or new:
            yield (
                {"card": label_of(card), "section": section_id(card), "players": players}
                | {"was": (old or NOT_IN_PLAY)["verdict"], "verdict": (new or NOT_IN_PLAY)["verdict"]}
                | {"deals": min(row["deals"] for row in (old, new) if row)}
                | finding_cells("before", old or NOT_IN_PLAY)
                | finding_cells("after", new or NOT_IN_PLAY)
                | finding_cells("change", change or NOT_IN_PLAY)
            )


def _section(view: View, card: Card, comparison: Comparison, replays: Sequence[str]) -> Section:
    outcomes = outcomes_of(view, card)
    blocks: list[Block] = [Bullets([outcome_sentence(view, card, *outcome) for outcome in outcomes])]
    for when, cards in (("Before", comparison.before), ("After", comparison.after)):
        if card.id in cards:
            face = cards[card.id].card
            price = "no price" if face.cost is None else f"price {face.cost}"
            blocks.append(Paragraph(f"{when}: {price}, value {face.value}. {face.text}"))
    if rows := [
        mixed_row(move, CARD_FIGURES[move.gauge.measure].capitalize()) for move in view.of_card(card.id)
    ]:
        blocks.append(DataTable("Before and after", frame_of(rows), mixed_columns("Figure"), sheet=False))
    if replay_id(card.id, TYPICAL) in replays:
        blocks.append(Paragraph(Link("Replay a typical game.", replay_id(card.id, TYPICAL))))
    after = outcomes[0][0].after
    tags = [after.verdict if after else "removed", *["stand-in"] * card.stand_in]
    return Section(card.name, blocks, section_id(card), folded=True, tags=tags)
