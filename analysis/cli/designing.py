"""What `what-if`, `sweep`, `balance` and `balance-check` share."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from analysis.cli.options import load_rules, parse_tables
from analysis.cli.progress import progress_bar
from analysis.cli.study import print_findings, source_flags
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


def tune_flags(tune: bool | None) -> list[str]:
    return [] if tune is None else ["--tune" if tune else "--no-tune"]


def loop_settings(
    game: str,
    variants: Sequence[Path] | None,
    options: Sequence[str] | None,
    players: str | None,
    deals: int | None,
    depth: Literal["quick", "full"],
    seed: int,
    policy: str | None,
    own_flags: Sequence[str] = (),
) -> "Settings":
    rulebook = load_rules(game, variants, options)
    from analysis.lab.settings import Settings

    return Settings(
        rulebook,
        players=tuple(table.players for table in parse_tables(rulebook, players)),
        seed=seed,
        deals=deals,
        depth=depth,
        policies=(policy,) if policy else (),
        source_flags=(*own_flags, *source_flags(variants, options)),
    )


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
    from analysis.lab.questions import open_lab
    from analysis.studies.catalogue import finish
    from analysis.studies.compare.tuning import let_adapt
    from sim.play.runner import open_runner

    with (
        open_runner(threads, scheduler) as runner,
        progress_bar(f"{settings.definition.title}, {name}", unit="planned games") as progress,
        open_lab(settings, name, out, runner, progress, replace=replace, manifest=manifest) as lab,
    ):
        let_adapt(lab, out, tune)
        report = finish(lab, study(lab), out, compares_rules=True)
    print_findings(report, out)


@contextmanager
def lab_without_folder(
    name: str, settings: "Settings", threads: int | None, scheduler: str | None
) -> Iterator["Lab"]:
    """The command fails on leaving it, if too many games did not end."""
    from analysis.lab.questions import Lab
    from analysis.learning.adapter import adapter_of
    from analysis.studies.no_verdict import REASON, causes
    from sim.play.runner import open_runner

    with (
        open_runner(threads, scheduler) as runner,
        progress_bar(f"{settings.definition.title}, {name}", unit="planned games") as progress,
    ):
        lab = Lab(settings, runner, progress)
        adapter = adapter_of(lab)
        yield lab
    for notice in adapter.notices:
        logging.getLogger("portsim").info("%s", notice)
    if lab.unfinished:
        logging.getLogger("portsim").warning("%s", lab.unfinished_note())
    if too_many := lab.endings.too_many():
        print(f"Failed: {REASON}, so nothing can be judged.", *causes(too_many, settings.rulebook), sep="\n")
        raise typer.Exit(FAILED)
