"""`portsim balance-check`"""

import typer

from analysis.cli.designing import (
    FAILED,
    BeforeOption,
    BotOption,
    LimitsOption,
    designing_lab,
)
from analysis.cli.options import (
    GameArgument,
    PlayerCountsOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
    VariantOption,
    load_rules,
)
from analysis.cli.study import DealsOption, DepthOption, settings_of
from sim.errors import InputError


def balance_check(
    game: GameArgument,
    limits_file: LimitsOption = None,
    variant: VariantOption = None,
    before: BeforeOption = None,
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

    It exits with 1 if a figure is shown to be outside them.
    """
    settings = settings_of(
        game, variant, option, players, policies=[policy], deals=deals, depth=depth, seed=seed
    )
    old_rules = load_rules(game, before, option)
    from analysis.studies.compare.limits import read_limits, shipped_limits

    path = limits_file or shipped_limits(game)
    limits = read_limits(path, settings.rulebook)
    if not limits.apply_to(table.players for table in settings.tables):
        raise InputError(
            f"{path}: it sets no limit that applies at these player counts, so nothing is checked."
        )
    from analysis.studies.compare.balance_check import account
    from analysis.studies.compare.checks import has_failed
    from analysis.studies.compare.comparison import Comparer, check_playable

    check_playable(settings, [old_rules, settings.rulebook])
    with designing_lab("balance-check", settings, threads, scheduler) as lab:
        comparison = Comparer(lab, old_rules, limits).compare(settings.rulebook)
        text = account(lab, comparison, path)
    print(text)
    if has_failed(limits, comparison.checks):
        raise typer.Exit(FAILED)
