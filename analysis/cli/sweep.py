"""`portsim sweep`"""

from typing import Annotated

import typer

from analysis.cli.designing import BotOption, TuneOption, write_folder
from analysis.cli.options import (
    GameArgument,
    OutFolderOption,
    ReplaceOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    SetAsideOption,
    ThreadsOption,
    VariantOption,
    flag_words,
    number_option,
)
from analysis.cli.study import DealsOption, DepthOption, settings_of
from sim.storage.folders import SET_ASIDE

IN_RANGE = "a number that KEY can have, such as 3 or 0.5"


def sweep(
    game: GameArgument,
    key: Annotated[str, typer.Argument(metavar="KEY", help="A number, such as buildings.colliery.value.")],
    first: Annotated[float, number_option("--from", IN_RANGE, "A", "The first value.")],
    last: Annotated[float, number_option("--to", IN_RANGE, "B", "The last value.")],
    out: OutFolderOption,
    step: Annotated[
        float | None,
        number_option(
            "--step",
            "a number above 0",
            "S",
            "The step between values. Default: about an eighth of the range.",
        ),
    ] = None,
    card: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The card to judge at each value. Default: the key's own."),
    ] = None,
    tune: TuneOption = None,
    players: Annotated[str, typer.Option(metavar="2,3,4", help="Player counts.")] = "4",
    deals: DealsOption = None,
    depth: DepthOption = "quick",
    seed: SeedOption = 0,
    policy: BotOption = None,
    variant: VariantOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: ReplaceOption = False,
    set_aside: SetAsideOption = False,
) -> None:
    """Try one number of a card or rule over a range, and find its tipping points."""
    flags = [key, "--from", f"{first:.12g}", "--to", f"{last:.12g}"]
    flags += flag_words(step=f"{step:.12g}" if step else None, card=card, tune=tune, no_tune=tune is False)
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
    from analysis.studies.compare.sweep_plan import planned, values_between
    from sim.inputs.rule_numbers import find_number

    number = find_number(settings.rulebook, key)
    values = values_between(number, first, last, step)
    plan = planned(settings, number, values, card)
    from analysis.studies.compare.sweep import study

    manifest: dict[str, object] = {"key": number.key, "values": values, "card": plan.watched}
    manifest |= {} if tune is None else {"tune": tune}
    write_folder(
        "sweep",
        settings,
        manifest,
        lambda lab: study(lab, plan),
        out,
        threads,
        scheduler,
        SET_ASIDE if set_aside else replace,
        tune,
    )
