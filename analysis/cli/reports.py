"""`portsim reports`"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from analysis.cli.options import (
    PlayerCountsOption,
    ReplaceOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    SetAsideOption,
    ThreadsOption,
    VariantOption,
)
from analysis.cli.study import DealsOption, DepthOption, print_findings, settings_of
from sim.errors import unknown
from sim.storage.folders import SET_ASIDE

if TYPE_CHECKING:
    from concurrent.futures import Future

    from analysis.report.writing import Report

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
    Planned("boats", "harbour"),
    Planned("strategies", "le-havre"),
    Planned("strategies", "harbour", HIGH_TIDE),
    Planned("pacing", "le-havre"),
    Planned("pacing", "harbour", HIGH_TIDE),
)


def reports(
    studies: Annotated[
        list[str] | None,
        typer.Argument(metavar="STUDY", help="The studies to run. Default: all."),
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option(
            "--game",
            metavar="GAME",
            help="Default: both games, or the one that --variant names, or else le-havre.",
        ),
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
    set_aside: SetAsideOption = False,
) -> None:
    """Write every report, and an index of them.

    The same command resumes the studies that were stopped.
    """
    from analysis.cli.side_by_side import AT_ONCE, Job, write_studies
    from analysis.report.index import write_index
    from sim.play.runner import open_runner
    from sim.storage.own_files import FileInUseError
    from sim.storage.study_folder import REPORTS_LOCK

    jobs, in_use = [], []
    for one in _plan(studies or (), game or default_games(variant or ())):
        options = [*(option or ()), *one.options]
        settings = settings_of(
            one.game, variant, options, players, study=one.study, deals=deals, depth=depth, seed=seed
        )
        jobs.append(Job(one.study, settings, out / f"{one.game}-{one.study}{one.suffix}"))

    def index() -> None:
        """It is there before the first report, as a report links only to an index that it finds."""
        with REPORTS_LOCK:
            write_index(out, may_be_empty=True)

    def tell(job: Job, report: "Future[Report]") -> None:
        try:
            print_findings(report.result(), job.folder)
        except FileInUseError as error:
            in_use.append(str(error))
        index()

    with open_runner(threads, scheduler) as runner:
        at_once = min(threads or AT_ONCE, AT_ONCE)
        write_studies(jobs, runner, at_once, SET_ASIDE if set_aside else replace, on_start=index, on_end=tell)
    print(f"Open {out / 'index.html'}")
    if in_use:
        raise FileInUseError("\n".join(in_use))


def default_games(variants: Sequence[Path]) -> list[str]:
    """A variant that names no game is taken to be for the first."""
    from sim.inputs.rulebooks import game_named_by

    games = list(dict.fromkeys(report.game for report in REPORTS))
    return [game_named_by(variants) or games[0]] if variants else games


def compile_games(games: Sequence[str]) -> None:
    from analysis.cli.side_by_side import compiling

    with compiling(games) as compilers:
        for compiler in compilers.values():
            compiler.wait()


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
