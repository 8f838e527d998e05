"""Output folders that survive a stop at any moment: one writer, whole files, and a manifest."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock, Timeout

from sim.errors import InputError

LOCK_NAME = ".lock"
_PARTIAL = ".partial"
# Left by file managers and git in a folder that its owner thinks of as empty.
_LITTER = {LOCK_NAME, ".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep", ".gitignore"}


def write_atomically(path: Path, content: bytes | str) -> None:
    """Afterwards the file is whole, or as it was before. Text is written as UTF-8."""
    partial = path.with_name(f".{uuid4().hex}{_PARTIAL}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder and refuses a second writer. The system frees the lock if its holder is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK_NAME)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"{folder}: another portsim is writing there. Wait for it, or choose another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()


def read_manifest(path: Path, newest_format: int) -> dict[str, Any]:
    """A JSON object whose `format` this portsim can read."""
    try:
        manifest = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}.") from None
    if not isinstance(manifest, dict) or type(manifest.get("format")) is not int:
        raise InputError(f"{path}: not written by portsim, as it has no format number.")
    if manifest["format"] > newest_format:
        raise InputError(
            f"{path}: it has the newer format {manifest['format']}, and this portsim reads up to format "
            f"{newest_format}. Upgrade portsim to use it."
        )
    return manifest


@contextmanager
def claimed(folder: Path, what: str, manifest: Mapping[str, Any], *, replace: bool = False) -> Iterator[None]:
    """Locks `folder` for the work that `manifest` describes, and stores that as `<what>.json`.

    The folder must be new, empty or hold the same manifest. With `replace` it may hold another of the same
    name, and is then emptied. The manifest has a whole number `format`.
    """
    path, text = folder / f"{what}.json", json.dumps(manifest, indent=1)
    wanted = json.loads(text)
    _holds_other_work(path, wanted, replace)  # refuses before a lock file is left in a stranger's folder
    with locked(folder):
        if _holds_other_work(path, wanted, replace):
            _empty(folder, keep={path.name, *_LITTER})
            write_atomically(path, text + "\n")
        elif not path.exists():
            write_atomically(path, text + "\n")
        for partial in folder.rglob(f".*{_PARTIAL}"):
            partial.unlink()
        yield


def _holds_other_work(path: Path, wanted: Mapping[str, Any], replace: bool) -> bool:
    """Raises unless the folder is free to use or to replace."""
    folder, what = path.parent, path.stem
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and a {what} needs a folder.")
    if not path.exists():
        names = sorted(entry.name for entry in folder.glob("*") if entry.suffix != _PARTIAL)
        if foreign := [name for name in names if name not in _LITTER]:
            raise InputError(
                f"{folder}: it holds other files, such as {foreign[0]}, and no {what}. "
                "Choose a new or empty folder."
            )
        return False
    stored = read_manifest(path, wanted["format"])
    differing = [key for key in {**wanted, **stored} if stored.get(key) != wanted.get(key)]
    if differing and not replace:
        raise InputError(
            f"{folder}: it holds another {what}, which differs in: {', '.join(differing)}. "
            "Choose another folder, or add --replace to delete what is there."
        )
    return bool(differing)


def _empty(folder: Path, keep: set[str]) -> None:
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry.name not in keep:
            entry.unlink()
