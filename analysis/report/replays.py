"""A replay's positions, packed for the page's viewer. Most of a position is the same as the one before."""

from collections.abc import Hashable, Iterable
from typing import Any

from analysis.report.document import Replay


class _Pool:
    """Stores each distinct value once."""

    def __init__(self) -> None:
        self.indexes: dict[Hashable, int] = {}

    def add(self, value: Hashable) -> int:
        return self.indexes.setdefault(value, len(self.indexes))


def seat_names(replay: Replay) -> list[str]:
    players = len(replay.steps[0].scores) if replay.steps else len(replay.seats)
    return [f"Seat {seat}" for seat in range(players)]


def packed(replay: Replay) -> dict[str, Any]:
    words, lists = _Pool(), _Pool()

    def labels(texts: Iterable[str]) -> int:
        return lists.add(tuple(words.add(text) for text in texts))

    def counts(goods: dict[str, int]) -> int:
        return lists.add(tuple((words.add(name), int(count)) for name, count in goods.items() if count))

    steps = [
        [
            int(step.seat),
            int(step.round),
            [int(score) for score in step.scores],
            [counts(goods) for goods in step.goods],
            [labels(cards) for cards in step.holdings],
            [[words.add(title), labels(area)] for title, area in step.board.items()],
            [[words.add(text), f"{score:.1f}"] for text, score in step.alternatives],
        ]
        for step in replay.steps
    ]
    return {
        "seats": seat_names(replay),
        "policies": list(replay.seats),
        "studied": None if replay.studied_seat is None else int(replay.studied_seat),
        "start": int(replay.key_step or 0),
        "words": list(words.indexes),
        "lists": list(lists.indexes),
        "steps": steps,
    }
