"""A change to a card in a designer's words."""

from difflib import SequenceMatcher

from analysis.studies.balance.results import Attempt, Mend

STOPS, LINKS = ".,;", ("and", "or", "into", "for", "per", "with", "of", "plus", "from")


def change_phrase(mend: Mend, attempt: Attempt) -> str:
    """Such as "its value from 30 to 12", to follow "Change"."""
    edit, before, after = attempt.edit, mend.card, attempt.after[0].card
    lever, thing = edit.lever, str(edit.lever.number.path[-1]).replace("_", " ")
    numbers = f"from {lever.start:g} to {edit.value:g}"
    if lever.change in ("value", "cost"):
        return f"its {thing.removeprefix('ship ')} {numbers}"
    if lever.change == "build":
        return f"the {thing} to build it {numbers}"
    if lever.change == "fee":
        return f"its {thing} fee {numbers}"
    old, new = _differing_words(before.text.split(), after.text.split())
    twins = " on every card with its action" * bool(lever.twins)
    return (f"“{old}” to “{new}”" if old != new else f"its {thing} {numbers}") + twins


def _differing_words(old: list[str], new: list[str]) -> tuple[str, str]:
    """With the words that say what a number counts, and the one before if that is not enough."""
    edits = [code for code in SequenceMatcher(None, old, new, False).get_opcodes() if code[0] != "equal"]
    if not edits:
        return "", ""
    first, old_end, new_end = edits[0][1], edits[-1][2], edits[-1][4]
    if first in (old_end, new_end):
        first = max(first - 1, 0)
    while old_end < len(old) and old[old_end - 1][-1] not in STOPS and old[old_end] not in LINKS:
        old_end, new_end = old_end + 1, new_end + 1
    if first and " ".join(old).count(" ".join(old[first:old_end]).rstrip(STOPS)) > 1:
        first -= 1
    return " ".join(old[first:old_end]).rstrip(STOPS), " ".join(new[first:new_end]).rstrip(STOPS)
