"""`portsim replay`"""

from pathlib import Path
from typing import Annotated

import typer

from sim.errors import unknown

FORMATS = ("text", "json", "html")


def replay(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `portsim run` wrote.")],
    game: Annotated[int, typer.Option(metavar="K", help="The game's number, from 0.")],
    style: Annotated[str, typer.Option("--format", metavar="text|json|html")] = "text",
) -> None:
    """Show one game of a run, move by move."""
    if style not in FORMATS:
        raise unknown("format", style, FORMATS)
    from analysis.replay_text import as_json, as_text
    from sim.replays import replay_stored

    played = replay_stored(folder, game)
    print(as_json(played) if style == "json" else as_text(played))
