"""The actions that change a design. Each takes the view as it was, and returns the one to show."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory

from analysis.workbench import forms
from analysis.workbench.design import CREDITS, Data, Place, edits, part_at
from analysis.workbench.jobs import DESIGN
from analysis.workbench.view import Notice, View
from sim.contract import LONGEST_NAME
from sim.errors import InputError
from sim.inputs.problems import MAX_PROBLEMS_SHOWN, refusal
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shipped import OPTIONS
from sim.inputs.toml_files import MAX_FILE_BYTES
from sim.storage.folders import write_atomically

SUFFIXES = (".xlsx", ".csv", ".toml")


def edit(view: View) -> View:
    typed = forms.read(view.part_shape, view.given) if view.part or view.is_deck else None
    if typed is None:
        raise InputError("There is no such card or rule.")
    cursor = None
    if how := view.given.get("how"):
        root = forms.Field(view.part_shape, typed)
        cursor = forms.reshape(root, how, view.given.get("field", ""), view.given.get("choice", ""))
    edited = replace(view, typed=typed, cursor=cursor)
    if view.part_stamp not in (view.given.get("seen"), view.given.get("instead_of")):
        return replace(edited, is_in_conflict=True)
    # With the shipped credits, a card that is typed back as it was is the shipped card again.
    credited = view.shipped_part or view.part or {}
    card = typed | {key: credited[key] for key in CREDITS if key in credited}
    if view.part and forms.draft_of(view.part_shape, view.part) == typed:
        return edited
    return replace(edited, problems=view.design.put({view.place: card}))


def add(view: View) -> View:
    name = str(view.given.get("name", "")).strip()[:LONGEST_NAME]
    card = forms.blank(view.part_shape)
    if "price" in view.part_shape.fields:
        card["price"] = 1  # or nobody could gain it
    return _added(replace(view, given={**view.given, "search": ""}), card, name)  # a search would hide it


def copy(view: View) -> View:
    card = forms.draft_of(view.part_shape, _open_card(view))
    return _added(view, card, f"{card['name']} copy"[-LONGEST_NAME:])


def _added(view: View, card: Data, name: str) -> View:
    key = view.design.free_id(name)
    _put(view, {(view.tab, key): card | {"name": name}})
    return replace(view.moved_to(view.tab, key), cursor=("name",))


def remove(view: View) -> View:
    name = _open_card(view)["name"]
    _put(view, {view.place: None})
    return view.moved_to(view.tab, view.item if view.shipped_part else "", Notice("removed", name))


def reset(view: View) -> View:
    if view.shipped_part is None:
        raise InputError("The shipped game has no such card or rule.")
    with _telling(view, "reset") as told:
        _put(view, {view.place: view.shipped_part})
    return told


def turn_on(view: View) -> View:
    if not view.missing_option:
        raise InputError("That card needs no further option.")
    with _telling(view, "turned on") as told:
        _put(view, {(OPTIONS,): {**dict(getattr(view.rulebook, OPTIONS)), view.missing_option: True}})
    return told


def undo(view: View) -> View:
    with _telling(view, "undone") as told:
        view.design.undo()
    return told


def redo(view: View) -> View:
    with _telling(view, "redone") as told:
        view.design.redo()
    return told


def bring_in(view: View) -> View:
    upload, design = view.given.get("file", ""), view.design
    if not getattr(upload, "filename", ""):
        raise InputError("Choose a file first.")
    under = [design.path] if view.given.get("on_top") and design.path.exists() else []
    with TemporaryDirectory() as folder, _telling(view, "brought in") as told:
        path = Path(
            folder, "file" + next((end for end in SUFFIXES if upload.filename.lower().endswith(end)), "")
        )
        path.write_bytes(upload.file.read(MAX_FILE_BYTES + 1))
        try:
            with _warnings() as warnings:
                rulebook = load_rulebook(design.game, [*under, path])
        except InputError as error:
            raise InputError(str(error).replace(str(path), upload.filename)) from None
        design.save(design.as_variant(rulebook))
    if told.notice:
        named = (one.getMessage().replace(str(path), upload.filename) for one in warnings.buffer)
        told.notice = replace(told.notice, warnings=tuple(named))
    return told


def take_fix(view: View) -> View:
    """Only the cards and rules that the fix changes are touched, so later edits of others stay."""
    job, design = view.job, view.design
    files = [one["file"] for one in job.candidates] if job else []
    if job is None or view.given.get("file") not in files:
        raise InputError("That result has no such fix.")
    searched = design.rulebook_in(job.folder / DESIGN)
    fixed = design.rulebook_in(job.report.parent / view.given["file"])
    places = {(one.table, one.card) if one.card else (one.table,) for one in edits(searched, fixed)}
    with _telling(view, "fixed") as told:
        _put(view, {place: part_at(fixed, place) for place in places})
    return told


def restore(view: View) -> View:
    with _telling(view, "restored") as told:
        view.design.save(_design_of_result(view))
    return told


def set_reference(view: View) -> View:
    design, source = view.design, view.given.get("source")
    if source == "shipped":
        design.reference_path.unlink(missing_ok=True)
    else:
        content = _design_of_result(view) if source == "result" else design.content
        write_atomically(design.reference_path, content)
    return view.moved_to(view.tab, view.item, Notice("reference", source))


def _design_of_result(view: View) -> bytes:
    if view.job is None:
        raise InputError("There is no such result.")
    return view.job.read(DESIGN)


def _open_card(view: View) -> Data:
    if not (view.is_deck and view.part):
        raise InputError("There is no such card.")
    return view.part


def _put(view: View, parts: dict[Place, Data | None]) -> None:
    if problems := view.design.put(parts):
        raise refusal("", problems, {})


@contextmanager
def _telling(view: View, kind: str) -> Iterator[View]:
    """Gives the view to show afterwards, whose notice lists what has changed."""
    before, told = None if view.fault else view.rulebook, view.moved_to(view.tab, view.item)
    yield told
    told.notice = Notice(kind, None if before is None or told.fault else edits(before, told.rulebook))


@contextmanager
def _warnings() -> Iterator[BufferingHandler]:
    log, handler = logging.getLogger("portsim"), BufferingHandler(capacity=100 * MAX_PROBLEMS_SHOWN)
    log.addHandler(handler)
    try:
        yield handler
    finally:
        log.removeHandler(handler)
