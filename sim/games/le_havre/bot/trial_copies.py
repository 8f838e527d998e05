"""Copies in which to try a move out. They leave behind what no move hangs on, which is most of the bytes."""

from typing import Any

from sim.games.le_havre.bot.mind import Mind
from sim.games.le_havre.rules.state import Game
from sim.native.kernel import inlined
from sim.native.records import Records, lines_of
from sim.native.vectors import copy_lines

_GAME_START, _GAME_END = lines_of(Game, "status", "loans_by_round")
_, _CARDS_START = lines_of(Game, "status", "place")
_MIND_START, _MIND_END = lines_of(Mind, "surveyed")


@inlined
def copy_game(games: Records[Game], to: int, source: int) -> None:
    if games[source].events:
        games[to] = games[source]
    else:
        copy_lines(games, to, source, _GAME_START, _GAME_END)


@inlined
def restore_game(games: Records[Game], to: int, source: int) -> None:
    """Undoes a trial that began with `copy_game` from the same position. Most move no card."""
    if games[to].changes != games[source].changes or games[source].events:
        copy_game(games, to, source)
    else:
        copy_lines(games, to, source, _GAME_START, _CARDS_START)


@inlined
def copy_mind(minds: Any, to: int, source: int) -> None:
    copy_lines(minds, to, source, _MIND_START, _MIND_END)
