"""Keeps a table short where the report is read, and whole in a folded section and the workbook."""

from dataclasses import replace

import polars as pl

from analysis.report.document import Block, DataTable, Section


def shortened(table: DataTable, most_rows: int, by: str | None = None) -> list[Block]:
    """Shows the first rows, or those that are highest in the column `by`, in the table's own order."""
    rows = table.frame.height
    if rows <= most_rows:
        return [table]
    place = pl.col(by).rank("ordinal", descending=True) if by else pl.int_range(1, rows + 1)
    title = f"{table.title}: {most_rows} of {rows} rows"
    short = replace(table, title=title, frame=table.frame.filter(place <= most_rows), sheet=False)
    return [short, Section(f"All {rows} rows", [table], folded=True)]
