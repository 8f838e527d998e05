"""The kinds of bot. A new one is a file with its `choose` kernel, and a line in `BOT_KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from sim.bots import expert
from sim.bots.expert import without_aids
from sim.bots.notebook import Aids
from sim.contract import AT_FACE_VALUE, AT_RANDOM, BY_WEIGHTS, Choose, GameDefinition, PolicyWeights
from sim.native.kernel import inlined


@dataclass(frozen=True)
class BotKind:
    chooser: Callable[[GameDefinition], Callable[..., None]]  # gives its `Choose` for a game
    valuing: int = BY_WEIGHTS  # wherever it asks the game's heuristic
    cost: int = 0  # what one such seat adds to a game's time, in ordinary games
    has_network: bool = False  # its kernel then takes `Aids` too
    follows_rules: bool = False  # those of a policy file


def _heuristic(game: GameDefinition) -> Choose:
    return game.heuristic.choose


BOT_KINDS = {
    "random": BotKind(_heuristic, AT_RANDOM),
    "greedy": BotKind(_heuristic, AT_FACE_VALUE),
    "tuned": BotKind(_heuristic, follows_rules=True),
    "rollout": BotKind(lambda game: game.heuristic.choose_by_playouts, cost=500),
    "expert": BotKind(expert.chooser, cost=1, has_network=True, follows_rules=True),
}


def kind_name(policy: PolicyWeights) -> str:
    return list(BOT_KINDS)[policy.kind]


@cache
def choose_for(game: GameDefinition, kinds: tuple[BotKind, ...]) -> Callable[..., None]:
    """A kernel that takes a kind's index first, and hands the decision to the bot of that kind."""
    masks: dict[Callable[..., None], int] = {}
    for index, kind in enumerate(kinds):
        choose = kind.chooser(game) if kind.has_network else without_aids(kind.chooser(game))
        masks[choose] = masks.get(choose, 0) | 1 << index
    chain: Callable[..., None] = _choose_nothing
    for choose, mask in reversed(masks.items()):
        chain = _either(mask, choose, chain)
    return chain


@inlined
def _choose_nothing(
    kind: int, games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids
) -> None:
    pass


def _either(kinds: int, choose: Callable[..., None], otherwise: Callable[..., None]) -> Callable[..., None]:
    @inlined
    def either(kind: int, games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids) -> None:
        if kinds >> kind & 1:
            choose(games, minds, moves, rules, policies, aids)
        else:
            otherwise(kind, games, minds, moves, rules, policies, aids)

    return either
