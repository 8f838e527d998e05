"""`portsim replay`"""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.cli.options import MAX_GAMES, whole_option
from sim.errors import InputError, unknown

if TYPE_CHECKING:
    from sim.play.replays import Replay

log = logging.getLogger("portsim")

FORMATS = ("text", "json", "html")


def replay(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="DIR|FILE", help="A folder of `portsim run`, or a game that `portsim play` saved."
        ),
    ],
    game: Annotated[
        int | None, whole_option("--game", 0, MAX_GAMES - 1, "K", "The game's number in a run, from 0.")
    ] = None,
    style: Annotated[str, typer.Option("--format", metavar="text|json|html", help="What to print.")] = "text",
) -> None:
    """Show one game of a run, or a saved game, move by move."""
    if style not in FORMATS:
        raise unknown("format", style, FORMATS)
    from analysis.report.replay_text import as_json, as_text, review_of, title_of

    is_saved = source.is_file() or (game is None and not source.is_dir())
    played, stored, doubt = _of_saved_game(source, game) if is_saved else _of_run(source, game)
    if style == "html":
        from analysis.report import exhibits
        from analysis.report.page import replay_page

        about, key_step = (
            review_of(played) if is_saved else doubt,
            played.costly[0].step if played.costly else None,
        )
        page = exhibits.Replay(
            "game", title_of(played), played.steps, played.labels, about=about, key_step=key_step
        )
        typer.echo(replay_page(page).encode())  # the page declares UTF-8, whatever the terminal uses
    else:
        print(as_json(played, stored) if style == "json" else as_text(played))
    if doubt:
        log.warning("%s", doubt)


def _of_saved_game(path: Path, game: int | None) -> tuple["Replay", list[int] | None, str]:
    from sim.play.replays import replay_sitting
    from sim.storage.saved_games import SaveFile

    file = SaveFile.opened(path)
    if game:
        raise InputError(f"--game {game}: {path} holds one game, so give no number.")
    played = replay_sitting(file.sitting)
    return played, None if played.keeps_secrets else file.stored_scores, ""


def _of_run(folder: Path, game: int | None) -> tuple["Replay", list[int] | None, str]:
    from sim.play.replays import replay_game
    from sim.storage.run_folder import corrections_since, read_run, stored_scores

    run = read_run(folder)
    if game is None or game not in range(run.games):
        flag = "--game is missing" if game is None else f"--game {game}"
        raise InputError(f"{flag}: the run in {folder} has the games 0 to {run.games - 1}.")
    played, stored = replay_game(run.batch(range(game, game + 1))), stored_scores(folder, game)
    return played, stored, _doubt(played.scores, stored, corrections_since(folder, run))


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
