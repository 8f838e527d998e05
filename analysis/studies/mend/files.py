"""A confirmed fix as a variant file."""

import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any

import tomlkit

from analysis.learning.toml_edits import with_data
from sim.errors import InputError
from sim.inputs.toml_files import read_text


@dataclass(frozen=True)
class Fix:
    sentence: str  # or several, a line each
    keys: Mapping[tuple[str, ...], Any]  # the new values, by their place in a variant
    edits: str  # as TOML, the variant to set them in where the designer has no TOML file of their own


@dataclass(frozen=True)
class Advice:
    lines: Sequence[str]  # for the terminal
    fix: Fix | None
    needs_no_change: bool
    leaves_a_card: bool = False  # with a fault, beside those that the fix mends


def sole_toml(variants: Sequence[Path]) -> str | None:
    """The designer's variant with its comments, if it is one TOML file."""
    if len(variants) == 1 and variants[0].suffix.lower() == ".toml":
        with suppress(InputError, ValueError):  # a table under a misleading name
            tomllib.loads(text := read_text(variants[0]))
            return text
    return None


def fix_toml(fix: Fix, own: str | None, command: str) -> str:
    """All that differs from the shipped game: the designer's edits and the fix, in `own` if there is one."""
    text, edits = fix.edits if own is None else own, tomllib.loads(fix.edits)
    variant = {key: edits[key] for key in ("format", "game")} | tomllib.loads(text)
    for (*place, key), new in fix.keys.items():
        reduce(lambda table, name: table.setdefault(name, {}), place, variant)[key] = _inline(new)
    heading = tomlkit.document()
    for remark in (*fix.sentence.split("\n"), f"Made by: {command}"):
        # A card's name may hold a line break, which would end the comment.
        heading.add(tomlkit.comment("".join(char if char.isprintable() else " " for char in remark)))
    return tomlkit.dumps(heading) + with_data(text, variant, "--variant")


def _inline(part: Any) -> Any:
    if isinstance(part, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in part.items()})
        return table
    if isinstance(part, list):
        array = tomlkit.array()
        array.extend(map(_inline, part))
        return array
    return part
