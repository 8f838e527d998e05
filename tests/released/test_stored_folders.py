"""Today's commands, given to the folders that a release wrote."""

import shutil

import pytest

from analysis.cli import main
from analysis.report.clean import clean
from tests.analysis.report.test_files import files
from tests.released.test_stored_files import FIRST, SECOND

RUN = "run harbour --players 2 --games 40 --seed 3 --policy expert --record"
STUDY = "study pacing harbour --players 2 --deals 16 --policy tuned"


@pytest.mark.parametrize(
    ("stored", "command"),
    [
        (FIRST / "run_folders/harbour-solo", "run harbour --players 1 --games 100"),
        (SECOND / "run_folders/harbour-2-expert", RUN),
        (SECOND / "studies/pacing", STUDY),
    ],
)
def test_a_folder_is_refused_or_else_set_aside_whole(tmp_path, capsys, stored, command):
    folder = shutil.copytree(stored, tmp_path / "mine")
    command = [*command.split(), "--threads=1", f"--out={folder}"]
    assert main(command) == 2 and "another version of portsim played" in capsys.readouterr().err
    assert files(folder) == files(stored)
    assert main([*command, "--replace"]) == 0
    assert files(folder / "kept/1") == files(stored)


def test_stored_studies_are_cleaned_away_by_their_records(tmp_path):
    clean(shutil.copytree(SECOND / "studies", tmp_path / "latest"))
    assert not list(tmp_path.iterdir())
