"""Writes a study folder."""

from os import PathLike
from pathlib import Path

from analysis.report.document import FINDINGS_COLUMNS, Report
from analysis.report.markdown import SIDE_FILE, markdown_files
from analysis.report.page import report_page
from analysis.report.sheets import findings_csv, workbook
from sim.folders import write_atomically


def write_report(report: Report, folder: str | PathLike[str]) -> Path:
    """Writes every format and returns the page's path. Nothing is written until all of them are made."""
    if missing := [name for name in FINDINGS_COLUMNS if name not in report.findings.columns]:
        raise ValueError(f"The findings lack the columns {missing}.")
    folder = Path(folder)
    files = {name: text.encode() for name, text in markdown_files(report).items()}
    files["findings.csv"] = findings_csv(report.findings)
    files["report.xlsx"] = workbook(report)
    files["report.html"] = report_page(report).encode()
    stale = _side_files(folder) - set(files)
    for name, content in files.items():
        write_atomically(folder / name, content)
    for name in stale:
        (folder / name).unlink(missing_ok=True)
    return folder / "report.html"


def _side_files(folder: Path) -> set[str]:
    """The figures and replays of the report now in the folder. Other files there are the user's."""
    try:
        return set(SIDE_FILE.findall((folder / "report.md").read_text(encoding="utf-8", errors="replace")))
    except OSError:
        return set()
