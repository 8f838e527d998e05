"""`portsim what-if`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from analysis.cli.designing import (
    BeforeOption,
    BotOption,
    LimitsOption,
    TuneOption,
    write_folder,
)
from analysis.cli.options import (
    GameArgument,
    OutFolderOption,
    PlayerCountsOption,
    ReplaceOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    SetAsideOption,
    ThreadsOption,
    flag_words,
    load_rules,
)
from analysis.cli.study import DealsOption, DepthOption, settings_of
from sim.errors import InputError
from sim.storage.folders import SET_ASIDE

MOST_BESIDE = 7


def what_if(
    game: GameArgument,
    variant: Annotated[
        list[Path],
        typer.Option(metavar="FILE", help="Changed cards and rule numbers. Several apply in order."),
    ],
    out: OutFolderOption,
    before: BeforeOption = None,
    beside: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help=f"An alternative to the last --variant, shown beside it. Up to {MOST_BESIDE} may be given.",
        ),
    ] = None,
    tune: TuneOption = None,
    limits_file: LimitsOption = None,
    players: PlayerCountsOption = None,
    deals: DealsOption = None,
    depth: DepthOption = "quick",
    seed: SeedOption = 0,
    policy: BotOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: ReplaceOption = False,
    set_aside: SetAsideOption = False,
) -> None:
    """Compare the game before and after a variant, on the same deals."""
    if len(beside or ()) > MOST_BESIDE:
        raise InputError(
            f"--beside may be given at most {MOST_BESIDE} times. For many values, use `portsim sweep`."
        )
    flags = flag_words(before=before, beside=beside, tune=tune, no_tune=tune is False, limits=limits_file)
    settings = settings_of(
        game,
        variant,
        option,
        players,
        own_flags=flags,
        policies=[policy],
        deals=deals,
        depth=depth,
        seed=seed,
    )
    old_rules = load_rules(game, before, option)
    others = [load_rules(game, [*variant[:-1], path], option) for path in beside or ()]
    variants = dict(zip(_names([variant[-1], *(beside or ())]), [settings.rulebook, *others], strict=True))
    from analysis.studies.compare.comparison import check_playable
    from analysis.studies.compare.limits import read_limits, usual_limits
    from analysis.studies.compare.what_if import study

    check_playable(settings, [old_rules, *variants.values()])
    limits = read_limits(limits_file, settings.rulebook) if limits_file else usual_limits(settings.rulebook)
    # The limits decide no game, so a folder is taken up again under others.
    manifest: dict[str, Any] = {"rules_before": old_rules.model_dump(mode="json"), "tune": bool(tune)}
    if tune is False:
        manifest["no_tune"] = True
    if others:
        manifest["rules_beside"] = [rules.model_dump(mode="json") for rules in others]
    write_folder(
        "what-if",
        settings,
        manifest,
        lambda lab: study(lab, old_rules, variants, limits),
        out,
        threads,
        scheduler,
        SET_ASIDE if set_aside else replace,
        tune,
    )


def _names(paths: list[Path]) -> list[str]:
    """The files' names, or their paths where that is what tells them apart."""
    for index, path in enumerate(paths):
        if path.resolve() in map(Path.resolve, paths[:index]):
            raise InputError(f"--beside {path}: that file is in the comparison already.")
    names = [path.name for path in paths]
    return [path.name if names.count(path.name) == 1 else str(path) for path in paths]
