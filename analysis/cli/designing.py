"""What `what-if`, `sweep`, `balance` and `balance-check` share."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from analysis.cli.progress import progress_bar
from analysis.cli.study import print_findings
from sim.storage.folders import Replace

if TYPE_CHECKING:
    from analysis.lab.questions import Lab
    from analysis.lab.settings import Settings
    from analysis.report.writing import Report

FAILED = 1

BotOption = Annotated[
    str | None,
    typer.Option(
        "--policy",
        metavar="NAME|FILE",
        help="The bot in every seat. Default: expert.",
    ),
]
LimitsOption = Annotated[
    Path | None,
    typer.Option("--limits", metavar="FILE", help="The limits to check. Default: the game's shipped ones."),
]
BeforeOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE", help="The variant to compare with. Several apply in order. Default: the shipped game."
    ),
]
TuneOption = Annotated[
    bool | None,
    typer.Option(
        "--tune/--no-tune",
        show_default=False,
        help="Always or never let the bots adapt. Default: as in a study.",
    ),
]


@contextmanager
def designing_lab(
    name: str,
    settings: "Settings",
    threads: int | None,
    scheduler: str | None,
    folder: Path | None = None,
    manifest: Mapping[str, Any] | None = None,
    replace: Replace = False,
    tune: bool | None = None,
) -> Iterator["Lab"]:
    """Without a folder there is no report to tell of the games, so that is done on leaving."""
    from analysis.lab.questions import Lab, open_lab
    from analysis.studies.compare.tuning import let_adapt
    from sim.play.runner import open_runner

    with (
        open_runner(threads, scheduler) as runner,
        progress_bar(f"{settings.definition.title}, {name}", unit="planned games") as progress,
        open_lab(settings, name, folder, runner, progress, replace=replace, manifest=manifest)
        if folder
        else nullcontext(Lab(settings, runner, progress)) as lab,
    ):
        let_adapt(lab, folder, tune)
        yield lab
    if not folder:
        _tell_of_games(lab)


def _tell_of_games(lab: "Lab") -> None:
    """The command fails if too many did not end."""
    from analysis.studies.catalogue import tell_of_adapting
    from analysis.studies.no_verdict import REASON, causes

    tell_of_adapting(lab)
    if lab.unfinished:
        logging.getLogger("portsim").warning("%s", lab.unfinished_note())
    if too_many := lab.endings.too_many():
        why = causes(too_many, lab.settings.rulebook)
        print(f"Failed: {REASON}, so nothing can be judged.", *why, sep="\n")
        raise typer.Exit(FAILED)


def write_folder(
    name: str,
    settings: "Settings",
    manifest: Mapping[str, Any],
    study: Callable[["Lab"], "Report"],
    out: Path,
    threads: int | None,
    scheduler: str | None,
    replace: Replace,
    tune: bool | None,
) -> None:
    from analysis.studies.catalogue import finish

    with designing_lab(name, settings, threads, scheduler, out, manifest, replace, tune) as lab:
        report = finish(lab, study(lab), out, compares_rules=True)
    print_findings(report, out)
