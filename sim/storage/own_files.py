"""portsim deletes or overwrites a file only if it can show that it wrote those very bytes.

A folder's record holds a hash of each file written there. Any other file that is in the way moves to `kept/`.
"""

import hashlib
import json
import logging
import os
import shutil
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from sim.errors import InputError
from sim.formats import DamagedFileError, ForeignFileError, parse_stored
from sim.storage.folders import patiently, write_atomically
from sim.wording import listed

log = logging.getLogger("portsim")

RECORD_NAME, RECORD_FORMAT = ".portsim.json", 1
KEPT_FOLDER = "kept"
_SCRATCH = "scratch"  # in place of a hash


class FileInUseError(InputError):
    """All else was written."""


def read_record(folder: Path) -> dict[str, list[str]]:
    """Hashes by path in the folder, two while a file is being replaced. A damaged record proves nothing."""
    path = folder / RECORD_NAME
    try:
        files = parse_stored(path.read_bytes(), path, RECORD_FORMAT, {"files"})["files"]
        return {name: list(hashes) for name, hashes in files.items() if _is_inside(name)}
    except (OSError, DamagedFileError, ForeignFileError, TypeError, AttributeError):
        return {}


def record_scratch(folder: Path, names: Iterable[str]) -> None:
    """Call it before writing checkpoints, which are portsim's whatever they hold."""
    record = read_record(folder)
    if new := {name: [_SCRATCH] for name in names if name not in record}:
        _write_record(folder, record | new)


def write_files(folder: Path, files: Mapping[str, bytes], outdated: Iterable[str] = ()) -> None:
    """Writes `files` and takes the `outdated` ones away. One that the system refuses holds up no other."""
    record, keeper, blocked = read_record(folder), Keeper(folder), []
    for name, content in files.items():
        record[name] = [*record.get(name, ()), _hash(content)]
    _write_record(folder, record)  # first, so that a stop halfway leaves every file accounted for
    for name in dict.fromkeys([*files, *outdated]):
        path = folder / name
        try:
            if os.path.lexists(path) and not _is_unchanged(path, record.get(name, ())):
                keeper.take(name)
            if name in files:
                write_atomically(path, files[name])
                record[name] = record[name][-1:]
            else:
                delete(folder, name)
                record.pop(name, None)
        except PermissionError:
            blocked.append(str(path))
    _write_record(folder, record)
    keeper.tell("it was edited, or portsim has no record of writing it")
    if blocked:
        raise FileInUseError(
            f"{listed(blocked, 'and')}: cannot be replaced. The other files are written. Close it if it is "
            "open in a program such as Excel, or allow writing to it, and give the same command again."
        )


def delete_own(folder: Path) -> None:
    """Deletes the recorded files that nobody has edited, and the record."""
    for name, hashes in read_record(folder).items():
        if _is_unchanged(folder / name, hashes):
            delete(folder, name)
    (folder / RECORD_NAME).unlink(missing_ok=True)


def delete(folder: Path, name: str) -> None:
    """Also the subfolder that this leaves empty."""
    path = folder / name
    patiently(lambda: path.unlink(missing_ok=True))
    _drop_emptied(folder, path.parent)


def _drop_emptied(folder: Path, subfolder: Path) -> None:
    if subfolder != folder:
        with suppress(OSError):
            subfolder.rmdir()


class Keeper:
    """Moves files to a new `kept/N/` in their folder, under the paths that they had."""

    def __init__(self, folder: Path) -> None:
        places = (folder / KEPT_FOLDER / str(number) for number in count(1))
        self.place = next(place for place in places if not os.path.lexists(place))
        self._folder = folder
        self._names: list[str] = []

    def take(self, name: str) -> None:
        (self.place / name).parent.mkdir(parents=True, exist_ok=True)
        patiently(lambda: shutil.move(self._folder / name, self.place / name))
        _drop_emptied(self._folder, (self._folder / name).parent)
        self._names.append(name)

    def copy(self, name: str) -> None:
        write_atomically(self.place / name, (self._folder / name).read_bytes())
        self._names.append(name)

    def tell(self, reason: str) -> None:
        if self._names:
            first, *others = sorted(self._names, key=lambda name: "/" in name)
            more = f" So did {len(others)} more." if others else ""
            log.warning("%s moved to %s, as %s.%s", self._folder / first, self.place, reason, more)


def set_aside(folder: Path, names: Iterable[str], reason: str) -> None:
    keeper = Keeper(folder)
    for name in names:
        keeper.take(name)
    keeper.tell(reason)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _is_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts and bool(Path(name).parts)


def _is_unchanged(path: Path, hashes: Collection[str]) -> bool:
    if not path.is_file() or path.is_symlink():
        return False
    return _SCRATCH in hashes or _hash(path.read_bytes()) in hashes


def _write_record(folder: Path, record: Mapping[str, list[str]]) -> None:
    text = json.dumps({"format": RECORD_FORMAT, "files": record}, indent=1, sort_keys=True)
    write_atomically(folder / RECORD_NAME, text + "\n")
