import errno
import json
import os
import shutil

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sim
from sim.errors import InputError
from sim.play.runner import ThreadRunner
from sim.play.runs import plan_run
from sim.storage import run_folder
from sim.storage.chunks import list_chunks
from sim.storage.folders import SET_ASIDE, locked
from sim.storage.run_folder import read_run, write_run

LINEUP = ["tuned", "random", "greedy"]


class CountingRunner(ThreadRunner):
    played = 0

    def map(self, batches):
        for results in super().map(batches):
            self.played += len(results.numbers)
            yield results


@pytest.fixture
def run(toy_files, monkeypatch):
    monkeypatch.setattr(run_folder, "CHUNK_GAMES", 200)
    monkeypatch.setattr(run_folder, "FIRST_SAVE_SECONDS", 1e9)
    return plan_run(toy_files.toy_table(), LINEUP, 1000, 5)


@pytest.fixture
def folder(run, tmp_path):
    write_run(run, tmp_path / "run", ThreadRunner(1))
    return tmp_path / "run"


def assert_unbroken(folder):
    assert_frame_equal(pl.read_parquet(folder / "seats"), sim.simulate("toy", 3, 1000, 5, LINEUP))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def test_a_folder_holds_the_rows_and_all_that_made_them(run, folder):
    assert_unbroken(folder)
    assert len(list_chunks(folder)) == 5
    stored = read_run(folder)
    assert (stored.table.rulebook, stored.games, stored.seed) == (run.table.rulebook, 1000, 5)
    assert stored.policies == run.policies
    assert json.loads((folder / "run.json").read_text())["version"] == sim.__version__


def test_a_finished_run_plays_nothing_more(run, folder):
    before, runner = contents(folder), CountingRunner(1)
    write_run(run, folder, runner)
    assert (runner.played, contents(folder)) == (0, before)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-9]),
        lambda path: path.write_bytes(path.read_bytes()[:90] + b"????" + path.read_bytes()[94:]),
        lambda path: path.rename(path.with_name(f".{32 * 'a'}.partial")),
    ],
    ids=["missing", "empty", "truncated", "altered", "half written"],
)
def test_only_a_damaged_chunk_is_played_again(run, folder, damage):
    chunk, runner = list_chunks(folder)[2], CountingRunner(1)
    damage(chunk.path)
    write_run(run, folder, runner)
    assert runner.played == len(chunk.numbers)
    assert_unbroken(folder)


def test_chunks_that_repeat_games_are_dropped(run, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(run_folder, "CHUNK_GAMES", 330)
    write_run(run, tmp_path / "other", ThreadRunner(1))
    shutil.copytree(tmp_path / "other", folder, dirs_exist_ok=True)
    write_run(run, folder, ThreadRunner(1))
    assert_unbroken(folder)


def test_slow_games_are_saved_by_the_clock(run, tmp_path, monkeypatch):
    monkeypatch.setattr(run_folder, "FIRST_SAVE_SECONDS", 0)
    write_run(run, tmp_path, ThreadRunner(1))
    assert len(list_chunks(tmp_path)) == len(list(run.pieces(range(1000))))
    assert_unbroken(tmp_path)


@pytest.mark.parametrize("files_that_fit", [0, 1, 3])
def test_a_full_disk_leaves_only_whole_files(run, tmp_path, monkeypatch, files_that_fit):
    room = iter(range(files_that_fit))

    def sync(descriptor):
        if next(room, None) is None:
            os.truncate(descriptor, 10)
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", sync)
        write_run(run, tmp_path, ThreadRunner(1))
    assert len(contents(tmp_path)) == files_that_fit
    write_run(run, tmp_path, ThreadRunner(1))
    assert_unbroken(tmp_path)


@pytest.mark.parametrize(
    ("values", "policies", "games", "seed", "difference"),
    [
        (None, LINEUP, 1000, 6, "seed"),
        (None, LINEUP, 999, 5, "games"),
        (None, ["tuned"], 1000, 5, "policies"),
        ((9,) * 8, LINEUP, 1000, 5, "rules"),
    ],
)
def test_another_run_is_refused(toy, run, folder, values, policies, games, seed, difference):
    other, before = (
        plan_run(toy.toy_table(3, values) if values else run.table, policies, games, seed),
        contents(folder),
    )
    with pytest.raises(InputError, match=f"another run, which differs in: {difference}\\."):
        write_run(other, folder, ThreadRunner(1))
    assert contents(folder) == before


def test_another_run_is_replaced_on_request(run, tmp_path):
    write_run(plan_run(run.table, [], 2000, 1), tmp_path, ThreadRunner(1))
    write_run(run, tmp_path, ThreadRunner(1), replace=True)
    assert_unbroken(tmp_path)


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("thesis.txt", "mine", "holds other files, such as thesis.txt"),
        ("run.json", '{"format": 2}', "newer format 2"),
        ("run.json", '{"miles": 5}', "not written by portsim"),
        ("run.json", '{"format": 1, "miles": 5}', "not written by portsim"),
        ("run.json", '{"format": 1', "is damaged. Restore it from a copy, or"),
        ("run.json", "", "is empty. Restore it from a copy, or"),
        ("draft.partial", "mine", "holds other files"),
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(run, tmp_path, name, text, message, replace):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        write_run(run, tmp_path, ThreadRunner(1), replace=replace)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: text}


def test_a_second_writer_is_refused(run, tmp_path):
    with locked(tmp_path), pytest.raises(InputError, match="another portsim is writing"):
        write_run(run, tmp_path, ThreadRunner(1))
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "newer format 2"),
        ({"seed": -1}, "seed: must be"),
        ({"policies": []}, "one, or one per player"),
        ({"policies": [{"name": "x", "kind": "tuned", "weights": {"least_profit": 1e9}}]}, "from -20 to 20"),
        ({"rules": {"game": "toy"}}, "rules: buildings: this key is missing"),
    ],
)
def test_an_edited_manifest_is_checked(folder, change, message):
    path = folder / "run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=message):
        read_run(folder)


def upgrade(folder, **changes):
    """Makes the run look as if another engine had played it."""
    manifest = json.loads((folder / "run.json").read_text()) | {"engine": "0" * 16} | changes
    (folder / "run.json").write_text(json.dumps(manifest))


def test_replacing_a_run_leaves_the_users_files(run, folder, tmp_path):
    mine = ["notes.md", ".git/HEAD", "seats/mine.parquet", ".draft.partial", f"other/.{32 * 'a'}.partial"]
    for name in mine:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("mine")
    (folder / "link").symlink_to(tmp_path)
    edited = list_chunks(folder)[1]
    edited.path.write_text("mine")
    write_run(plan_run(run.table, [], 10, 1), folder, ThreadRunner(1), replace=True)
    assert {(folder / name).read_text() for name in [*mine, f"kept/1/{edited.name}"]} == {"mine"}
    assert (folder / "link").is_symlink()
    assert [chunk.numbers for chunk in list_chunks(folder)] == [range(10)]


@pytest.mark.parametrize("is_finished", [False, True])
@pytest.mark.parametrize("changes", [{}, {"version": "0.0.1"}, {"version": "0.0.1", "seed": 9}])
def test_the_run_of_another_engine_is_neither_added_to_nor_deleted(run, folder, changes, is_finished):
    if not is_finished:
        list_chunks(folder)[-1].path.unlink()
    upgrade(folder, **changes)
    before = contents(folder)
    with pytest.raises(InputError, match="another version of portsim played this run"):
        write_run(run, folder, ThreadRunner(1))
    assert contents(folder) == before
    write_run(run, folder, ThreadRunner(1), replace=True)
    assert_unbroken(folder)
    kept = folder / "kept/1"
    assert contents(kept) == {kept / path.relative_to(folder): content for path, content in before.items()}


def test_a_run_that_was_set_aside_resumes_where_it_lies(run, folder):
    list_chunks(folder)[-1].path.unlink()
    write_run(plan_run(run.table, [], 10, 1), folder, ThreadRunner(1), replace=SET_ASIDE)
    assert pl.read_parquet(folder / "seats").height == 30
    write_run(run, folder / "kept/1", runner := CountingRunner(1))
    assert runner.played <= 200
    assert_unbroken(folder / "kept/1")


def test_a_run_of_other_rules_is_deleted_on_request(toy, run, folder):
    write_run(plan_run(toy.toy_table(3, (9,) * 8), LINEUP, 1000, 5), folder, ThreadRunner(1), replace=True)
    assert not (folder / "kept").exists()
