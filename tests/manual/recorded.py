"""The columns of the tables of moves and rounds, and the kinds of move."""

from sim.contract import MOVE_MEANINGS
from sim.games import GAMES, definition_of
from sim.play.recorder import MOVE_COLUMNS, ROUND_COLUMNS
from tests.manual.tables import table

PARTS = {
    "moves": (("Column", "Holds"), MOVE_COLUMNS),
    "kinds": (("Kind", "The seat"), MOVE_MEANINGS),
    "rounds": (
        ("Column", "Holds"),
        {name: text for name, text in ROUND_COLUMNS.items() if name not in MOVE_COLUMNS},
    ),
}


def markdown(part):
    if part == "holdings":
        games = map(definition_of, GAMES)
        rows = [(game.title, ", ".join(f"`{name}`" for name in game.holdings)) for game in games]
        return table(("Game", "Holdings"), rows)
    header, meanings = PARTS[part]
    return table(header, [(f"`{name}`", meaning) for name, meaning in meanings.items()])
