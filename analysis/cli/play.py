"""`portsim play`"""

import dataclasses
import logging
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.cli.options import (
    MAX_SEED,
    AdaptOption,
    OptionalPlayers,
    RuleOptions,
    VariantOption,
    load_rules,
    whole_option,
)
from sim.errors import InputError, unknown

if TYPE_CHECKING:
    from sim.bots.policy import Policy
    from sim.games.table import Table
    from sim.play.sitting import Sitting
    from sim.storage.saved_games import SaveFile

FOLDER = Path("runs")
RANDOM_SEEDS = 10**6


def play(
    game: Annotated[
        str, typer.Argument(metavar="GAME|FILE", help="le-havre or harbour, or a saved game to go on with.")
    ],
    players: OptionalPlayers = None,
    seat: Annotated[
        list[int] | None,
        whole_option(
            "--seat", 0, 4, "K", "A person's seat, from 0. Give it once for each person. Default: 0."
        ),
    ] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            "--policy",
            metavar="NAME|FILE",
            help="The bot: once for all other seats, or once for each in order. Default: expert.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        whole_option("--seed", 0, MAX_SEED, "S", "The deal, as in game 0 of a run. Default: a new one."),
    ] = None,
    variant: VariantOption = None,
    option: RuleOptions = None,
    adapt: AdaptOption = False,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="FILE", help="Where the game is saved. Default: a file in runs/."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Start again in the file of a saved game, which is lost.")
    ] = False,
) -> None:
    """Play a game yourself, in the terminal.

    It is saved as it goes, and the same command resumes it.
    """
    from analysis.cli.terminal.dialogue import Dialogue
    from sim.games import GAMES
    from sim.games.table import Table
    from sim.play.sitting import Sitting
    from sim.storage.saved_games import SaveFile

    if game not in GAMES:
        if not Path(game).suffix and not Path(game).exists():
            raise unknown("game", game, GAMES)
        if (players, seed) != (None, None) or any((seat, policy, variant, option, adapt, save, replace)):
            raise InputError(f"{game}: a saved game has its own settings, so give no others with it.")
        Dialogue(SaveFile.opened(Path(game))).run()
        return
    if players is None:
        raise InputError("--players: give the number of players, bots included.")
    table = Table(load_rules(game, variant, option), players)
    bots = _bots(table, seat or [0], policy or [], adapt)
    wanted = Sitting(table, secrets.randbelow(RANDOM_SEEDS) if seed is None else seed, bots)
    file = _file_at(save, wanted, seed, replace) if save else _usual_file(wanted, seed, replace)
    Dialogue(file).run()


def _bots(table: "Table", people: Sequence[int], names: Sequence[str], adapt: bool) -> list["Policy | None"]:
    from sim.inputs.policy_files import load_policy
    from sim.play.sitting import shipped_bot

    if max(people) >= table.players:
        raise InputError(f"--seat {max(people)}: the seats of this game are 0 to {table.players - 1}.")
    seats = [seat for seat in range(table.players) if seat not in people]
    if len(names) not in (0, 1, len(seats)):
        raise InputError(
            f"--policy is given {len(names)} times, and bots have {len(seats)} of the seats. "
            "Give it once for all, or once for each."
        )
    policies = [load_policy(name, table) for name in names] or [shipped_bot("expert", table)]
    policies = _as_asked(table, policies, adapt) if seats else []
    bots = dict(zip(seats, policies * len(seats), strict=False))
    return [bots.get(seat) for seat in range(table.players)]


def _as_asked(table: "Table", policies: list["Policy"], adapt: bool) -> list["Policy"]:
    """One that has adapted is named so, as a saved game with the usual bots is another game."""
    from sim.inputs.departures import warn_unadapted
    from sim.play.runner import ThreadRunner
    from sim.play.sitting import ADAPTED

    if not adapt:
        warn_unadapted(table, policies, "Add --adapt")
        return policies
    from analysis.learning.adapter import adapted_bots

    return [
        new if new is old else dataclasses.replace(new, name=ADAPTED + old.name)
        for old, new in zip(policies, adapted_bots(table, policies, ThreadRunner()), strict=True)
    ]


def _differences(saved: "Sitting", wanted: "Sitting", seed: int | None) -> list[str]:
    def names(sitting: "Sitting") -> list[str]:
        return [bot.name for bot in sitting.bots if bot]

    is_same = {
        "game": saved.table.game == wanted.table.game,
        "players": saved.table.players == wanted.table.players,
        "rules": saved.table.rulebook == wanted.table.rulebook,
        "seed": seed in (None, saved.seed),
        "seats": saved.people == wanted.people,
        "policies": names(saved) == names(wanted),
    }
    return [setting for setting, same in is_same.items() if not same]


def _file_at(path: Path, wanted: "Sitting", seed: int | None, replace: bool) -> "SaveFile":
    from sim.storage.saved_games import SaveFile

    if not path.exists():
        return SaveFile(path, wanted)
    file = SaveFile.opened(path)
    if replace:
        return file.replaced_by(wanted)
    if differing := _differences(file.sitting, wanted, seed):
        raise InputError(
            f"{path}: it holds another game, which differs in: {', '.join(differing)}. Go on with that by "
            f"`portsim play {path}`, choose another file, or add --replace to start again there."
        )
    return file


def _usual_file(wanted: "Sitting", seed: int | None, replace: bool) -> "SaveFile":
    """The latest of this game, if that is the one asked for and is not over. Otherwise a new one."""
    from sim.storage.saved_games import SaveFile

    stem = f"{wanted.table.game}-for-{wanted.table.players}-game-"
    endings = (path.stem.removeprefix(stem) for path in FOLDER.glob(f"{stem}*.json"))
    latest = max((int(ending) for ending in endings if ending.isdecimal()), default=0)
    if latest:
        try:
            file = SaveFile.opened(FOLDER / f"{stem}{latest}.json")
            if file.sitting.scene.seat is not None and not _differences(file.sitting, wanted, seed):
                return file.replaced_by(wanted) if replace else file
        except InputError as error:
            logging.getLogger("portsim").warning("%s", error)
    return SaveFile(FOLDER / f"{stem}{latest + 1}.json", wanted)
