"""The summary's figure: the largest moves, on one scale."""

from collections.abc import Sequence

from analysis.report import figures
from analysis.report.document import Figure
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY
from analysis.studies.shared.move_phrases import shown_apart
from analysis.studies.shared.moves import TWINS, Move, largest_first, news
from analysis.studies.what_if.write.view import View

MOST_BARS = 5
CARD_WORDS = {"worth": "worth", "uses": "uses", "gained_share": "gained"}


def drawn_moves(view: View) -> list[Move]:
    """Each figure once, at the player count where it moves most. The main ones fill any room that is left."""
    main = [move for move in view.moves if move.gauge.topic == SEAT or move.gauge.measure in TWINS.values()]
    plain = [move for move in view.moves if move.gauge.topic != CARD or move.gauge.measure in CARD_WORDS]
    ranked = [*news(plain, view.bots.adapted_counts), *largest_first(main)]
    largest = {move.gauge: move for move in reversed(ranked)}
    return [move for move in dict.fromkeys(ranked) if largest[move.gauge] is move][:MOST_BARS]


def summary_figure(moves: Sequence[tuple[str, Move]], names_counts: bool) -> Figure | None:
    """Each move comes with the name of its variant, if there are several."""
    rows = [_row(variant, move, names_counts) for variant, move in moves[:MOST_BARS]]
    if not rows:
        return None
    axis = "change, where 1 is about the least that matters"
    return figures.bars(frame_of(rows), "What moves most", label="name", axis=axis, reference=0)


def _row(variant: str, move: Move, names_count: bool) -> Row:
    gauge = move.gauge
    name = {
        GAME: gauge.label.removesuffix(" per player"),
        CARD: f"{gauge.label} {CARD_WORDS.get(gauge.measure)}",
        **dict.fromkeys((SEAT, STRATEGY), f"{gauge.label} wins"),
    }[gauge.topic]
    figures = "\N{RIGHTWARDS ARROW}".join(shown_apart(gauge, move.before, move.after))
    name = f"{variant}: " * bool(variant) + name + f" ({move.players}p)" * names_count
    return {"name": f"{name} {figures}"} | {
        key: move.change[key] / move.step for key in ("estimate", "low", "high")
    }
