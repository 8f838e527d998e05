"""The actions that start and stop jobs. Only ids and numbers reach a child's arguments."""

from dataclasses import asdict
from typing import Any

from analysis.lab.settings import DEPTHS, MAX_DEALS, MIN_DEALS
from analysis.workbench import forms
from analysis.workbench.design import edits
from analysis.workbench.jobs import DESIGN, REFERENCE, STUDY
from analysis.workbench.listing import name_of
from analysis.workbench.view import RESULTS, RULES, Notice, View
from sim.errors import InputError, unknown
from sim.inputs.shapes import Shape
from sim.inputs.shipped import OPTIONS

# Each study, with the part of a rulebook that it needs.
STUDIES = {
    "buildings": "buildings",
    "loans": "loan",
    "boats": "boats",
    "strategies": "game",
    "pacing": "game",
}
# The groups of rules that `balance` can mend, with its word for each.
MENDED_RULES = {"seats": "seats", "loan": "loans"}


def what_if(view: View) -> View:
    if not view.changes:
        raise InputError("Nothing differs from the reference yet. Change a card or a rule first.")
    return _started(view, ["what-if", view.game.id, "--before", REFERENCE, "--out", STUDY], kind="what-if")


def study(view: View) -> View:
    name = view.given.get("name", "")
    if name not in STUDIES:
        raise unknown("study", name, STUDIES)
    return _started(view, ["study", name, view.game.id, "--out", STUDY], kind=name)


def sweep(view: View) -> View:
    key, numbers = view.given.get("number", ""), forms.numbers_in(view.form) if view.part else {}
    if key not in numbers:
        raise unknown("number", key, numbers)
    first, last = _number(view, "from"), _number(view, "to")
    _check_range(numbers[key].shape, first, last)
    words = ["sweep", view.game.id, ".".join([*view.place, key]), f"--from={first:g}", f"--to={last:g}"]
    about = {"subject": _subject(view), "number": key, "first": first, "last": last}
    return _started(view, [*words, "--out", STUDY], kind="sweep", **about)


def _check_range(shape: Shape, first: float, last: float) -> None:
    """The command would refuse these too, but as a failed job and in the words of its flags."""
    if first == last:
        raise InputError("A range needs two different numbers.")
    if shape.form == "whole" and (first % 1 or last % 1):
        raise InputError("That number is whole, so both ends of its range must be.")
    if shape.low is not None and min(first, last) < shape.low:
        raise InputError(f"That number cannot be below {shape.low:g}.")
    if shape.high is not None and max(first, last) > shape.high:
        raise InputError(f"That number cannot be above {shape.high:g}.")


def find_fix(view: View) -> View:
    if not view.part:
        raise InputError("There is no such card or rule.")
    subject, name = view.item, _subject(view)
    if view.tab == RULES and view.item in MENDED_RULES:
        subject, name = MENDED_RULES[view.item], f"the {MENDED_RULES[view.item]}"
    return _started(view, ["balance", view.game.id, subject, "--report", STUDY], kind="fix", subject=name)


def cancel(view: View) -> View:
    job = view.jobs.running
    if job is None or f"{job.game}/{job.number}" != view.given.get("job"):
        raise InputError("That job has ended already.")
    job.note(cancelled=True)
    view.jobs.stop()
    return view.moved_to(view.tab, view.item, Notice("cancelled", job))


def resume(view: View) -> View:
    if view.job is None:
        raise InputError("There is no such result.")
    return view.moved_to(RESULTS, view.jobs.resume(view.job).number)


def _started(view: View, words: list[str], **about: Any) -> View:
    design, settings = view.design, view.settings
    reference = design.reference
    if any(change.table != OPTIONS for change in view.changes):
        # Or the edit of a High Tide card would be lost among the effects of High Tide itself.
        reference = design.with_options(design.reference_path, view.rulebook)
    about |= {
        "changes": [asdict(change) for change in edits(reference, view.rulebook)],
        "shared_options": [asdict(change) for change in edits(design.reference, reference)],
        "has_reference": design.reference_path.exists(),
        "settings": {key: settings[key] for key in ("with", "depth", "deals")},
    }
    files = {DESIGN: design.content, REFERENCE: design.as_variant(reference)}
    # After an upgrade, this moves what the earlier engine played to kept/.
    arguments = [*words, "--variant", DESIGN, *_size_flags(view), "--replace"]
    return view.moved_to(RESULTS, view.jobs.start(design.game, arguments, about, files).number)


def _size_flags(view: View) -> list[str]:
    settings, counts = view.settings, [str(count) for count in view.game.player_counts]
    if settings["with"] not in ("all", *counts):
        raise unknown("player count", settings["with"], counts)
    if settings["depth"] not in DEPTHS:
        raise unknown("depth", settings["depth"], DEPTHS)
    players = [count for count in counts if count != "1"] if settings["with"] == "all" else [settings["with"]]
    flags = ["--players", ",".join(players), "--depth", settings["depth"]]
    if not settings["deals"]:
        return flags
    deals = _number(view, "deals")
    if not (deals.is_integer() and MIN_DEALS <= deals <= MAX_DEALS):
        raise InputError(f"The number of deals must be whole, and from {MIN_DEALS} to {MAX_DEALS:,}.")
    return [*flags, "--deals", str(int(deals))]


def _number(view: View, name: str) -> float:
    number = forms.number_in(str(view.given.get(name, "")))
    if isinstance(number, str):
        raise InputError(f"Type a number under '{name_of(name)}'.")
    return float(number)


def _subject(view: View) -> str:
    return (view.part or {}).get("name", name_of(view.item))
