"""Writes a study folder."""

from pathlib import Path
from urllib.parse import quote

from analysis.report.exhibits import Grid
from analysis.report.index import index_address
from analysis.report.markdown import PICTURE, markdown_files
from analysis.report.page import figure_file, report_page, summary_page
from analysis.report.sheets import findings_csv, workbook
from analysis.report.summary import SUMMARY_NAME, CardLink, Summary
from analysis.report.writing import Report
from sim.storage.study_folder import replace_report

PICTURE_ROWS, PICTURE_WIDTH = 7, 480


def write_report(report: Report, folder: Path) -> None:
    """Nothing is written until every format is made."""
    index = index_address(folder)
    texts = markdown_files(report) | {
        "report.html": report_page(report, index),
        "summary.html": summary_page(report, index),
        SUMMARY_NAME: _summary(report).as_json(),
    }
    if report.opening:
        first = report.opening[0]
        texts[PICTURE] = figure_file(
            first.glimpse(PICTURE_ROWS) if isinstance(first, Grid) else first, PICTURE_WIDTH
        )
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    files |= {"findings.csv": findings_csv(report.findings), "report.xlsx": workbook(report)}
    replace_report(folder, files)


def _summary(report: Report) -> Summary:
    return Summary(
        study=report.study,
        game=report.game,
        title=report.title,
        claim=report.claim,
        picture=PICTURE if report.opening else "",
        cards=[CardLink(page.title, f"report.html#{quote(page.id)}") for page in report.pages],
    )
