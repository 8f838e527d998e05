"""Writes a study folder."""

from os import PathLike
from pathlib import Path

from analysis.report.document import FINDINGS_COLUMNS, Report
from analysis.report.index import index_address
from analysis.report.markdown import markdown_files
from analysis.report.page import report_page, summary_page, with_index_link
from analysis.report.sheets import findings_csv, workbook
from sim.storage.study_folder import replace_report


def write_report(report: Report, folder: str | PathLike[str]) -> Path:
    """Writes every format and returns the page's path. Nothing is written until all of them are made."""
    if missing := [name for name in FINDINGS_COLUMNS if name not in report.findings.columns]:
        raise ValueError(f"The findings lack the columns {missing}.")
    folder = Path(folder)
    files = {name: text.encode() for name, text in markdown_files(report).items()}
    files["findings.csv"] = findings_csv(report.findings)
    files["report.xlsx"] = workbook(report)
    for name, page in (("report.html", report_page(report)), ("summary.html", summary_page(report))):
        files[name] = with_index_link(page, index_address(folder)).encode()
    replace_report(folder, files)
    return folder / "report.html"
