"""`portsim balance`"""

import os
import shlex
from pathlib import Path
from typing import Annotated, Literal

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
    load_rules,
)
from analysis.cli.study import DealsOption, DepthOption
from sim.errors import InputError


def balance(
    game: GameArgument,
    card: Annotated[str, typer.Argument(metavar="CARD", help="The id of a building, ship or boat.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The variant to write: --variant and the fix.")],
    change: Annotated[
        Literal["cost", "value"] | None, typer.Option(help="Change only this. Default: whichever needs less.")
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
    """Find the smallest change of cost or value that brings a card into range.

    Exits with 1 if the card needs a fix and none is confirmed.
    """
    _check_target(out, replace)
    at_start = _content(out)
    flags = [card, *(("--change", change) if change else ())]
    settings = loop_settings(game, variant, option, players, deals, depth, seed, policy, flags)
    from analysis.studies.balance.fix_file import fix_toml, sole_toml
    from analysis.studies.balance.levers import Change, levers_of
    from analysis.studies.balance.measure import measure
    from analysis.studies.balance.write import write
    from analysis.studies.shared.card_lookup import tables_with

    tables = tables_with(settings.tables, card)
    changes: list[Change] = [change] if change else ["cost", "value"]
    if not levers_of(settings.rulebook, tables[0].card(card), changes, weaken=True):
        raise InputError(f"--change cost: '{card}' has no cost in money of its own. Leave the flag out.")
    # The options stay out of the file, so that what-if can have them on both sides.
    edited, own = load_rules(game, variant, None), sole_toml(variant or ())
    with experiment_without_folder("balance", settings, threads, scheduler) as experiment:
        outcome = measure(experiment, tables, card, changes)
    print("\n".join(write(outcome, settings.definition.score_unit)))
    if not (outcome.proposal and outcome.is_confirmed):
        print("No file was written.")
        raise typer.Exit(0 if outcome.needs_no_change else FAILED)
    command = settings.command("balance").removesuffix("DIR") + shlex.quote(str(out))
    _write_fix(out, fix_toml(edited, own, outcome, outcome.proposal.edit, command).encode(), at_start)
    print(f"Wrote {out}.")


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
    if at_start not in (None, fix):
        set_aside(target.parent, [target.name], "it may hold your edits")
    write_atomically(target, fix)


def _check_target(out: Path, replace: bool) -> None:
    if out.suffix.lower() != ".toml" or out.is_dir():
        raise InputError(f"--out {out}: give a file whose name ends in .toml.")
    if os.path.lexists(out) and not replace:
        raise InputError(f"{out} is there already. Choose another name, or give --replace.")
