"""Takes a folder for a run or a study. Only the engine that began a piece of work goes on with it."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.play.runs import TABLES
from sim.storage.folders import (
    LITTER,
    SET_ASIDE,
    Replace,
    is_partial,
    locked,
    read_manifest,
    write_atomically,
)
from sim.storage.manifests import differences, is_same_engine
from sim.storage.own_files import KEPT_FOLDER, Keeper
from sim.storage.study_folder import ADAPTED_FOLDER, CHECKPOINT_FOLDER, REPORTS_LOCK, SIDE_FOLDERS

_OWN_SUBFOLDERS = (*TABLES, *SIDE_FOLDERS, CHECKPOINT_FOLDER, ADAPTED_FOLDER)


@contextmanager
def claimed(
    path: Path,
    manifest: Mapping[str, Any],
    parts: Callable[[Path], Iterable[str]],
    clear: Callable[[Path], None],
    replace: Replace,
) -> Iterator[None]:
    """Locks the folder of `path` for the work that `manifest` describes, and stores that in `path`.

    The folder must be new, empty or hold the same work. With `replace` it may hold other work of the same
    sort. Then either its `parts` move to `kept/`, or `clear` deletes it.
    """
    folder, wanted = path.parent, json.loads(json.dumps(manifest))
    _other_work(path, wanted, replace)  # refuses before a lock file is left in a stranger's folder
    with locked(folder):
        other = _other_work(path, wanted, replace)
        if other and (replace == SET_ASIDE or _is_for_another_engine(other, wanted)):
            names, keeper = list(parts(folder)), Keeper(folder)
            keeper.copy(path.name)  # one stays until the new one is written, or the folder would be refused
            with REPORTS_LOCK:
                for name in names:
                    keeper.take(name)
            keeper.tell(f"it belongs to the earlier {path.stem}")
        elif other:
            clear(folder)
        if other or not path.exists():
            write_manifest(path, manifest)
        for place in (folder, *(folder / name for name in _OWN_SUBFOLDERS)):
            for partial in filter(is_partial, place.glob(".*")):
                partial.unlink()
        yield


def write_manifest(path: Path, manifest: Mapping[str, Any]) -> None:
    write_atomically(path, json.dumps(manifest, indent=1) + "\n")


def _is_for_another_engine(other: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    """This engine could not play such work again, so it is never deleted."""
    return other["version"] != wanted["version"] or not differences(other, wanted)


def _other_work(path: Path, wanted: Mapping[str, Any], replace: Replace) -> dict[str, Any] | None:
    """The manifest of what has to make way. Raises unless the folder is free to use or to replace."""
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
    stored = read_manifest(path, wanted["format"])
    differing = differences(stored, wanted)
    if not differing and is_same_engine(stored, wanted):
        return None
    if replace:
        return stored
    if _is_for_another_engine(stored, wanted):
        raise InputError(
            f"{folder}: another version of portsim played this {what}, and only that one can add to it. "
            "It can still be read. Choose another folder, or add --replace to move it to "
            f"{KEPT_FOLDER}/ and start again."
        )
    raise InputError(
        f"{folder}: it holds another {what}, which differs in: {', '.join(differing)}. "
        f"Choose another folder, or add --replace to delete that {what}."
    )
