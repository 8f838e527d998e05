"""Output folders that survive a stop at any moment: one writer, whole files, and a manifest."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Final, Literal
from uuid import uuid4

from sim.errors import InputError
from sim.formats import parse_stored

LOCK_NAME = ".lock"
_PARTIAL = ".partial"
_TRIES = 20
# Left by file managers and git in a folder that its owner thinks of as empty.
LITTER = {LOCK_NAME, ".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep", ".gitignore"}
_IN_EVERY_MANIFEST = {"version", "engine", "game", "players", "policies", "rules"}

# What happens to other work in a folder: it is refused, deleted or moved to `kept/`.
Replace = bool | Literal["set aside"]
SET_ASIDE: Final = "set aside"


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
        patiently(lambda: partial.replace(target))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def patiently(action: Callable[[], object]) -> None:
    """Tries for a second, as Windows refuses to move or delete a file that a virus scanner has open."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            action()
            return
        time.sleep(1 / _TRIES)
    action()


def is_partial(path: Path) -> bool:
    """Whether `write_atomically` was killed while writing it."""
    return bool(re.fullmatch(rf"\.[0-9a-f]{{32}}\{_PARTIAL}", path.name))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder and refuses a second writer. The system frees the lock if its holder is killed."""
    from filelock import FileLock, Timeout  # here, as `make clean` uses this module with nothing installed

    mark_environment_in_use()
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


@cache
def mark_environment_in_use() -> None:
    """Until this process ends, `make clean` refuses to delete the environment that it runs from."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):  # not every file system has locks
            fcntl.flock(os.open(sys.prefix, os.O_RDONLY), fcntl.LOCK_SH | fcntl.LOCK_NB)


def read_manifest(path: Path, newest_format: int) -> dict[str, Any]:
    return parse_stored(path.read_bytes(), path, newest_format, _IN_EVERY_MANIFEST)
