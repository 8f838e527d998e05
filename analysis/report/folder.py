"""Writes a study folder."""

from pathlib import Path

from analysis.report.markdown import markdown_files
from analysis.report.page import report_page, summary_page
from analysis.report.sheets import findings_csv, workbook
from analysis.report.writing import Report
from sim.storage.study_folder import replace_report


def write_report(report: Report, folder: Path) -> None:
    """Nothing is written until every format is made."""
    texts = markdown_files(report) | {
        "report.html": report_page(report),
        "summary.html": summary_page(report),
    }
    files = {name: text.encode() for name, text in texts.items()}
    replace_report(
        folder, files | {"findings.csv": findings_csv(report.findings), "report.xlsx": workbook(report)}
    )
