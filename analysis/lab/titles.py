"""What a report calls the rules that it is about."""

from sim.contract import Rulebook
from sim.games import definition_of
from sim.games.printing import printed_card
from sim.inputs.changes import Change, changes_between
from sim.inputs.departures import SEATS
from sim.inputs.shipped import OPTIONS, shipped_rulebook
from sim.wording import listed

MOST_NAMED = 3  # of those that are added, changed or removed


def title_of(rulebook: Rulebook, before: Rulebook | None = None) -> str:
    """Such as "Harbour (high tide, Boat 1 changed)": its options, and how it differs from `before`.

    That is the shipped game by default.
    """
    shipped = shipped_rulebook(rulebook.game)
    parts = [_option(one) for one in changes_between(shipped, rulebook) if one.table == OPTIONS]
    edits = [one for one in changes_between(before or shipped, rulebook) if one.table != OPTIONS]
    for kind in ("added", "changed", "removed"):
        names = list(dict.fromkeys(_subject(one, rulebook) for one in edits if one.kind == kind))
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
        if names:
            parts.append(f"{listed(names)} {kind}")
    return definition_of(rulebook.game).title + (f" ({', '.join(parts)})" if parts else "")


def _option(change: Change) -> str:
    words = change.key if change.after == "yes" else f"{change.key}: {change.after}"
    return words.replace("_", " ")


def _subject(change: Change, rulebook: Rulebook) -> str:
    if change.table == SEATS:
        return "seats' extras"
    if change.card is None:
        return change.name.removeprefix("rules.").replace(".", " ").replace("_", " ")
    if change.kind != "removed" and change.table in definition_of(rulebook.game).printers:
        return printed_card(rulebook, change.table, change.card).name
    return change.name
