"""What High Tide does to the game, over the plausible decks."""

from collections.abc import Sequence

from analysis.report.cells import shown
from analysis.report.document import Block, Column, DataTable, Paragraph, Section, Strong, Text
from analysis.studies.boats.names import HIGH_TIDE, over_decks
from analysis.studies.boats.write.rows import Rows, counts_of, deck_cells, deck_columns, reach
from analysis.studies.shared.audit.results import BOUGHT, OFF, TOLERANCE
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import PLAYERS
from sim.wording import listed

FIGURES = {"rounds": "Rounds", "mean_score": "Average score", "winning_score": "Winner's score"}


def tide_headline(rows: Rows) -> list[Text]:
    scores = _moved(rows, "mean_score", "scores", ("lower", "higher"), "points")
    length = _moved(rows, "rounds", "games", ("shorter", "longer"), "rounds")
    if not (scores or length):
        return []
    return [[Strong(f"With {HIGH_TIDE.title},"), f" {'; '.join([*scores, *length])}."]]


def _moved(rows: Rows, key: str, noun: str, words: tuple[str, str], unit: str) -> list[str]:
    """A clause for each way in which some player counts move."""
    either, same = " or ".join(words), "not clearly changed"
    groups: dict[str, list[Row]] = {}
    for row in rows.by_count(HIGH_TIDE.option, over_decks(f"{key}_change")):
        low, high = reach(row)
        unclear = either if row["decks_differ"] else same
        groups.setdefault(words[1] if low > 0 else words[0] if high < 0 else unclear, []).append(row)
    clauses = []
    for word, alike in groups.items():
        ends = [end for row in alike for end in reach(row)]
        scope, least, most = with_players(counts_of(alike)), min(map(abs, ends)), max(map(abs, ends))
        if word == either:
            change = f"{either} {scope}, depending on the cards ({_range(ends)} {unit})"
        else:
            change = f"{same} {scope}" if word == same else f"{least:.1f} to {most:.1f} {unit} {word} {scope}"
        clauses.append(change)
    return [f"{noun} are {listed(clauses)}"] if clauses else []


def _range(ends: Sequence[float]) -> str:
    return f"{shown(min(ends), '+.1f')} to {shown(max(ends), '+.1f')}"


def tide_section(rows: Rows, ending: Sequence[Block]) -> Section:
    table = [
        {"figure": label, "before": before["estimate"]} | deck_cells(row, "+.1f")
        for key, label in FIGURES.items()
        for row in rows.by_count(HIGH_TIDE.option, over_decks(f"{key}_change"))
        if (before := rows.get(OFF, row["players"], over_decks(key)))
    ]
    columns = [Column("figure", "Figure"), PLAYERS, Column("before", "Base game", ".1f")]
    columns += deck_columns(f"Change with {HIGH_TIDE.title}", "+.1f")
    caption = "Stand-in boats pay $1 less in a third of the decks and $1 more in another third."
    blocks = [DataTable("High Tide over the decks", frame_of(table), columns, caption)] if table else []
    return Section(
        f"What does {HIGH_TIDE.title} do to the game?", [*blocks, *_buildings(rows), *ending], id="tide"
    )


def _buildings(rows: Rows) -> list[Block]:
    changes = rows.every(over_decks(f"{BOUGHT}_share_change"))
    by_card: dict[str, list[Row]] = {}
    for row in changes:
        by_card.setdefault(row["subject"], []).append(row)
    if not changes:
        return []

    def named(sign: int) -> str:
        return listed(
            _label(card[0])
            for card in by_card.values()
            if len(card) == len(rows.counts)
            and all(min(sign * row["low"], sign * row["high"]) > TOLERANCE for row in card)
        )

    text = (
        f"On the average deck, {with_players(rows.counts)}, these base buildings are clearly bought more "
        f"often with {HIGH_TIDE.title}: {named(1) or 'none'}. "
        f"These are bought less often: {named(-1) or 'none'}."
    )
    frame = frame_of({"name": _label(row)} | deck_cells(row, "+.0%") for row in changes)
    columns = [Column("name", "Building"), PLAYERS, *deck_columns("Change in how often it is bought", "+.0%")]
    table = DataTable("Base buildings over the decks", frame, columns, "In the games in which it comes up.")
    return [Paragraph(text), Section("Every base building, over the decks", [table], folded=True)]


def _label(row: Row) -> str:
    return str(row["name"]) + " (stand-in)" * row["stand_in"]
