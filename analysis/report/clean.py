"""`python -m analysis.report.clean FOLDER` deletes the index and the studies in FOLDER, and nothing else."""

import sys
from contextlib import suppress
from pathlib import Path

from sim.errors import InputError
from sim.storage.folders import LOCK_NAME, read_own_manifest
from sim.storage.own_files import delete_unchanged
from sim.storage.study_folder import STUDY_FORMAT, STUDY_MANIFEST, delete_checkpoints


def clean(folder: Path) -> None:
    for manifest in sorted(folder.glob(f"*/{STUDY_MANIFEST}")):
        if not manifest.parent.is_symlink():
            with suppress(InputError):  # not a study that this portsim knows
                _clean_study(manifest)
    delete_unchanged(folder)
    if folder.is_dir() and any(folder.iterdir()):
        print(f"{folder} stays: it holds files that were edited, or that portsim has no record of writing.")
    elif folder.is_dir() and not folder.is_symlink():
        folder.rmdir()


def _clean_study(manifest: Path) -> None:
    folder = manifest.parent
    read_own_manifest(manifest, STUDY_FORMAT)
    delete_unchanged(folder)
    delete_checkpoints(folder)
    (folder / LOCK_NAME).unlink(missing_ok=True)
    # Beside other files the manifest stays, or the next study would refuse the folder.
    if list(folder.iterdir()) == [manifest]:
        manifest.unlink()
        folder.rmdir()


if __name__ == "__main__":
    try:
        clean(Path(sys.argv[1]))
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
