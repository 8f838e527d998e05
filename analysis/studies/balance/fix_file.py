"""A confirmed fix as a variant file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.exceptions import TOMLKitError

from analysis.learning.toml_edits import set_keys
from analysis.report.card_export.toml_export import variant_toml
from analysis.studies.balance.levers import Edit
from analysis.studies.balance.results import Outcome
from analysis.studies.balance.write import edit_sentence
from analysis.studies.shared.rule_numbers import find_number
from sim.contract import Rulebook
from sim.errors import InputError
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.toml_files import read_text
from sim.inputs.variants import VARIANT_FORMAT


def sole_toml(variants: Sequence[Path]) -> TOMLDocument | None:
    """The designer's variant with its comments, if it is one TOML file."""
    if len(variants) == 1 and variants[0].suffix.lower() == ".toml":
        with suppress(InputError, TOMLKitError):  # a table under a misleading name
            return tomlkit.parse(read_text(variants[0]))
    return None


def fix_toml(edited: Rulebook, own: TOMLDocument | None, outcome: Outcome, edit: Edit, command: str) -> str:
    """All that differs from the shipped game: the designer's edits and the fix, in `own` if there is one."""
    if own is None:
        fixed = find_number(edited, edit.lever.number.key).set_to(edit.value)
        body = variant_toml(_base(edited, edit), fixed)
    else:
        table, card_id, key = map(str, edit.lever.number.path)
        for name, value in (("format", VARIANT_FORMAT), ("game", edited.game)):
            own.setdefault(name, value)
        set_keys(own, (table, card_id), {key: int(edit.value)})
        body = tomlkit.dumps(own)
    heading = tomlkit.document()
    for remark in (edit_sentence(outcome, edit), f"Made by: {command}"):
        # A card's name may hold a line break, which would end the comment.
        heading.add(tomlkit.comment("".join(char if char.isprintable() else " " for char in remark)))
    return tomlkit.dumps(heading) + body


def _base(edited: Rulebook, edit: Edit) -> Rulebook:
    """The shipped game with the faulty number, so that the file states the fix even if that is as shipped."""
    shipped = load_rulebook(edited.game)
    table, card_id, key = map(str, edit.lever.number.path)
    cards = dict(getattr(shipped, table))
    if card_id in cards:
        cards[card_id] = cards[card_id].model_copy(update={key: edit.lever.start})
    return shipped.model_copy(update={table: cards})
