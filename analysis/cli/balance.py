"""`portsim balance`"""

import logging
import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from analysis.cli.designing import FAILED, BotOption, designing_lab
from analysis.cli.options import (
    GameArgument,
    PlayerCountsOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
    VariantOption,
    flag_words,
    load_rules,
    number_option,
    parse_list,
)
from analysis.cli.study import DealsOption, DepthOption, settings_of
from sim.errors import InputError

if TYPE_CHECKING:
    from analysis.report.exhibits import Exhibit
    from analysis.report.writing import Report
    from sim.contract import Rulebook

Changed = Literal["cost", "value", "action", "limit", "fee", "build", "goods"]


def balance(
    game: GameArgument,
    cards: Annotated[
        list[str],
        typer.Argument(metavar="CARD", help="Ids of buildings, ships or boats, or the word seats or loans."),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The variant to write, which holds every --variant and the best fix."
        ),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="A study folder to write, as well or instead, with every fix. It can resume."
        ),
    ] = None,
    change: Annotated[
        Changed | None,
        typer.Option(
            metavar="|".join(get_args(Changed)), help="Change only this. Default: whatever fits the fault."
        ),
    ] = None,
    reach: Annotated[
        float | None,
        number_option(
            "--reach",
            "a number from 1 to 10",
            "N",
            "A number may move by one, or by a factor of up to N, from 1 to 10. Default: 2.",
        ),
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
        bool,
        typer.Option(
            "--replace", help="If FILE is there, move it to kept/. If DIR holds another study, delete it."
        ),
    ] = False,
) -> None:
    """Find modest changes that mend cards, and confirm them on fresh deals.

    For `seats`, find starting goods that give every seat a like chance of winning.
    For `loans`, find terms under which it does not pay to borrow.
    It exits with 1 if a fault gets no fix.
    """
    if not (target := out or report):
        raise InputError("Give --out FILE for the variant with the fix, or --report DIR, or both.")
    if out:
        _check_target(out, replace)
    at_start = _content(out) if out else None
    ids = list(dict.fromkeys(name for given in cards for name in parse_list(given) or [given]))
    flags = [*ids, *flag_words(change=change, reach=f"{reach:g}" if reach else None)]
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
    from analysis.studies.catalogue import finish
    from analysis.studies.mend import balance as mending
    from analysis.studies.mend.edits import USUAL_REACH
    from analysis.studies.mend.files import candidate_files, fix_of, fix_toml, sole_toml
    from analysis.studies.mend.tables import report_on
    from sim.storage.own_files import write_files

    request = mending.request_of(settings, ids, change, USUAL_REACH if reach is None else reach)
    if ids == ["seats"] and request.kind != "seats":
        print("Note: 'seats' is taken as the card of that id. For the players' seats, add --change goods.")
    edited, own = _without_options(game, variant), sole_toml(variant or ())
    command = settings.command("balance").removesuffix("--out DIR")
    command += shlex.join(["--out" if out else "--report", str(target)])
    asked = {"subjects": ids, "kind": request.kind, "change": request.only, "reach": request.reach}
    with designing_lab("balance", settings, threads, scheduler, report, asked, replace) as lab:
        advice = mending.balance(lab, request)
        account = report_on(lab, advice, command)
        offers = [] if lab.endings.too_many() else advice.offers
        fixes = [(",".join(one.id for one in offer), fix_of(offer, edited)) for offer in offers]
        if report:
            account = finish(lab, account, report)
            write_files(report, candidate_files(fixes, own, command))
    _print(account)
    if report:
        print(f"Report: {report / 'report.html'}")
    if out and fixes:
        _write_fix(out, fix_toml(fixes[0][1], own, command).encode(), at_start)
    if out:
        print(f"Wrote {out}." if fixes else "No file was written.")
    if advice.leaves_a_fault or lab.endings.too_many():
        raise typer.Exit(FAILED)


def _without_options(game: str, variants: list[Path] | None) -> "Rulebook":
    """They stay out of the file, so that what-if can have them on both sides."""
    logging.disable(logging.WARNING)  # of cards that are in play only with an option
    try:
        return load_rules(game, variants, None)
    finally:
        logging.disable(logging.NOTSET)


def _print(report: "Report") -> None:
    from rich.console import Console
    from rich.markdown import Markdown

    from analysis.report.exhibits import Grid
    from analysis.report.text import escaped

    def table(grid: "Exhibit") -> str:
        if not isinstance(grid, Grid):
            return ""
        head = [escaped(column.full_label) for column in grid.head]
        rows = [head, ["---"] * len(head), *([escaped(cell.full_text) for cell in row] for row in grid.body)]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    print(report.claim)
    for name in ("summary", *report.sections):
        text = report.blocks[name].markdown(table, lambda to: "")
        Console().print("", Markdown(text, hyperlinks=False))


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
