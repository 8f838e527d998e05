"""The commands of a release, given again to the folders that they wrote."""

import json
import shutil

import polars as pl
from polars.testing import assert_frame_equal

from analysis.cli import main
from sim.storage.chunks import list_chunks
from tests.released.test_stored_files import EARLIER_STAND_INS, RELEASE, RUNS, stored_rows


def test_a_run_stays_and_then_resumes(tmp_path):
    folder = shutil.copytree(RUNS / "le-havre-3", tmp_path / "run")
    command, (chunk,) = (
        ["run", "le-havre", "--players", "3", "--seed", "5", "--out", str(folder)],
        list_chunks(folder),
    )
    assert main([*command, "--games", "300", "--replace"]) == 0
    assert list_chunks(folder) == [chunk]
    manifest = folder / "run.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"games": 350}))
    assert main([*command, "--games", "350"]) == 0
    rows = pl.read_parquet(folder / "seats")
    assert rows.filter(seat=0)["game"].to_list() == list(range(350))
    assert_frame_equal(rows.head(900), stored_rows("le-havre-3"))


def test_a_study_is_not_refused_and_an_edit_to_its_report_is_kept(tmp_path):
    folder = shutil.copytree(RELEASE / "study", tmp_path / "study")
    (folder / "report.md").write_text("mine")
    flags = ["--players", "2", "--only", "inn,quarry", "--deals", "16", "--out", str(folder)]
    assert main(["study", "buildings", "harbour", "--variant", str(EARLIER_STAND_INS), *flags]) == 0
    assert (folder / "kept/1/report.md").read_text() == "mine"
