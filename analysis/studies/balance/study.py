"""Checks what `balance` is asked about a card, measures, and writes."""

from collections.abc import Sequence

from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.report.card_export.toml_export import variant_toml
from analysis.studies.balance.levers import Change, Edit, levers_of
from analysis.studies.balance.measure import measure
from analysis.studies.balance.write import edit_sentence, write
from analysis.studies.shared.card_lookup import tables_with
from analysis.studies.shared.fix_file import Advice, Fix
from analysis.studies.shared.rule_numbers import find_number
from sim.contract import Rulebook
from sim.errors import InputError
from sim.inputs.rulebooks import load_rulebook


def check(settings: Settings, card_id: str, changes: Sequence[Change]) -> None:
    card = tables_with(settings.tables, card_id)[0].card(card_id)
    if not levers_of(settings.rulebook, card, changes, weaken=True):
        raise InputError(f"--change cost: '{card_id}' has no cost in money of its own. Leave the flag out.")


def study(experiment: Experiment, card_id: str, changes: Sequence[Change], edited: Rulebook) -> Advice:
    """The fix is made to `edited`."""
    settings, fix = experiment.settings, None
    outcome = measure(experiment, tables_with(settings.tables, card_id), card_id, changes)
    if outcome.proposal and outcome.is_confirmed:
        edit = outcome.proposal.edit
        number = edit.lever.number
        fixed = find_number(edited, number.key).set_to(edit.value)
        fix = Fix(
            edit_sentence(outcome, edit),
            {tuple(map(str, number.path)): edit.value},
            variant_toml(_base(edited, edit), fixed),
        )
    return Advice(list(write(outcome, settings.definition.score_unit)), fix, outcome.needs_no_change)


def _base(edited: Rulebook, edit: Edit) -> Rulebook:
    """The shipped game with the faulty number, so that the file states the fix even if that is as shipped."""
    shipped = load_rulebook(edited.game)
    table, card_id, key = map(str, edit.lever.number.path)
    cards = dict(getattr(shipped, table))
    if card_id in cards:
        cards[card_id] = cards[card_id].model_copy(update={key: edit.lever.start})
    return shipped.model_copy(update={table: cards})
