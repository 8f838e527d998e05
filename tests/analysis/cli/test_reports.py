import shutil
import subprocess
import sys
import threading
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from analysis.cli import main, side_by_side
from analysis.report.folder import write_report
from sim.errors import InputError
from sim.storage.own_files import FileInUseError
from tests.analysis.report.sample import bare_report
from tests.released.test_stored_files import VARIANTS

ROOT = Path(__file__).parents[3]
HARBOUR = [
    "harbour-buildings",
    "harbour-buildings-high-tide",
    "harbour-boats",
    "harbour-strategies",
    "harbour-pacing",
]
LE_HAVRE = ["le-havre-buildings", "le-havre-loans", "le-havre-strategies", "le-havre-pacing"]


@pytest.fixture
def studied(monkeypatch, tmp_path):
    """The options of each folder's study, which is not played."""
    options, report = {}, bare_report()

    def write_study(name, settings, out, runner, progress, replace):
        options[out.name] = dict(settings.rulebook.options)
        write_report(report, out)
        if settings.seed == 1:
            raise FileInUseError(f"{out.name} is open")
        return report

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(side_by_side, "write_study", write_study)
    monkeypatch.setattr(side_by_side, "compiling", lambda games: nullcontext({}))
    return options


@pytest.mark.parametrize(
    ("arguments", "folders"),
    [
        ([], HARBOUR + LE_HAVRE),
        (["--game", "le-havre"], LE_HAVRE),
        (["--variant", str(VARIANTS / "harbour_whole.xlsx")], HARBOUR),
        (["boats", "loans"], ["harbour-boats", "le-havre-loans"]),
    ],
)
def test_each_report_is_written_and_listed(studied, arguments, folders):
    assert main(["reports", *arguments]) == 0
    assert set(studied) == set(folders)
    with_tide = HARBOUR if "--variant" in arguments else HARBOUR[1:]  # that file switches it on
    assert {name for name in studied if studied[name].get("high_tide")} == {*folders} & {*with_tide}
    index = Path("reports/latest/index.html").read_text(encoding="utf-8")
    assert all(f"{name}/report.html" in index for name in folders)
    for name in folders:
        assert 'href="../index.html"' in Path("reports/latest", name, "report.html").read_text("utf-8")


def test_an_open_workbook_holds_up_no_other_report(studied, capsys):
    assert main(["reports", "--game", "le-havre", "--seed", "1"]) == 2
    assert set(studied) == set(LE_HAVRE) and Path("reports/latest/index.html").exists()
    assert "le-havre-loans is open" in capsys.readouterr().err


def test_a_study_that_fails_stops_the_one_beside_it(studied, monkeypatch, capsys):
    both_play, ended = threading.Barrier(2, timeout=60), []

    def write_study(name, settings, out, runner, progress, replace):
        both_play.wait()
        if name == "loans":
            raise InputError("The loans went wrong.")
        for done in range(6000):
            progress(done, 6000)
            threading.Event().wait(0.01)
        ended.append(name)

    monkeypatch.setattr(side_by_side, "write_study", write_study)
    assert main(["reports", "buildings", "loans", "--game", "le-havre"]) == 2
    assert capsys.readouterr().err.endswith("Error: The loans went wrong.\n") and not ended


def test_a_game_is_played_while_the_other_still_compiles(studied, monkeypatch):
    is_compiled, write = threading.Event(), side_by_side.write_study
    slow = SimpleNamespace(wait=lambda: is_compiled.wait(60))

    def write_study(*arguments, replace):
        report = write(*arguments, replace=replace)
        if len(studied) == 2:
            is_compiled.set()
        return report

    monkeypatch.setattr(side_by_side, "write_study", write_study)
    monkeypatch.setattr(side_by_side, "compiling", lambda games: nullcontext({"le-havre": slow}))
    assert main(["reports", "buildings"]) == 0
    assert list(studied) == [*HARBOUR[:2], LE_HAVRE[0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("boat", "'boats'"), ("--game harbor", "'harbour'"), ("loans --game harbour", "Le Havre")],
)
def test_a_report_that_does_not_exist_is_refused(tmp_path, capsys, arguments, message):
    assert main(["reports", *arguments.split(), "--out", str(tmp_path)]) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize("name", ["harbour_whole.xlsx", "harbour_whole.csv", "harbour.toml"])
def test_make_takes_the_game_that_the_variant_names(tmp_path, name):
    variant, content = tmp_path / f"my  {name}", (VARIANTS / name).read_bytes()
    variant.write_bytes(b"\xef\xbb\xbf" * name.endswith(".toml") + content)
    command = ["make", "--dry-run", "--assume-old=setup", f"BIN={Path(sys.executable).parent}", "simulate"]
    printed = subprocess.check_output([*command, f"VARIANT={variant}"], cwd=ROOT, text=True)
    assert "portsim run harbour " in printed and f'--variant "{variant}"' in printed


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize("target", ["all", "simulate", "buildings", "pacing", "what-if"])
def test_make_sets_earlier_work_aside_and_never_deletes_it(target):
    command = ["make", "--dry-run", "--assume-old=setup", target, "GAME=harbour", "VARIANT=mine.toml"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    assert "--set-aside" in printed and "--replace" not in (ROOT / "Makefile").read_text()
