"""A confirmed fix as a variant file."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile
from pathlib import Path
from typing import Any

import tomlkit

from analysis.learning.toml_edits import with_data
from analysis.report.card_export.toml_export import inline, variant_toml
from analysis.studies.mend.search import Candidate, Subject
from sim.contract import Rulebook
from sim.errors import InputError
from sim.inputs.problems import KeyPath
from sim.inputs.rule_numbers import RuleNumber, find_number
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import part_of, shape_of
from sim.inputs.toml_files import read_text

CANDIDATES, CANDIDATES_FORMAT = "candidates.json", 1


@dataclass(frozen=True)
class Fix:
    sentence: str  # or several, a line each
    keys: Mapping[tuple[str, ...], Any]  # the new values, by their place in a variant
    edits: str  # as TOML, the variant to set them in where the designer has no TOML file of their own


def fix_of(fixes: Mapping[Subject, Candidate], edited: Rulebook) -> Fix:
    """It states each change, even one back to the shipped card."""
    keys: dict[tuple[str, ...], Any] = {}
    for fix in fixes.values():
        data = fix.rulebook.model_dump(mode="json", exclude_none=True)
        for key, _ in fix.edit.values:
            place = _stated_whole(find_number(fix.rulebook, key))
            keys[tuple(map(str, place))] = reduce(part_of, place, data)
    lines = (
        f"{one.name}: {fix.change}" + (f" (was {fix.struck})" if fix.struck else "")
        for one, fix in fixes.items()
    )
    return Fix("\n".join(lines), keys, variant_toml(load_rulebook(edited.game), edited))


def _stated_whole(number: RuleNumber) -> KeyPath:
    """A variant gives a list, or a set of goods, in one piece."""
    path = tuple(takewhile(lambda step: isinstance(step, str), number.path))
    holder = shape_of(type(number.rulebook)).at(path[:-1], number.rulebook.model_dump(mode="json"))
    return path[:-1] if path == number.path and holder and holder.form == "map" else path


def candidate_files(offered: Sequence[tuple[str, Fix]], own: str | None, command: str) -> dict[str, bytes]:
    """For a study folder: each fix as a variant, and their list. A fix comes with its subject's id."""
    files, listed = {}, []
    for number, (subject, fix) in enumerate(offered, start=1):
        files[name := f"candidates/{number}.toml"] = fix_toml(fix, own, command).encode()
        listed.append({"file": name, "subject": subject, "change": fix.sentence})
    return files | {
        CANDIDATES: json.dumps({"format": CANDIDATES_FORMAT, "candidates": listed}, indent=1).encode()
    }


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
        reduce(lambda table, name: table.setdefault(name, {}), place, variant)[key] = inline(new)
    heading = tomlkit.document()
    for remark in (*fix.sentence.split("\n"), f"Made by: {command}"):
        # A card's name may hold a line break, which would end the comment.
        heading.add(tomlkit.comment("".join(char if char.isprintable() else " " for char in remark)))
    return tomlkit.dumps(heading) + with_data(text, variant, "--variant")
