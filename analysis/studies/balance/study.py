"""Checks what `balance` is asked about its cards, measures, and writes."""

from collections.abc import Collection, Sequence
from functools import reduce
from itertools import takewhile
from typing import Any

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.report.card_export.toml_export import variant_toml
from analysis.report.document import plain
from analysis.studies.balance import boat_values, write_boat
from analysis.studies.balance.levers import CHANGES, Change, Edit, levers_of
from analysis.studies.balance.measure import mend_together
from analysis.studies.balance.write import fix_sentence, write
from analysis.studies.shared.card_lookup import tables_with
from analysis.studies.shared.change_phrases import stand_in_notices
from analysis.studies.shared.fix_file import Advice, Fix
from analysis.studies.shared.rule_numbers import RuleNumber, find_number
from sim.contract import Card, Rulebook
from sim.errors import InputError
from sim.inputs.problems import KeyPath, quoted
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import part_of, shape_of

MOST_CARDS = 40
LACKING = {
    "cost": "cost in money of its own",
    "build": "materials of its own",
    "action": "number in its action",
}


def check(settings: Settings, card_ids: Sequence[str], change: Change | None) -> None:
    if len(card_ids) > MOST_CARDS:
        raise InputError(f"Give at most {MOST_CARDS} cards, not {len(card_ids)}.")
    for card in _cards(settings, card_ids):
        if card.hired_by and len(card_ids) > 1:
            raise InputError(f"{quoted(card.id)} is hired, and is mended by itself. Give it alone.")
        if change and not levers_of(tables_with(settings.tables, card.id)[0], card, [change], weaken=True):
            raise InputError(
                f"--change {change}: '{card.id}' has no {LACKING.get(change, change)}. Leave the flag out."
            )


def study(experiment: Experiment, card_ids: Sequence[str], change: Change | None, edited: Rulebook) -> Advice:
    """The fix is made to `edited`."""
    settings, cards = experiment.settings, _cards(experiment.settings, card_ids)
    unit, tables = settings.definition.score_unit, tables_with(settings.tables, card_ids[0])
    notes = [f"Note: {plain(notice)}" for notice in stand_in_notices(tables[-1], cards)]
    if cards[0].hired_by:
        outcome = boat_values.measure(experiment, tables, cards[0].id)
        edit = outcome.proposal.edit if outcome.proposal and outcome.is_confirmed else None
        fix = _fix(write_boat.edit_sentence(outcome, edit), [edit], edited) if edit else None
        return Advice([*notes, *write_boat.write(outcome, unit)], fix, outcome.needs_no_change)
    changes: Collection[Change] = [change] if change else CHANGES
    found = mend_together(experiment, card_ids, changes)
    edits = [mend.attempts[-1].edit for mend in found.kept]
    fix = (
        _fix("\n".join(fix_sentence(mend).replace("\n", " ") for mend in found.kept), edits, edited)
        if edits
        else None
    )
    unmended = {mend.card.id for mend in found.mends} - {mend.card.id for mend in found.kept}
    return Advice([*notes, *write(found, unit)], fix, not found.mends, leaves_a_card=bool(unmended))


def _cards(settings: Settings, card_ids: Sequence[str]) -> list[Card]:
    return [tables_with(settings.tables, card_id)[0].card(card_id) for card_id in card_ids]


def _fix(sentence: str, edits: Sequence[Edit], edited: Rulebook) -> Fix:
    """It states each change, even one that ends where the shipped card is."""
    keys: dict[tuple[str, ...], Any] = {}
    for edit, key in ((one, key) for one in edits for key in one.keys):
        number = find_number(edited, key)
        data, place = edited.model_dump(mode="json", exclude_none=True), _stated_whole(number)
        holder: Any = reduce(part_of, number.path[:-1], data)
        holder[number.path[-1]] = edit.value
        keys[tuple(map(str, place))] = reduce(part_of, place, data)
        edited = number.set_to(edit.value)
    return Fix(sentence, keys, variant_toml(load_rulebook(edited.game), edited))


def _stated_whole(number: RuleNumber) -> KeyPath:
    """A variant gives a list, or a set of goods, in one piece."""
    path = tuple(takewhile(lambda step: isinstance(step, str), number.path))
    holder = shape_of(type(number.rulebook)).at(path[:-1], number.rulebook.model_dump(mode="json"))
    return path[:-1] if path == number.path and holder and holder.form == "map" else path
