"""Copies in which to try a move out. They leave behind what no move hangs on, which is half of the bytes."""

from typing import Any

from sim.games.harbour.bot.mind import Mind
from sim.games.harbour.rules.state import Game
from sim.native.kernel import inlined
from sim.native.records import Records, lines_of
from sim.native.vectors import copy_lines

_GAME_START, _GAME_END = lines_of(Game, "status", "appeared_round")
_MIND_START, _MIND_END = lines_of(Mind, "seat", "ranked_visits")


@inlined
def copy_game(games: Records[Game], to: int, source: int) -> None:
    copy_lines(games, to, source, _GAME_START, _GAME_END)


@inlined
def copy_mind(minds: Any, to: int, source: int) -> None:
    copy_lines(minds, to, source, _MIND_START, _MIND_END)
