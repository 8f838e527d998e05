"""Which files of a study folder are portsim's. It needs no library, so that `make clean` needs no install."""

import os
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sim.storage.own_files import RECORD_NAME, FileInUseError, delete_own, read_record, write_files

STUDY_FORMAT = 1
STUDY_MANIFEST = "study.json"
CHECKPOINT_FOLDER, ADAPTED_FOLDER = "checkpoints", "adapted"  # each has a record of its own
MAIN_FILES = ("report.html", "report.md", "report.xlsx", "findings.csv")
SIDE_FOLDERS = ("cards", "figures", "replays")
# An index reads the reports beside it, which other threads may be replacing.
REPORTS_LOCK = threading.RLock()


def replace_report(folder: Path, files: Mapping[str, bytes]) -> None:
    with REPORTS_LOCK:
        write_files(folder, files, outdated=[*MAIN_FILES, *read_record(folder)])


def study_parts(folder: Path) -> list[str]:
    names = dict.fromkeys([*MAIN_FILES, *read_record(folder), RECORD_NAME, CHECKPOINT_FOLDER, ADAPTED_FOLDER])
    return [name for name in names if os.path.lexists(folder / name)]


def clear_study(folder: Path) -> None:
    # An open workbook is reported when the new report is written.
    with suppress(FileInUseError):
        replace_report(folder, {})
    delete_subfolders(folder, CHECKPOINT_FOLDER, ADAPTED_FOLDER)


def delete_subfolders(folder: Path, *names: str) -> None:
    for name in names:
        delete_own(folder / name)
        with suppress(OSError):
            (folder / name).rmdir()
