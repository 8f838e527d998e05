"""`portsim balance`"""

import os
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from analysis.cli.designing import FAILED, BotOption, lab_without_folder, loop_settings
from analysis.cli.options import (
    GameArgument,
    PlayerCountsOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
    VariantOption,
    load_rules,
    parse_list,
)
from analysis.cli.study import DealsOption, DepthOption
from sim.errors import InputError

if TYPE_CHECKING:
    from analysis.lab.experiment import Experiment
    from analysis.lab.settings import Settings
    from analysis.studies.shared.fix_file import Advice
    from sim.contract import Rulebook

Changed = Literal["cost", "value", "action", "limit", "fee", "build", "goods"]


def balance(
    game: GameArgument,
    cards: Annotated[
        list[str],
        typer.Argument(
            metavar="CARD...", help="Ids of buildings or ships, that of a boat, or the word seats."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The variant to write: --variant and the fix.")],
    change: Annotated[
        Changed | None,
        typer.Option(help="Change only this. Default: whatever fits a card's fault, or the seats' goods."),
    ] = None,
    players: PlayerCountsOption = None,
    deals: DealsOption = None,
    depth: DepthOption = "quick",
    seed: SeedOption = 0,
    policy: BotOption = None,
    variant: VariantOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="If FILE is there, move it to kept/ and write anew.")
    ] = False,
) -> None:
    """Find the smallest changes that mend cards, and confirm them together on fresh deals.

    For `seats`, find starting goods that give every seat a like chance of winning.
    Exits with 1 if a fix is needed and none is confirmed.
    """
    _check_target(out, replace)
    at_start = _content(out)
    subjects = list(dict.fromkeys(name for given in cards for name in parse_list(given) or [given]))
    flags = [*subjects, *(("--change", change) if change else ())]
    settings = loop_settings(game, variant, option, players, deals, depth, seed, policy, flags)
    from analysis.studies.shared.fix_file import fix_toml, sole_toml

    study = _checked_study(settings, subjects, change)
    # The options stay out of the file, so that what-if can have them on both sides.
    edited, own = load_rules(game, variant, None), sole_toml(variant or ())
    with lab_without_folder("balance", settings, threads, scheduler) as experiment:
        advice = study(experiment, edited)
    print("\n".join(advice.lines))
    if advice.fix is None:
        print("No file was written.")
        raise typer.Exit(0 if advice.needs_no_change else FAILED)
    command = settings.command("balance").removesuffix("DIR") + shlex.quote(str(out))
    _write_fix(out, fix_toml(advice.fix, own, command).encode(), at_start)
    print(f"Wrote {out}.")
    if advice.leaves_a_card:
        raise typer.Exit(FAILED)


def _checked_study(
    settings: "Settings", subjects: list[str], change: Changed | None
) -> Callable[["Experiment", "Rulebook"], "Advice"]:
    """A card with the id `seats` keeps its name, and `--change goods` then means the seats."""
    from analysis.studies.balance import study as of_card
    from analysis.studies.balance_seats import study as of_seats
    from analysis.studies.shared.card_lookup import card_at
    from sim.inputs.departures import SEATS

    is_seats = subjects == [SEATS]
    is_card = not is_seats or any(card_at(table, SEATS) for table in settings.tables)
    if is_seats and (change == "goods" or not (is_card or change)):
        of_seats.check(settings)
        return of_seats.study
    if change == "goods" or not is_card:
        raise InputError(
            f"--change {change}: the seats have only goods, and a card has none. Leave the flag out."
        )
    of_card.check(settings, subjects, change)
    if is_seats:
        print(f"Note: '{SEATS}' is taken as the card of that id. For the players' seats, add --change goods.")
    return lambda experiment, edited: of_card.study(experiment, subjects, change, edited)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _write_fix(out: Path, fix: bytes, at_start: bytes | None) -> None:
    from sim.storage.folders import write_atomically
    from sim.storage.own_files import set_aside

    if _content(out) != at_start:
        raise InputError(
            f"{out}: it was written while the search ran, so it is left alone. "
            "Make the fix above by hand, or give another name."
        )
    target = out.resolve() if out.is_symlink() else out
    edited = [] if at_start in (None, fix) else [target.name]
    write_atomically(out, fix, make_way=lambda: set_aside(target.parent, edited, "it may hold your edits"))


def _check_target(out: Path, replace: bool) -> None:
    if out.suffix.lower() != ".toml" or out.is_dir():
        raise InputError(f"--out {out}: give a file whose name ends in .toml.")
    if os.path.lexists(out) and not replace:
        raise InputError(f"{out} is there already. Choose another name, or give --replace.")
