"""The table of the columns of findings.csv."""

from analysis.lab.findings import COLUMNS, FURTHER_COLUMNS
from tests.manual.measures import quoted
from tests.manual.tables import table


def markdown():
    rows = [(quoted([name]), meaning) for name, (_, meaning) in COLUMNS.items()]
    rows += [(quoted(names), meaning) for names, meaning in FURTHER_COLUMNS.items()]
    return table(("Column", "Meaning"), rows)
