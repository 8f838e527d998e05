"""Which files of a study folder are portsim's. It needs no library, so that `make clean` needs no install."""

import re
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sim.storage.own_files import FileInUseError, delete, forget, read_record, write_files

STUDY_FORMAT = 1
STUDY_MANIFEST = "study.json"
CHECKPOINT_FOLDER = "checkpoints"
MAIN_FILES = ("report.html", "report.md", "report.xlsx", "findings.csv")
SUMMARY_FILES = ("summary.html", "summary.md")
SIDE_FOLDERS = ("figures", "replays")
# An index reads and edits the reports beside it, which other threads may be replacing.
REPORTS_LOCK = threading.RLock()

_LINKED_FILE = re.compile(r"\]\(((?:figures|replays)/[a-z0-9_-]+\.(?:svg|md))\)")
_CHECKPOINT = re.compile(
    r"[0-9a-f]{24}\.npz|(tuning-([0-9]+|(before|after)-[0-9]+)|exploit-\w+-[0-9a-f]{12})\.json"
)


def replace_report(folder: Path, files: Mapping[str, bytes]) -> None:
    with REPORTS_LOCK:
        # Earlier releases wrote no summary, so one that the record lacks is the user's.
        summaries = [name for name in read_record(folder) if name in SUMMARY_FILES]
        write_files(folder, files, outdated=[*MAIN_FILES, *summaries, *_side_files(folder)])


def clear_study(folder: Path, keep: bool) -> None:
    if keep:
        forget(folder)
    # An open workbook is reported when the new report is written.
    with suppress(FileInUseError):
        replace_report(folder, {})
    delete_checkpoints(folder)


def delete_checkpoints(folder: Path) -> None:
    for path in list((folder / CHECKPOINT_FOLDER).glob("*")):
        if _CHECKPOINT.fullmatch(path.name) and path.is_file() and not path.is_symlink():
            delete(folder, f"{CHECKPOINT_FOLDER}/{path.name}")


def _side_files(folder: Path) -> list[str]:
    """The figures and replays of the report now in the folder. With no record, its links name them."""
    record, markdown = read_record(folder), folder / "report.md"
    if markdown.name in record or not markdown.is_file():
        return [name for name in record if Path(name).parent.name in SIDE_FOLDERS]
    return _LINKED_FILE.findall(markdown.read_text(encoding="utf-8", errors="replace"))
