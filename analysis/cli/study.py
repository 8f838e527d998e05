"""`portsim study`, and the flags that every study takes."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from analysis.cli.options import (
    DEALS,
    GameArgument,
    OutFolderOption,
    PlayerCountsOption,
    ReplaceOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    SetAsideOption,
    ThreadsOption,
    VariantOption,
    flag_words,
    number_option,
    parse_counts,
    parse_list,
    parse_options,
    whole_option,
)
from analysis.cli.progress import progress_bar
from sim.storage.folders import SET_ASIDE

if TYPE_CHECKING:
    from analysis.lab.settings import Settings
    from analysis.report.writing import Report

StudyArgument = Annotated[
    str,
    typer.Argument(
        metavar="STUDY", help="buildings, loans (Le Havre), boats (Harbour), strategies or pacing."
    ),
]
DealsOption = Annotated[
    int | None,
    whole_option(
        "--deals",
        *DEALS,
        "N",
        "Deals of each main experiment at each player count; no other gets more. Default: by depth.",
    ),
]
TargetErrorOption = Annotated[
    float | None,
    number_option(
        "--target-error",
        "a number above 0",
        "E",
        "In place of --deals, play until the main intervals are within ± E of final score, "
        "or for a share, E games in 100.",
    ),
]
OnlyOption = Annotated[
    str | None,
    typer.Option("--only", metavar="ID,ID", help="Study only these cards, loan policies or strategies."),
]
DepthOption = Annotated[
    Literal["quick", "full"],
    typer.Option(
        "--depth",
        metavar="quick|full",
        help="How much to play. At full depth, master checks a study's headlines.",
    ),
]
PolicyOption = Annotated[
    list[str] | None,
    typer.Option(
        "--policy",
        metavar="NAME|FILE",
        help="The bot in every seat. Default: expert. In strategies, each one given is a further entrant.",
    ),
]


def study(
    name: StudyArgument,
    game: GameArgument,
    out: OutFolderOption,
    players: PlayerCountsOption = None,
    deals: DealsOption = None,
    target_error: TargetErrorOption = None,
    only: OnlyOption = None,
    depth: DepthOption = "quick",
    seed: SeedOption = 0,
    policy: PolicyOption = None,
    variant: VariantOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: ReplaceOption = False,
    set_aside: SetAsideOption = False,
) -> None:
    """Run an experiment and write its report.

    The same command resumes a study that was stopped.
    """
    settings = settings_of(
        game,
        variant,
        option,
        players,
        study=name,
        policies=policy or (),
        seed=seed,
        deals=deals,
        target_error=target_error,
        only=tuple(parse_list(only)),
        depth=depth,
    )
    from analysis.studies.catalogue import write_study
    from sim.play.runner import open_runner

    title = f"{settings.definition.title}, {name}"
    with open_runner(threads, scheduler) as runner, progress_bar(title, unit="planned games") as progress:
        report = write_study(
            name, settings, out, runner, progress, replace=SET_ASIDE if set_aside else replace
        )
    print_findings(report, out)


def settings_of(
    game: str,
    variants: list[Path] | None,
    options: list[str] | None,
    players: str | None,
    *,
    study: str = "",
    policies: Iterable[str | None] = (),
    own_flags: Sequence[str] = (),
    **fields: Any,
) -> "Settings":
    """From a command's flags. The `fields` of `Settings` that need no parsing are passed on."""
    from analysis.lab.settings import OWN_OPTIONS, Settings
    from sim.inputs.rulebooks import load_rulebook

    return Settings(
        load_rulebook(game, variants, parse_options(options) | OWN_OPTIONS.get((study, game), {})),
        players=parse_counts(players),
        policies=tuple(policy for policy in policies if policy is not None),
        source_flags=(*own_flags, *flag_words(variant=variants, option=options)),
        **fields,
    )


def print_findings(report: "Report", folder: Path) -> None:
    from analysis.report.terminal import print_opening

    print_opening(report)
    print(f"Summary: {folder / 'summary.html'}")
    print(f"Report: {folder / 'report.html'}")
