"""The arguments that commands share, and their parsers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from sim.errors import InputError

if TYPE_CHECKING:
    from sim.contract import Rulebook

# The library checks these again. Importing them from it would slow down --help.
MAX_GAMES, MAX_SEED = 10**11, 2**63 - 1
DEALS, TUNING_GAMES = (2, 10**8), (500, 10**10)
MAX_THREADS = 1024


class _Refused(typer.TyperException):
    """Typer would wrap a parser's ValueError in pydantic's wording."""


class Commands(TyperGroup):
    """Refuses two values for a flag that takes one. Typer would keep the last, without a word."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, words = super().resolve_command(ctx, args)
        params = [copy(param) for param in command.params] if command else []
        for param in params:
            if param.secondary_opts and {param.opts[0], param.secondary_opts[0]} <= set(words):
                raise _Refused(f"Give {param.opts[0]} or {param.secondary_opts[0]}, not both.")
        single = [p for p in params if isinstance(p, TyperOption) and not (p.multiple or p.is_flag)]
        for option in single:
            option.multiple = True
        parser = TyperCommand(name, params=params).make_parser(ctx)
        parser.allow_interspersed_args = True  # a group's parser would stop at the first word that is no flag
        given = parser.parse_args(list(words))[0]
        for option in single:
            first, *others = dict.fromkeys(given.get(str(option.name), [""]))
            if others:
                flag, second = option.opts[0], others[0]
                joined = f", as {flag} {first},{second}" if "," in (option.metavar or "") else ""
                raise _Refused(f"{flag} is given twice, with '{first}' and '{second}'. Give it once{joined}.")
        return name, command, words


def number_option(flag: str, expected: str, metavar: str, about: str) -> Any:
    """Its range is checked where it is used. `expected` gives that range to one who types no number."""

    def parse(text: str) -> float:
        try:
            return float(text)
        except ValueError:
            raise _Refused(f"{flag} must be {expected}, not '{text}'.") from None

    return typer.Option(flag, metavar=metavar, parser=parse, help=about)


def whole_option(flag: str, low: int, high: int, metavar: str, about: str) -> Any:
    def parse(text: str) -> int:
        number = _whole_number(text)
        if number is None or not low <= number <= high:
            raise _Refused(f"{flag} must be from {low:,} to {high:,} and a whole number, not '{text}'.")
        return number

    return typer.Option(flag, metavar=metavar, parser=parse, help=about)


def _whole_number(text: str) -> int | None:
    """Also from 1e6 or 4.0."""
    with suppress(ArithmeticError):
        if abs(number := Decimal(text)) <= MAX_SEED and number == int(number):
            return int(number)
    return None


def _player_count(text: str) -> int:
    """The table checks the range, which depends on the game."""
    if (count := _whole_number(text)) is None:
        raise _Refused(f"--players must be one whole number, from 1 to the game's most, not '{text}'.")
    return count


GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="le-havre or harbour.")]
PlayersOption = Annotated[
    int,
    typer.Option(
        "--players", metavar="N", parser=_player_count, help="The number of players, bots included."
    ),
]
OptionalPlayers = Annotated[
    int | None,
    typer.Option(
        "--players", metavar="N", parser=_player_count, help="The number of players, bots included."
    ),
]
PlayerCountsOption = Annotated[
    str | None,
    typer.Option("--players", metavar="2,3,4", help="Player counts, also as 2-4. Default: all from 2 up."),
]
OutFolderOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write.")]
AdaptOption = Annotated[
    bool,
    typer.Option("--adapt", help="Let the bots first adapt to the variant."),
]
ReplaceOption = Annotated[
    bool,
    typer.Option("--replace", help="If DIR holds results of other settings, delete them."),
]
SetAsideOption = Annotated[
    bool,
    typer.Option("--set-aside", help="If DIR holds results of other settings, move them to kept/."),
]
VariantOption = Annotated[
    list[Path] | None,
    typer.Option("--variant", metavar="FILE", help="Changed cards and rule numbers. Several apply in order."),
]
RuleOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--option", metavar="KEY=VALUE", help="A rule option, such as length=short. May be repeated."
    ),
]
SeedOption = Annotated[
    int, whole_option("--seed", 0, MAX_SEED, "S", "A number below 2^63. The same seed gives the same games.")
]
ThreadsOption = Annotated[
    int | None,
    whole_option("--threads", 1, MAX_THREADS, "N", "Threads on this machine. Default: one per core."),
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]


def flag_words(**flags: object) -> list[str]:
    """As they are typed: a list repeats its flag, True is a bare flag, and None or False is none."""
    words = []
    for name, given in flags.items():
        flag = f"--{name.replace('_', '-')}"
        for value in given if isinstance(given, list) else [given]:
            if value is True:
                words.append(flag)
            elif value is not None and value is not False:
                words += [flag, str(value)]
    return words


def parse_list(text: str | None) -> list[str]:
    """The distinct items of "a,b c", in order."""
    return list(dict.fromkeys(re.findall(r"[^,;\s]+", text or "")))


def parse_options(pairs: Sequence[str] | None) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for pair in pairs or ():
        key, _, text = (part.strip() for part in pair.partition("="))
        if not key or not text:
            raise InputError(
                f"--option {pair}: write it as KEY=VALUE, such as length=short or high_tide=true."
            )
        if options.setdefault(key, _option_value(text)) != _option_value(text):
            raise InputError(f"--option {key} is given twice, with different values.")
    return options


def _option_value(text: str) -> bool | int | str:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    return int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else text


def load_rules(game: str, variants: Sequence[Path] | None, options: Sequence[str] | None) -> "Rulebook":
    from sim.inputs.rulebooks import load_rulebook

    return load_rulebook(game, variants, parse_options(options))


def parse_counts(players: str | None) -> tuple[int, ...]:
    """Those in "2,3,4" or "2-4". Their tables check the range, which depends on the game."""
    return tuple(count for item in parse_list(players) for count in _player_counts(item))


def _player_counts(item: str) -> range:
    match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", item)
    counts = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not counts:
        raise InputError(f"--players: '{item}' is not a player count. Write them as 4, as 2,3,4 or as 2-4.")
    return counts
