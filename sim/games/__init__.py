"""The games that portsim knows."""

from importlib import import_module
from pathlib import Path

from sim.contract import GameDefinition
from sim.errors import unknown

# A game's id, and the module whose `DEFINITION` describes it.
GAMES = {"le-havre": "sim.games.le_havre.definition", "harbour": "sim.games.harbour.definition"}


def definition_of(game: str) -> GameDefinition:
    if game not in GAMES:
        raise unknown("game", game, GAMES)
    return import_module(GAMES[game]).DEFINITION


def configs_folder() -> Path:
    """The wheel carries `configs/` inside this package; a clone has it beside the package."""
    packaged = Path(__file__).parent.with_name("configs")
    return packaged if packaged.is_dir() else Path(__file__).parents[1].with_name("configs")


def game_folder(game: str) -> Path:
    return configs_folder() / game.replace("-", "_")
