"""A confirmed fix as a variant file."""

from analysis.cards.toml_export import variant_toml
from analysis.designing.balance.account import edit_sentence
from analysis.designing.balance.search import Edit, Outcome
from analysis.designing.rule_numbers import find_number
from sim.contract import Rulebook
from sim.rulebooks import load_rulebook


def fix_toml(edited: Rulebook, outcome: Outcome, edit: Edit, command: str) -> str:
    """All that differs from the shipped game: the designer's own edits, and the fix."""
    fixed = find_number(edited, edit.lever.number.key).set_to(edit.value)
    remarks = [edit_sentence(outcome, edit), f"Made by: {command}"]
    # A card's name may hold a line break, which would end the comment.
    comments = ["".join(char if char.isprintable() else " " for char in remark) for remark in remarks]
    return "".join(f"# {comment}\n" for comment in comments) + variant_toml(_base(edited, edit), fixed)


def _base(edited: Rulebook, edit: Edit) -> Rulebook:
    """The shipped game with the faulty number, so that the file states the fix even if that is as shipped."""
    shipped = load_rulebook(edited.game)
    table, card_id, key = map(str, edit.lever.number.path)
    cards = dict(getattr(shipped, table))
    if card_id in cards:
        cards[card_id] = cards[card_id].model_copy(update={key: edit.lever.start})
    return shipped.model_copy(update={table: cards})
