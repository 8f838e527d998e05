"""Moves as text, for a table whose rows have different units."""

from analysis.report.cells import shown
from analysis.report.document import Column
from analysis.studies.shared.findings import Row
from analysis.studies.shared.moves import Move
from analysis.studies.shared.parts import PLAYERS

MOVED = Column("verdict", "Moved")


def mixed_row(move: Move, name: str) -> Row:
    spec = move.gauge.format
    change, low, high = (shown(move.change[key], f"+{spec}") for key in ("estimate", "low", "high"))
    return {
        "name": name,
        "players": move.players,
        "before": shown(move.before, spec),
        "after": shown(move.after, spec),
        "change": change + f" ({low} to {high})" * (low != high),
        "verdict": move.verdict,
    }


def mixed_columns(name: str) -> list[Column]:
    figures = [Column(key, key.capitalize()) for key in ("before", "after", "change")]
    return [Column("name", name), PLAYERS, *figures, MOVED]
