"""Copies in which to try a move out. They leave behind what no move hangs on, which is most of the bytes."""

from typing import Any

from sim.games.le_havre.bot.mind import Mind
from sim.games.le_havre.rules.state import Game
from sim.native.kernel import inlined
from sim.native.records import Records, lines_of
from sim.native.vectors import copy_lines

_GAME_START, _GAME_END = lines_of(Game, "status", "loans_by_round")
_MIND_START, _MIND_END = lines_of(Mind, "surveyed")


@inlined
def copy_game(games: Records[Game], to: int, source: int) -> None:
    if games[source].events:
        games[to] = games[source]
    else:
        copy_lines(games, to, source, _GAME_START, _GAME_END)


@inlined
def copy_mind(minds: Any, to: int, source: int) -> None:
    copy_lines(minds, to, source, _MIND_START, _MIND_END)
