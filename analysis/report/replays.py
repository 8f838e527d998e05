"""A replay's positions, packed for the page's viewer. Most of a position is the same as the one before."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any

from analysis.report.exhibits import Replay
from sim.contract import Glossary, Step
from sim.wording import capitalised, player_names

COSTLY = "??"  # as in chess
MARK = "\N{DAGGER}"
STAND_IN_NOTE = f"{MARK} marks a stand-in: a card that is partly made up, in place of the printed one."


class _Pool:
    """Stores each distinct value once."""

    def __init__(self) -> None:
        self.indexes: dict[Hashable, int] = {}

    def add(self, value: Hashable) -> int:
        return self.indexes.setdefault(value, len(self.indexes))


def seat_names(replay: Replay) -> list[str]:
    return player_labels(len(replay.steps[0].scores) if replay.steps else len(replay.seats))


def player_labels(players: int) -> list[str]:
    """Such as "First player"."""
    return [capitalised(name.removeprefix("the ")) for name in player_names(players)]


def glossary_of(steps: Sequence[Step]) -> Glossary:
    return steps[0].glossary if steps else Glossary()


def stand_in_note(steps: Sequence[Step]) -> str:
    return STAND_IN_NOTE if any(glossary_of(steps).is_stand_in.values()) else ""


def stand_in_marker(steps: Sequence[Step]) -> Callable[[str], str]:
    return marker_of(glossary_of(steps))


def marker_of(glossary: Glossary) -> Callable[[str], str]:
    is_stand_in = glossary.is_stand_in
    if not any(is_stand_in.values()):
        return str
    # The longest first, as a printed card's name may hold a stand-in's.
    names = "|".join(map(re.escape, sorted(filter(None, is_stand_in), key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
    return cache(
        lambda text: pattern.sub(lambda found: found[0] + (MARK if is_stand_in[found[0]] else ""), text)
    )


def packed(replay: Replay) -> dict[str, Any]:
    words, lists, marked = _Pool(), _Pool(), stand_in_marker(replay.steps)

    @cache
    def labels(*texts: str) -> int:
        return lists.add(tuple(words.add(marked(text)) for text in texts))

    @cache
    def counts(*goods: tuple[str, int]) -> int:
        return lists.add(tuple((words.add(name), int(count)) for name, count in goods if count))

    steps = [
        [
            int(step.seat),
            int(step.round),
            [int(score) for score in step.scores],
            [counts(*goods.items()) for goods in step.goods],
            [labels(*cards) for cards in step.holdings],
            [[words.add(title), labels(*area)] for title, area in step.board.items()],
            [[words.add(marked(text)), f"{score:z.1f}"] for text, score in step.alternatives],
            words.add(step.ratings),
            step.chosen,
        ]
        for step in replay.steps
    ]
    visited = {label: card for step in replay.steps for label, card in step.visited.items()}
    return {
        "visited": [
            [marked(label), marked(card.label), [name.removeprefix("the ") for name in card.players]]
            for label, card in visited.items()
        ],
        "seats": seat_names(replay),
        "policies": list(replay.seats),
        "studied": None if replay.studied_seat is None else int(replay.studied_seat),
        "start": int(replay.key_step or 0),
        "goods": dict(glossary_of(replay.steps).goods),
        "words": list(words.indexes),
        "lists": list(lists.indexes),
        "steps": steps,
    }
