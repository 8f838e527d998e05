"""Takes a folder for a run or a study, and tells whether it holds the same one already."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.play.runs import TABLES
from sim.storage.folders import LITTER, is_partial, locked, read_own_manifest, write_atomically
from sim.storage.manifests import differences, is_by_another_engine, is_same_engine

_OWN_SUBFOLDERS = (*TABLES, "figures", "replays", "checkpoints")


@contextmanager
def claimed(
    path: Path, manifest: Mapping[str, Any], clear: Callable[[Path, bool], None], *, replace: bool = False
) -> Iterator[bool]:
    """Locks the folder of `path` for the work that `manifest` describes, and stores that in `path`.

    The folder must be new, empty or hold the same work. With `replace` it may hold other work of the same
    sort, which `clear(folder, keep)` takes away. Yields whether another engine began the same work: its
    manifest then stays.
    """
    folder, wanted = path.parent, json.loads(json.dumps(manifest))
    _stored(path, wanted, replace)  # refuses before a lock file is left in a stranger's folder
    with locked(folder):
        stored = _stored(path, wanted, replace)
        if stored is not None and differences(stored, wanted):
            clear(folder, _may_be_an_upgrade(stored, wanted))
            stored = None
        if stored is None:
            write_manifest(path, manifest)
        for place in (folder, *(folder / name for name in _OWN_SUBFOLDERS)):
            for partial in filter(is_partial, place.glob(".*")):
                partial.unlink()
        yield stored is not None and not is_same_engine(stored, wanted)


def write_manifest(path: Path, manifest: Mapping[str, Any]) -> None:
    write_atomically(path, json.dumps(manifest, indent=1) + "\n")


def _may_be_an_upgrade(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    """The same command asks for other work once the shipped cards or bots have changed."""
    shipped = {"rules", "rules_before", "policies"}
    return shipped.issuperset(differences(stored, wanted)) and is_by_another_engine(stored)


def _stored(path: Path, wanted: Mapping[str, Any], replace: bool) -> dict[str, Any] | None:
    """Raises unless the folder is free to use or to replace."""
    folder, what = path.parent, path.stem
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and a {what} needs a folder.")
    if not path.exists():
        names = sorted(entry.name for entry in folder.glob("*") if not is_partial(entry))
        if foreign := [name for name in names if name not in LITTER]:
            raise InputError(
                f"{folder}: it holds other files, such as {foreign[0]}, and no {what}. "
                "Choose a new or empty folder."
            )
        return None
    stored = read_own_manifest(path, wanted["format"])
    if not replace and (differing := differences(stored, wanted)):
        advice = f"Choose another folder, or add --replace to delete that {what}."
        if _may_be_an_upgrade(stored, wanted):
            advice = (
                "Another version of portsim played it, whose cards or bots may have differed. "
                "Choose another folder, or add --replace to set it aside and start again."
            )
        raise InputError(
            f"{folder}: it holds another {what}, which differs in: {', '.join(differing)}. {advice}"
        )
    return stored
