"""The tables of a comparison."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY
from analysis.studies.shared.long_tables import shortened
from analysis.studies.shared.move_phrases import CARD_FIGURES
from analysis.studies.shared.moves import Move, largest_first
from analysis.studies.shared.parts import PLAYERS, finding_cells, ranged
from analysis.studies.what_if.write.limits import limit_blocks
from analysis.studies.what_if.write.mixed_rows import MOVED, mixed_columns, mixed_row
from analysis.studies.what_if.write.view import View

MOST_ROWS, MOST_OTHER_CARDS = 20, 12


def sections(view: View, cards: Iterable[Block], title_end: str, id_start: str = "") -> list[Section]:
    """`title_end` and `id_start` set one choice of bots apart from another."""
    parts = [
        ("Against the limits", "allowed", limit_blocks(view, f"Limits{title_end}")),
        ("The changed cards", "cards", cards),
        ("Game length and scores", "game", _game(view, f"The game{title_end}")),
        ("Seat advantage", "seats", _seats(view, f"Seats{title_end}")),
        ("Ranking of strategies", "strategies", _strategies(view, f"Strategies{title_end}")),
        ("What else moved", "others", _others(view, f"Other cards{title_end}")),
    ]
    filled = [(title, name, list(blocks)) for title, name, blocks in parts]
    return [Section(title, blocks, id_start + name) for title, name, blocks in filled if blocks]


def _table(title: str, rows: Sequence[Row], columns: Sequence[Column], caption: str) -> list[Block]:
    return (
        shortened(DataTable(title, frame_of(rows), columns, caption), MOST_ROWS, by="weight") if rows else []
    )


def _game(view: View, title: str) -> list[Block]:
    rows = [
        _row(move) | {"name": move.gauge.label + f", in {move.gauge.unit}" * bool(move.gauge.unit)}
        for move in view.of_topic(GAME)
    ]
    return _table(title, rows, _columns("Figure", ".2f"), "The same bot plays every seat.")


def _seats(view: View, title: str) -> list[Block]:
    caption = "Each seat's share of the wins, with the same bot in all of them."
    return _table(title, [*map(_row, view.of_topic(SEAT))], _columns("Seat", ".1%"), caption)


def _strategies(view: View, title: str) -> list[Block]:
    moves, rows = sorted(view.of_topic(STRATEGY), key=lambda move: (move.players, -move.after)), []
    for move in moves:
        rivals = [other for other in moves if other.players == move.players]
        was = 1 + sum(other.before > move.before for other in rivals)
        rows.append(_row(move) | {"was": was, "now": 1 + sum(other.after > move.after for other in rivals)})
    name, players, *rest = _columns("Strategy", ".1%")
    places = [Column("was", "Old place", "d"), Column("now", "New place", "d")]
    caption = (
        "The share of games won by one player who follows the strategy, against bots that follow none. Two "
        "places may swap by chance: look at the last column."
    )
    if view.bots.adapted_counts:
        caption += " The strategies have not adapted as their rivals have, so they could do better."
    return _table(title, rows, [name, players, *places, *rest], caption)


def _others(view: View, title: str) -> Iterator[Block]:
    tested = view.of_topic(CARD)
    worths = [move for move in tested if move.gauge.measure == "worth"]
    if not worths:
        return
    margin = median((move.change["high"] - move.change["low"]) / 2 for move in worths)
    movers = largest_first(move for move in tested if move.is_clear)
    unseen = f" A move in worth of under about {margin:.1f} {worths[0].gauge.unit} is unlikely to show."
    yield Paragraph(
        f"Of {len(tested)} figures of the cards that the variant leaves alone, {len(movers)} clearly moved. "
        "The figures are each card's worth, its uses, and how often a player gains it."
        + unseen
        * (margin >= 0.05)
    )
    if movers:
        rows = [mixed_row(move, f"{move.gauge.label}: {CARD_FIGURES[move.gauge.measure]}") for move in movers]
        luck = " Bots that have adapted may take to a card, or drop it, by the luck of their tuning."
        caption = "The largest move first." + luck * bool(view.bots.adapted_counts)
        table = DataTable(title, frame_of(rows), mixed_columns("Card and figure"), caption)
        yield from shortened(table, MOST_OTHER_CARDS)


def _row(move: Move) -> Row:
    figures = {"before": move.before, "after": move.after} | finding_cells("change", move.change)
    names = {"name": move.gauge.label, "players": move.players, "verdict": move.verdict}
    return names | figures | {"weight": move.size * move.is_clear}


def _columns(name: str, spec: str) -> list[Column]:
    levels = [Column("before", "Before", spec), Column("after", "After", spec)]
    return [Column("name", name), PLAYERS, *levels, ranged("change", "Change", f"+{spec}"), MOVED]
