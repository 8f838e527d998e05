"""Output folders that survive a stop at any moment: one writer, whole files, and a manifest."""

import errno
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from sim.errors import InputError

LOCK_NAME = ".lock"
_PARTIAL = ".partial"
_MOVE_TRIES = 20
# Left by file managers and git in a folder that its owner thinks of as empty.
LITTER = {LOCK_NAME, ".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep", ".gitignore"}
_IN_EVERY_MANIFEST = {"version", "engine", "game", "players", "policies", "rules"}
_RESTORE = "Restore it from a copy, or give the command that wrote it a new folder with --out."


def write_atomically(
    path: Path, content: bytes | str, *, sync: bool = True, make_way: Callable[[], object] = lambda: None
) -> None:
    """The one way to write a file. Afterwards it is whole, or as it was before. Text is written as UTF-8.

    A file that is replaced keeps its mode, and a link stays one. `make_way` may move the old file, and is
    called only once the new one is safely written. Without `sync` a power cut may damage the file.
    """
    raw, target = content.encode() if isinstance(content, str) else content, Path(os.path.realpath(path))
    partial = target.with_name(f".{uuid4().hex}{_PARTIAL}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("w+b") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, partial)
            file.write(raw)
            file.flush()
            if sync:
                os.fsync(file.fileno())
            file.seek(0)
            if file.read() != raw:
                raise OSError(errno.EIO, "what was written does not read back the same")
        make_way()
        move(partial, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def move(source: Path, target: Path) -> None:
    """Tries for a second, as Windows refuses while a virus scanner or an indexer has either file open."""
    for _ in range(_MOVE_TRIES):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(1 / _MOVE_TRIES)
    source.replace(target)


def is_partial(path: Path) -> bool:
    """Whether `write_atomically` was killed while writing it."""
    return bool(re.fullmatch(rf"\.[0-9a-f]{{32}}\{_PARTIAL}", path.name))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder and refuses a second writer. The system frees the lock if its holder is killed."""
    from filelock import FileLock, Timeout  # here, as `make clean` uses this module with nothing installed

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


def read_manifest(path: Path, newest_format: int, advice: str = _RESTORE) -> dict[str, Any]:
    """A JSON object whose `format` this portsim can read. `advice` says what to do about a damaged one."""
    try:
        manifest = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        state = "damaged" if path.stat().st_size else "empty"
        raise InputError(f"{path}: the file is {state}. {advice}") from None
    if not isinstance(manifest, dict) or type(manifest.get("format")) is not int:
        raise _foreign(path)
    refuse_newer(path, manifest["format"], newest_format)
    return manifest


def read_own_manifest(path: Path, newest_format: int, advice: str = _RESTORE) -> dict[str, Any]:
    """Other programs have format numbers too."""
    manifest = read_manifest(path, newest_format, advice)
    if not manifest.keys() >= _IN_EVERY_MANIFEST:
        raise _foreign(path)
    return manifest


def refuse_newer(path: Path, found: int, newest_format: int) -> None:
    if found > newest_format:
        raise InputError(
            f"{path}: it has the newer format {found}, and this portsim reads up to format "
            f"{newest_format}. Upgrade portsim to use it."
        )


def _foreign(path: Path) -> InputError:
    return InputError(f"{path}: not written by portsim, so it is left alone. Choose another folder.")
