"""`portsim cards`"""

from pathlib import Path
from typing import Annotated

import typer

from analysis.cli.options import GameArgument, RuleOptions, VariantOption, load_rules
from sim.errors import InputError

SUFFIXES = (".toml", ".csv", ".xlsx")


def cards(
    game: GameArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write: .toml, .csv or .xlsx.")],
    variant: VariantOption = None,
    option: RuleOptions = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite edited cards and rule numbers in FILE.")
    ] = False,
) -> None:
    """Write every card and rule number to a file, which you can edit and use as a variant."""
    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"--out {out}: the name must end in one of {', '.join(SUFFIXES)}.")
    rulebook = load_rules(game, variant, option)
    from analysis.report.card_export.export import exported
    from analysis.report.card_export.overwriting import check_may_overwrite
    from sim.storage.folders import write_atomically

    content = exported(rulebook, out.suffix.lower())
    check_may_overwrite(out, content, game, variant or [], replace)
    write_atomically(out, content)
    print(f"Wrote {out}. Edit it, then see what it changes with: portsim check {out}")
