"""The kinds of bot. A new one is a file with its `choose` kernel, and a line in `BOT_KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from sim.contract import AT_FACE_VALUE, AT_RANDOM, BY_WEIGHTS, Choose, GameDefinition
from sim.native.kernel import inlined


@dataclass(frozen=True)
class BotKind:
    chooser: Callable[[GameDefinition], Choose]  # gives its kernel for a game
    valuing: int = BY_WEIGHTS  # wherever it asks the game's heuristic
    cost: int = 0  # what one such seat adds to a game's time, in ordinary games


def _heuristic(game: GameDefinition) -> Choose:
    return game.heuristic.choose


BOT_KINDS = {
    "random": BotKind(_heuristic, AT_RANDOM),
    "greedy": BotKind(_heuristic, AT_FACE_VALUE),
    "tuned": BotKind(_heuristic),
    "rollout": BotKind(lambda game: game.heuristic.choose_by_playouts, cost=500),
}


@cache
def choose_for(game: GameDefinition, kinds: tuple[BotKind, ...]) -> Callable[..., None]:
    """A kernel (kind, games, minds, moves, rules, policies) that hands a decision to the bot of that kind."""
    masks: dict[Choose, int] = {}
    for index, kind in enumerate(kinds):
        choose = kind.chooser(game)
        masks[choose] = masks.get(choose, 0) | 1 << index
    chain: Callable[..., None] = _choose_nothing
    for choose, mask in reversed(masks.items()):
        chain = _either(mask, choose, chain)
    return chain


@inlined
def _choose_nothing(kind: int, games: Any, minds: Any, moves: Any, rules: Any, policies: Any) -> None:
    pass


def _either(kinds: int, choose: Choose, otherwise: Callable[..., None]) -> Callable[..., None]:
    @inlined
    def either(kind: int, games: Any, minds: Any, moves: Any, rules: Any, policies: Any) -> None:
        if kinds >> kind & 1:
            choose(games, minds, moves, rules, policies)
        else:
            otherwise(kind, games, minds, moves, rules, policies)

    return either
