"""`portsim reports`"""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from analysis.cli.options import (
    PlayerCountsOption,
    ReplaceOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
    VariantOption,
    load_rules,
)
from analysis.cli.study import DealsOption, DepthOption, study
from sim.errors import unknown

HIGH_TIDE = ("high_tide=true",)


class Planned(NamedTuple):
    study: str
    game: str
    options: tuple[str, ...] = ()
    suffix: str = ""  # of its folder's name


REPORTS = (
    Planned("buildings", "le-havre"),
    Planned("buildings", "harbour"),
    Planned("buildings", "harbour", HIGH_TIDE, "-high-tide"),
    Planned("loans", "le-havre"),
    Planned("boats", "harbour", HIGH_TIDE),
    Planned("strategies", "le-havre"),
    Planned("strategies", "harbour", HIGH_TIDE),
)


def reports(
    studies: Annotated[
        list[str] | None,
        typer.Argument(metavar="STUDY", help="buildings, loans, boats or strategies. Default: all."),
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option("--game", metavar="GAME", help="Default: the game that --variant names, or else both."),
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder for the studies' folders and the index.")
    ] = Path("reports/latest"),
    players: PlayerCountsOption = None,
    deals: DealsOption = None,
    depth: DepthOption = "quick",
    seed: SeedOption = 0,
    variant: VariantOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: ReplaceOption = False,
) -> None:
    """Write every report, and an index of them.

    The same command resumes the study that was stopped.
    """
    from analysis.report.index import write_index
    from sim.storage.own_files import FileInUseError

    plan = _plan(studies or (), game or default_games(variant or ()))
    games = list(dict.fromkeys(report.game for report in plan))
    for name in games:
        load_rules(name, variant, option)  # a bad file is refused before the wait for the compiler
    if len(games) > 1:
        compile_games(games)
    in_use = []
    for report in plan:
        try:
            study(
                report.study,
                report.game,
                out / f"{report.game}-{report.study}{report.suffix}",
                players=players,
                deals=deals,
                depth=depth,
                seed=seed,
                variant=variant,
                option=[*(option or ()), *report.options],
                threads=threads,
                scheduler=scheduler,
                replace=replace,
            )
        except FileInUseError as error:
            in_use.append(str(error))
        index = write_index(out)
    print(f"Open {index}")
    if in_use:
        raise FileInUseError("\n".join(in_use))


def default_games(variants: Sequence[Path]) -> list[str]:
    """A variant that names no game is taken to be for the first."""
    from sim.inputs.rulebooks import game_named_by

    games = list(dict.fromkeys(report.game for report in REPORTS))
    return [game_named_by(variants) or games[0]] if variants else games


def compile_games(games: Sequence[str]) -> None:
    """Side by side, as the compiler uses one core. A failure shows when the game is played."""
    print("Compiling the games, unless that is done already. It takes about a minute.", file=sys.stderr)
    script = "import sim, sys; sim.simulate(sys.argv[1], 2, 1)"
    with ExitStack() as running:
        for game in games:
            # -P keeps a sim.py in the user's folder from being imported.
            command = [sys.executable, "-P", "-c", script, game]
            running.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))


def _plan(studies: Sequence[str], games: Sequence[str]) -> list[Planned]:
    """A study that is for none of the games stays in, to be refused in its own words."""
    for what, names, valid in (
        ("study", studies, {report.study for report in REPORTS}),
        ("game", games, {report.game for report in REPORTS}),
    ):
        for name in names:
            if name not in valid:
                raise unknown(what, name, valid)
    plan = [report for report in REPORTS if report.game in games and (report.study in studies or not studies)]
    planned = {report.study for report in plan}
    return [Planned(name, games[0]) for name in studies if name not in planned] + plan
