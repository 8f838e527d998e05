"""`portsim what-if`"""

from pathlib import Path
from typing import Annotated

import typer

from analysis.cli.designing import BotOption, loop_settings, write_folder
from analysis.cli.options import (
    GameArgument,
    OutFolderOption,
    PlayerCountsOption,
    ReplaceOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
    load_rules,
    repeated,
)
from analysis.cli.study import DealsOption, DepthOption


def what_if(
    game: GameArgument,
    variant: Annotated[
        list[Path],
        typer.Option(metavar="FILE", help="The changed cards and rule numbers. Several apply in order."),
    ],
    out: OutFolderOption,
    before: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="A variant to compare with, or several. Default: the shipped game."
        ),
    ] = None,
    tune: Annotated[
        bool, typer.Option("--tune", help="Also tune the bots again, and show both results.")
    ] = False,
    players: PlayerCountsOption = None,
    deals: DealsOption = None,
    depth: DepthOption = "quick",
    seed: SeedOption = 0,
    policy: BotOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: ReplaceOption = False,
) -> None:
    """Compare the game before and after a variant, on the same deals."""
    flags = (*repeated("--before", before), *["--tune"] * tune)
    settings = loop_settings(game, variant, option, players, deals, depth, seed, policy, flags)
    old_rules = load_rules(game, before, option)
    from analysis.studies.what_if.study import check, study

    check(settings, old_rules)
    manifest = {"rules_before": old_rules.model_dump(mode="json"), "tune": tune}
    write_folder(
        "what-if",
        settings,
        manifest,
        lambda experiment: study(experiment, old_rules, tune),
        out,
        threads,
        scheduler,
        replace,
    )
