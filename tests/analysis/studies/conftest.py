import polars as pl
import pytest
import tomlkit

from analysis.cli import main
from analysis.report.folder import write_report
from tests import toy_policies
from tests.command_lines import overridden


@pytest.fixture
def portsim(monkeypatch, tmp_path, capsys):
    """Runs a command line in an empty folder, and returns (exit code, all that it printed)."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        code = main(overridden(line.split(), list(map(str, more))))
        printed = capsys.readouterr()
        return code, printed.out + printed.err

    return run


@pytest.fixture
def toy_game(monkeypatch, tmp_path):
    """Huts 0 to 7 cost 6 and are worth 6 to 13. The bot buys for a profit of 4, or else rolls a die."""
    toy_policies.install(monkeypatch, tmp_path / "configs")


@pytest.fixture
def write(tmp_path):
    def write(name, **content):
        (tmp_path / name).write_text(tomlkit.dumps(content))
        return tmp_path / name

    return write


@pytest.fixture
def finding(tmp_path):
    def finding(subject, measure, **others):
        rows = pl.read_csv(tmp_path / "out" / "findings.csv", infer_schema_length=None)
        return rows.row(by_predicate=pl.all_horizontal(
            pl.col(key) == value for key, value in {"subject": subject, "measure": measure, **others}.items()
        ), named=True)  # fmt: skip

    return finding


@pytest.fixture
def reports(monkeypatch):
    """Those that commands have written."""
    written = []

    def write_and_note(report, folder):
        written.append(report)
        write_report(report, folder)

    monkeypatch.setattr("analysis.studies.catalogue.write_report", write_and_note)
    return written
