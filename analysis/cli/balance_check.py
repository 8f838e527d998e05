"""`portsim balance-check`"""

from pathlib import Path
from typing import Annotated

import typer

from analysis.cli.designing import FAILED, BotOption, experiment_without_folder, loop_settings
from analysis.cli.options import (
    GameArgument,
    PlayerCountsOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
    VariantOption,
)
from analysis.cli.study import DealsOption, DepthOption
from sim.errors import InputError


def balance_check(
    game: GameArgument,
    limits_file: Annotated[
        Path | None, typer.Option("--limits", metavar="FILE", help="Default: the game's shipped limits.")
    ] = None,
    variant: VariantOption = None,
    players: PlayerCountsOption = None,
    deals: DealsOption = None,
    depth: DepthOption = "quick",
    seed: SeedOption = 0,
    policy: BotOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Hold the game, or a variant, against a file of limits.

    Exits with 1 if a figure is shown to be outside them.
    """
    settings = loop_settings(game, variant, option, players, deals, depth, seed, policy)
    from analysis.studies.balance_check.limits import read_limits, shipped_limits

    path = limits_file or shipped_limits(game)
    limits = read_limits(path, settings.rulebook)
    from analysis.report.document import plain
    from analysis.studies.balance_check.measure import measure
    from analysis.studies.balance_check.results import has_failed
    from analysis.studies.balance_check.write import write
    from analysis.studies.shared.change_phrases import stand_in_notices

    with experiment_without_folder("balance-check", settings, threads, scheduler) as experiment:
        outcomes = measure(experiment, limits)
    if not outcomes:
        raise InputError(
            f"{path}: it sets no limit that applies at these player counts, so nothing is checked."
        )
    print(f"{settings.definition.title} against {path}, in {experiment.games:,} games")
    for notice in stand_in_notices(settings.tables[-1]):
        print(f"Note: {plain(notice)}")
    print("\n".join(write(limits, outcomes)))
    if has_failed(limits, outcomes):
        raise typer.Exit(FAILED)
