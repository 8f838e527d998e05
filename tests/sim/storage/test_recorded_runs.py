import errno
import json
import os

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sim
from sim.errors import InputError
from sim.play import runs
from sim.play.runner import ThreadRunner
from sim.play.runs import plan_run
from sim.storage import run_folder
from sim.storage.chunks import list_chunks
from sim.storage.run_folder import read_run, write_run
from tests.sim.storage.test_run_folder import (
    LINEUP,
    CountingRunner,
    contents,
    upgrade,
)

TABLES, GAMES = ("seats", "moves", "rounds"), 180


@pytest.fixture
def run(toy_files, monkeypatch):
    """Three chunks of two pieces."""
    monkeypatch.setattr(runs, "LEAST_PIECES", 6)
    monkeypatch.setattr(run_folder, "CHUNK_GAMES", 60)
    monkeypatch.setattr(run_folder, "FIRST_SAVE_SECONDS", 1e9)
    return plan_run(toy_files.toy_table(), LINEUP, GAMES, 5)


@pytest.fixture
def folder(run, tmp_path):
    write_run(run, tmp_path, ThreadRunner(1), record=True)
    return tmp_path


def assert_unbroken(folder):
    for table in TABLES:
        expected = sim.simulate("toy", 3, GAMES, 5, LINEUP, table=table)
        assert_frame_equal(pl.read_parquet(folder / table), expected)


def edit_manifest(folder, change):
    manifest = json.loads((folder / "run.json").read_text())
    change(manifest)
    (folder / "run.json").write_text(json.dumps(manifest))


def test_a_recorded_run_holds_the_tables_that_simulate_returns(run, folder):
    assert_unbroken(folder)
    assert [len(list_chunks(folder, table)) for table in TABLES] == [3, 3, 3]
    assert json.loads((folder / "run.json").read_text())["recording_format"] == 1
    assert read_run(folder).policies == run.policies


def test_pandas_reads_the_same_rows(folder):
    moves, rounds = (pl.read_parquet(folder / table) for table in TABLES[1:])
    assert pd.read_parquet(folder / "moves")["kind"].tolist() == moves["kind"].to_list()
    assert pd.read_parquet(folder / "rounds")["cards"].map(list).tolist() == rounds["cards"].to_list()


@pytest.mark.parametrize("record", [False, True])
def test_a_recorded_run_stays_recorded_and_plays_only_what_a_table_lacks(run, folder, record):
    list_chunks(folder, "moves")[0].path.write_bytes(b"PAR1")
    for table in ("seats", "rounds"):
        list_chunks(folder, table)[2].path.unlink()
    whole = {chunk.path for table in TABLES for chunk in list_chunks(folder, table) if chunk.is_whole()}
    write_run(run, folder, runner := CountingRunner(1), record=record)
    assert runner.played == 120
    assert whole <= set(contents(folder))
    assert_unbroken(folder)
    write_run(run, folder, runner := CountingRunner(1), record=record, replace=True)
    assert runner.played == 0


@pytest.mark.parametrize("files_that_fit", [1, 3, 4, 6])
def test_a_run_that_stops_between_its_tables_resumes(run, tmp_path, monkeypatch, files_that_fit):
    room = iter(range(files_that_fit))

    def sync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", sync)
        write_run(run, tmp_path, ThreadRunner(1), record=True)
    monkeypatch.setattr(run_folder, "CHUNK_GAMES", 90)
    write_run(run, tmp_path, ThreadRunner(1), record=True)
    assert_unbroken(tmp_path)


def test_a_run_is_recorded_afterwards_and_keeps_its_files(run, tmp_path):
    write_run(run, tmp_path, ThreadRunner(1))
    list_chunks(tmp_path)[-1].path.unlink()
    before = contents(tmp_path / "seats")
    write_run(run, tmp_path, ThreadRunner(1), record=True)
    assert before.items() <= contents(tmp_path).items()
    assert_unbroken(tmp_path)


def test_the_games_of_another_engine_are_not_recorded(run, tmp_path):
    write_run(run, tmp_path, ThreadRunner(1))
    upgrade(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="another version of portsim"):
        write_run(run, tmp_path, ThreadRunner(1), record=True)
    assert contents(tmp_path) == before


def test_replacing_deletes_the_recording_and_leaves_the_users_files(run, folder):
    (folder / "moves/mine.parquet").write_text("mine")
    edited = list_chunks(folder, "moves")[1]
    edited.path.write_text("mine")
    write_run(plan_run(run.table, [], 10, 1), folder, ThreadRunner(1), replace=True)
    left = {str(path.relative_to(folder)) for path in contents(folder) if path.parent.name != "seats"}
    assert left == {"run.json", "moves/mine.parquet", f"kept/1/{edited.name}"}
    assert not run_folder.is_recorded(folder)


def test_the_moves_that_an_earlier_portsim_left_of_a_replaced_run_are_set_aside(run, tmp_path):
    write_run(plan_run(run.table, LINEUP, GAMES, 6), tmp_path, ThreadRunner(1), record=True)
    left = pl.read_parquet(tmp_path / "moves")
    edit_manifest(tmp_path, lambda manifest: manifest.pop("recording_format"))
    write_run(run, tmp_path, ThreadRunner(1), record=True, replace=True)
    assert_unbroken(tmp_path)
    assert_frame_equal(pl.read_parquet(tmp_path / "kept/1/moves"), left)


@pytest.mark.parametrize("games", [GAMES, 10])
def test_a_newer_recording_is_left_alone(run, folder, games):
    edit_manifest(folder, lambda manifest: manifest.update(recording_format=2))
    before = contents(folder)
    with pytest.raises(InputError, match=r"run\.json: recording_format: it has the newer format 2"):
        write_run(plan_run(run.table, LINEUP, games, 5), folder, ThreadRunner(1), replace=True)
    assert contents(folder) == before
