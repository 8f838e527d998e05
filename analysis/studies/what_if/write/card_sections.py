"""The table of the changed cards, and each one's own section."""

from collections.abc import Iterator, Sequence

from analysis.report.cells import shown
from analysis.report.document import Block, Bullets, Column, DataTable, Link, Paragraph, Section, Text
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.card_standings import PAR_FIGURES, RULING_FIGURES
from analysis.studies.shared.examples import TYPICAL, replay_id
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.long_tables import shortened
from analysis.studies.shared.move_phrases import CARD_FIGURES
from analysis.studies.shared.parts import PLAYERS, finding_cells, ranged
from analysis.studies.shared.phrases import section_id
from analysis.studies.what_if.results import Comparison
from analysis.studies.what_if.write.card_headlines import (
    Outcome,
    evidence_sentences,
    outcome_sentence,
    outcomes_of,
    ranked_cards,
)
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
        Column("role", "Role"),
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
                | {"role": new["role"] if new else None}
                | {"deals": min(row["deals"] for row in (old, new) if row)}
                | finding_cells("before", old or NOT_IN_PLAY)
                | finding_cells("after", new or NOT_IN_PLAY)
                | finding_cells("change", change or NOT_IN_PLAY)
            )


def _outcome(view: View, card: Card, outcome: Outcome, counts: Sequence[int]) -> Text:
    evidence = (f" {sentence}" for sentence in evidence_sentences(view, outcome, counts))
    return [*outcome_sentence(view, card, outcome, counts), *evidence]


def _grounds(view: View, card: Card) -> Iterator[Row]:
    for measure, (name, spec) in (PAR_FIGURES if card.hired_by else RULING_FIGURES).items():
        for players in view.counts:
            before, after = (_cell(side.get(measure), spec) for side in view.sides_of(card.id, players))
            if before or after:
                yield {"name": name, "players": players, "before": before, "after": after}


def _cell(row: Row | None, spec: str) -> str | None:
    if row is None or row["estimate"] is None:
        return None
    figure, low, high = (shown(row[key], spec) for key in ("estimate", "low", "high"))
    return figure + f" ({low} to {high})" * (low != high) + f", by {row['bot']}" * bool(row["bot"])


def _section(view: View, card: Card, comparison: Comparison, replays: Sequence[str]) -> Section:
    outcomes = outcomes_of(view, card)
    blocks: list[Block] = [Bullets([_outcome(view, card, *outcome) for outcome in outcomes])]
    for when, side in (("Before", comparison.before), ("After", comparison.after)):
        if face := next((one.value.card for one in side if one.value.card.id == card.id), None):
            price = "no price" if face.cost is None else f"price {face.cost}"
            blocks.append(Paragraph(f"{when}: {price}, value {face.value}. {face.text}"))
    if grounds := list(_grounds(view, card)):
        columns = [Column("name", "Figure"), PLAYERS, Column("before", "Before"), Column("after", "After")]
        blocks.append(DataTable("What the verdict rests on", frame_of(grounds), columns, sheet=False))
    if rows := [
        mixed_row(move, CARD_FIGURES[move.gauge.measure].capitalize()) for move in view.of_card(card.id)
    ]:
        blocks.append(DataTable("Before and after", frame_of(rows), mixed_columns("Figure"), sheet=False))
    if replay_id(card.id, TYPICAL) in replays:
        blocks.append(Paragraph(Link("Replay a typical game.", replay_id(card.id, TYPICAL))))
    after = outcomes[0][0].after
    tags = [after.verdict if after else "removed", *["stand-in"] * card.stand_in]
    return Section(card.name, blocks, section_id(card), folded=True, tags=tags)
