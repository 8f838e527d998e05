"""`python -m analysis.report.clean FOLDER [ENVIRONMENT]` deletes the index and the studies in FOLDER.

It refuses while a study writes there, or any portsim runs from ENVIRONMENT, which `make clean` then deletes.
"""

import fcntl
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sim.errors import InputError
from sim.storage.folders import LOCK_NAME, read_manifest
from sim.storage.own_files import delete_own
from sim.storage.study_folder import (
    ADAPTED_FOLDER,
    CHECKPOINT_FOLDER,
    STUDY_FORMAT,
    STUDY_MANIFEST,
    delete_subfolders,
)


def clean(folder: Path, *environments: Path) -> None:
    with ExitStack() as held:
        for lock in filter(Path.exists, [*sorted(folder.glob(f"*/{LOCK_NAME}")), *environments]):
            held.enter_context(_unused(lock))
        for manifest in sorted(folder.glob(f"*/{STUDY_MANIFEST}")):
            if not manifest.parent.is_symlink():
                with suppress(InputError):  # not a study that this portsim knows
                    _clean_study(manifest)
        delete_own(folder)
    if folder.is_dir() and any(folder.iterdir()):
        print(f"{folder} stays: it holds files that were edited or set aside, or that portsim did not write.")
    elif folder.is_dir() and not folder.is_symlink():
        folder.rmdir()


@contextmanager
def _unused(lock: Path) -> Iterator[None]:
    """Takes the lock as filelock does, which may not be installed."""
    descriptor = os.open(lock, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            place = lock if lock.is_dir() else lock.parent
            raise InputError(
                f"{place}: a portsim that is running uses it, so nothing was deleted. Wait for it to end."
            ) from None
        yield
    finally:
        os.close(descriptor)


def _clean_study(manifest: Path) -> None:
    folder = manifest.parent
    read_manifest(manifest, STUDY_FORMAT)
    delete_own(folder)
    delete_subfolders(folder, CHECKPOINT_FOLDER, ADAPTED_FOLDER)
    (folder / LOCK_NAME).unlink(missing_ok=True)
    # Beside other files the manifest stays, or the next study would refuse the folder.
    if list(folder.iterdir()) == [manifest]:
        manifest.unlink()
        folder.rmdir()


if __name__ == "__main__":
    try:
        clean(*map(Path, sys.argv[1:]))
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
