"""The commands with their own arguments and flags, and the flags that several share, as in `--help`."""

import re
from collections import defaultdict

import typer

from analysis.cli import app
from tests.manual.tables import table

COMMANDS = typer.main.get_command(app).commands
# Flags, folders and settings are typed as they stand, and a lone * would start an emphasis.
LITERAL = re.compile(r"--[a-z][a-z-]*|\b(?:kept|runs)/|\w+=\w+|\w+(?:\.[a-z]+){2,}|\*")


def markdown(part):
    takers = defaultdict(list)
    for name, command in COMMANDS.items():
        for parameter in filter(_is_flag, command.params):
            takers[_row(parameter)].append(name)
    shared = {row: names for row, names in takers.items() if len(names) > 1}
    if part == "shared":
        rows = [(*row, _listed(shared[row])) for row in sorted(shared)]
        return table(("Flag", "Meaning", "Commands"), rows)
    return "\n\n".join(_section(name, command, shared) for name, command in COMMANDS.items())


def _section(name, command, shared):
    needed = [_spelling(one) for one in command.params if one.required or not _is_flag(one)]
    rows = [_row(one) for one in command.params if one.metavar != "GAME" or _is_flag(one)]
    parts = [f"### {name}", f"`{' '.join(['portsim', name, *needed])}`", command.help.split("\n\n")[0]]
    if own := [row for row in rows if row not in shared]:
        parts.append("\n".join(f"- {spelling}: {meaning}" for spelling, meaning in own))
    return "\n\n".join(parts)


def _is_flag(parameter):
    return parameter.opts[0].startswith("--")


def _spelling(parameter):
    if not _is_flag(parameter):
        words = f"{parameter.metavar}..." if parameter.nargs == -1 else parameter.metavar
        return words if parameter.required else f"[{words}]"
    return " ".join(filter(None, ["/".join([*parameter.opts, *parameter.secondary_opts]), parameter.metavar]))


def _row(parameter):
    meaning = LITERAL.sub(r"`\g<0>`", parameter.help)
    if not (parameter.required or parameter.default is None or parameter.default is False):
        meaning += f" Default: `{parameter.default}`."
    return f"`{_spelling(parameter).strip('[]')}`", meaning


def _listed(names):
    others = [name for name in COMMANDS if name not in names]
    return ", ".join(names) if len(names) <= len(others) + 2 else f"all but {', '.join(others)}"
