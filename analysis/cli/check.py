"""`portsim check`"""

from pathlib import Path
from typing import Annotated

import typer

from analysis.cli.options import RuleOptions, VariantOption, parse_options


def check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A variant, a card table, a policy or limits.")
    ],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="The game, if the file names none.")
    ] = None,
    variant: VariantOption = None,
    option: RuleOptions = None,
) -> None:
    """List every problem in a file, or else what it changes."""
    from analysis.cli.file_checks import check_file

    print("\n".join(check_file(file, game, parse_options(option), variant or ())))
