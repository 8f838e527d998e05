"""`portsim replay`"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from analysis.cli.options import MAX_GAMES, whole_option
from sim.errors import InputError, unknown

log = logging.getLogger("portsim")

FORMATS = ("text", "json", "html")


def replay(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `portsim run` wrote.")],
    game: Annotated[int, whole_option("--game", 0, MAX_GAMES - 1, "K", "The game's number, from 0.")],
    style: Annotated[str, typer.Option("--format", metavar="text|json|html")] = "text",
) -> None:
    """Show one game of a run, move by move."""
    if style not in FORMATS:
        raise unknown("format", style, FORMATS)
    from analysis.report.replay_text import as_json, as_text, title_of
    from sim.play.replays import replay_game
    from sim.storage.run_folder import corrections_since, read_run, stored_scores

    run = read_run(folder)
    if game not in range(run.games):
        raise InputError(f"--game {game}: the run in {folder} has the games 0 to {run.games - 1}.")
    played, stored = replay_game(run.batch(range(game, game + 1))), stored_scores(folder, game)
    doubt = _doubt(played.scores, stored, corrections_since(folder, run.table))
    if style == "html":
        from analysis.report.document import Replay
        from analysis.report.page import replay_page

        page = replay_page(Replay("game", title_of(played), played.steps, played.labels, about=doubt))
        typer.echo(page.encode())  # the page declares UTF-8, whatever the terminal uses
    else:
        print(as_json(played, stored) if style == "json" else as_text(played))
    if doubt:
        log.warning("%s", doubt)


def _doubt(scores: list[int], stored: list[int] | None, corrections: list[str]) -> str:
    if stored is None:
        return "The run holds no whole row of this game, so its scores could not be checked."
    if stored != scores:
        cause = "Either portsim or run.json has changed since the run."
        if corrections:
            cause = f"The run was played before portsim was corrected, so that {'; and '.join(corrections)}."
        return (
            f"This is not the game that was stored: its scores are {scores} and the run has {stored}. {cause}"
        )
    return ""
