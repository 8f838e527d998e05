"""portsim deletes or overwrites only what it wrote."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from analysis.lab.questions import open_lab
from analysis.lab.settings import Settings
from analysis.report.clean import clean
from analysis.report.folder import write_report
from analysis.report.index import write_index
from analysis.report.publish import publish
from sim.errors import InputError
from sim.storage.folders import SET_ASIDE
from sim.storage.own_files import record_scratch
from tests.analysis.report.sample import bare_report, small_report
from tests.released.test_stored_files import FIRST

MINE = ["notes.md", ".git/HEAD", "figures/mine.svg", "replays/mine.md", "checkpoints/tuning-notes.json"]
CHECKPOINT = f"checkpoints/{24 * 'a'}.npz"


def put(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")


def put_checkpoint(folder):
    record_scratch(folder / "checkpoints", [Path(CHECKPOINT).name])
    put(folder, [CHECKPOINT])


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def mine(folder):
    return {name for name, content in files(folder).items() if content == b"mine"}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "latest" / "study"


@pytest.fixture
def study(toy_files, folder):
    def study(report=None, seed=0, replace=False):
        settings = Settings(toy_files.toy_table().rulebook, seed=seed)
        with open_lab(settings, "buildings", folder, replace=replace):
            write_report(report or small_report(), folder)

    return study


def test_replacing_a_study_takes_only_its_own_files(study, folder, caplog):
    study()
    put(folder, MINE)
    put_checkpoint(folder)
    study(bare_report(), seed=1, replace=True)
    assert mine(folder) == set(MINE)
    assert {name for name in files(folder) if "/" in name} == set(MINE[1:])
    assert not caplog.text


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    "name", ["report.md", "summary.json", "summary.html", "report.xlsx", "findings.csv", "cards/card-0.md"]
)
def test_an_edited_file_is_set_aside_with_a_warning(study, folder, caplog, name, seed):
    study()
    fresh = (folder / name).read_bytes()
    for _ in range(2):
        put(folder, [name])
        study(seed=seed, replace=True)
    assert mine(folder) == {f"kept/1/{name}", f"kept/2/{name}"}
    assert (folder / name).read_bytes() == fresh
    assert f"{folder / name} moved to {folder / 'kept/1'}" in caplog.text


def test_links_and_what_they_lead_to_are_kept(study, folder, tmp_path):
    study()
    shutil.move(folder / "figures", tmp_path / "pictures")
    (folder / "figures").symlink_to(tmp_path / "pictures")
    shutil.move(folder / "report.md", tmp_path / "moved.md")
    (folder / "report.md").symlink_to(tmp_path / "moved.md")
    put(tmp_path, ["pictures/mine.svg", "moved.md"])
    study(bare_report(), seed=1, replace=True)
    assert mine(tmp_path) >= {"pictures/mine.svg", "moved.md"}
    assert (folder / "figures").is_symlink() and (folder / "kept/1/report.md").is_symlink()


def test_a_study_with_no_record_loses_no_file(study, folder):
    shutil.copytree(FIRST / "study", folder)
    put(folder, MINE[:-1])
    study(bare_report(), replace=True)
    assert set(files(FIRST / "study").values()) <= set(files(folder).values())
    assert mine(folder) == set(MINE[:-1]) and (folder / "kept/1/report.html").is_file()


@pytest.mark.parametrize(
    ("changes", "replace"), [({"version": "0.0.1"}, True), ({"depth": "full"}, SET_ASIDE)]
)
def test_a_study_is_set_aside_whole_with_its_checkpoints(study, folder, changes, replace):
    study()
    put_checkpoint(folder)
    manifest = folder / "study.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))
    old = files(folder)
    with pytest.raises(InputError, match=r"another (version|study)"):
        study(bare_report())
    study(bare_report(), replace=replace)
    old.pop(".lock", None)
    assert files(folder / "kept/1") == old
    study(replace=replace)
    assert not (folder / "kept/2").exists()


def test_checkpoints_go_when_the_study_ends(toy_files, folder, monkeypatch):
    monkeypatch.setattr("analysis.lab.checkpoints.SAVE_SECONDS", 0)
    table = toy_files.toy_table()
    with open_lab(Settings(table.rulebook), "sweep", folder) as lab:
        lab.play(lab.trial(table), 10)
        assert list(folder.glob("checkpoints/*.npz"))
    assert not (folder / "checkpoints").exists()


def test_a_record_reaches_nothing_outside_its_folder(study, folder, tmp_path):
    study()
    put(tmp_path, ["notes.md"])
    record_scratch(folder, ["../../notes.md", str(tmp_path / "notes.md")])
    clean(folder.parent)
    assert files(tmp_path) == {"notes.md": b"mine"}


@pytest.mark.parametrize(
    ("text", "message"), [('{"format": 1}', "not written by portsim"), ("", "is empty. Restore it")]
)
def test_a_strangers_or_empty_manifest_is_refused(study, folder, text, message):
    put(folder, ["report.md"])
    (folder / "study.json").write_text(text)
    with pytest.raises(InputError, match=message):
        study(replace=True)
    assert files(folder) == {"report.md": b"mine", "study.json": text.encode()}


@pytest.mark.parametrize("seed", [0, 1])
def test_a_workbook_that_is_open_holds_up_no_other_file(study, folder, monkeypatch, seed):
    def unless_open(act):
        def guarded(*paths, **flags):
            if Path(paths[-1]).name == "report.xlsx":
                raise PermissionError(13, "Permission denied")
            return act(*paths, **flags)

        return guarded

    study()
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"report\.xlsx: cannot be.*Excel"):
        patch.setattr(Path, "replace", unless_open(Path.replace))
        patch.setattr(Path, "unlink", unless_open(Path.unlink))
        study(bare_report(), seed, replace=True)
    assert "<title>Bare" in (folder / "report.html").read_text(encoding="utf-8")
    study(bare_report(), seed)
    assert not (folder / "kept").exists()


@pytest.mark.parametrize("name", ["index.html", "index.md", "harbour.html", "harbour.md"])
def test_a_strangers_index_is_refused_and_an_edited_one_set_aside(study, folder, name):
    study(small_report())
    put(folder.parent, [name])
    with pytest.raises(InputError, match="not written by portsim"):
        write_index(folder.parent)
    assert mine(folder.parent) == {name}
    (folder.parent / name).unlink()
    write_index(folder.parent)
    put(folder.parent, [name])
    write_index(folder.parent)
    assert mine(folder.parent) == {f"kept/1/{name}"}


def test_publishing_keeps_the_users_files_and_drops_old_figures(study, folder, tmp_path):
    published = tmp_path / "published"
    put(published / "study", MINE)
    for report in (small_report(), bare_report()):
        study(report)
        write_index(folder.parent)
        publish(folder.parent, published)
        assert (published / "study/replays/typical.md").exists() == bool(report.replays)
        assert (published / "study/cards/card-0.md").exists() == bool(report.pages)
    assert set(files(published / "study")) == {
        *MINE,
        "summary.md",
        "report.md",
        "findings.csv",
        ".portsim.json",
    }
    assert (published / "README.md").read_bytes() == (folder.parent / "index.md").read_bytes()


def test_a_games_page_is_published_unless_a_strangers_is_in_the_way(study, folder, tmp_path):
    study(small_report())
    put(folder.parent, ["le-havre.md"])
    write_index(folder.parent)
    put(published := tmp_path / "published", ["harbour.md"])
    with pytest.raises(InputError, match=r"harbour\.md: not written by portsim"):
        publish(folder.parent, published)
    assert files(published) == {"harbour.md": b"mine"}
    (published / "harbour.md").unlink()
    publish(folder.parent, published)
    pages = [*published.glob("*.md"), *published.glob("*/**/*.md")]
    links = {
        (page.parent / link).resolve()
        for page in pages
        for link in re.findall(r"[^\\]\]\(([^)#]+)", page.read_text("utf-8"))
    }
    assert {published / "harbour.md", published / "study/summary.md"} < links
    assert all(link.is_file() for link in links) and mine(tmp_path) == {"latest/le-havre.md"}


def test_notes_named_summary_beside_an_older_study_are_neither_published_nor_moved(folder, tmp_path):
    shutil.copytree(FIRST / "study", folder)
    put(folder, ["summary.md", "summary.html"])
    put(tmp_path, ["published/study/summary.md"])
    write_index(folder.parent)
    publish(folder.parent, tmp_path / "published")
    assert mine(tmp_path) == {
        "latest/study/summary.md",
        "latest/study/summary.html",
        "published/study/summary.md",
    }
    assert b"study/summary" not in (tmp_path / "published/README.md").read_bytes()


def test_cleaning_needs_no_library_and_leaves_nothing_of_portsims(study, folder):
    study(small_report())
    write_index(folder.parent)
    put_checkpoint(folder)
    command = [sys.executable, "-S", "-m", "analysis.report.clean", folder.parent]
    subprocess.run(command, cwd=Path(__file__).parents[3], check=True)
    assert not folder.parent.exists()


def test_cleaning_keeps_the_users_files_and_the_folder_can_be_used_again(study, folder):
    study()
    put(folder, [*MINE, "report.md"])
    clean(folder.parent)
    assert set(files(folder)) == {*MINE, "report.md", "study.json"}
    study(seed=1, replace=True)
    assert mine(folder) == {*MINE, "kept/1/report.md"}


def test_cleaning_is_refused_while_a_study_runs(toy_files, study, folder):
    study()
    with open_lab(Settings(toy_files.toy_table().rulebook), "buildings", folder.with_name("zzz")):
        before = files(folder.parent)
        with pytest.raises(InputError, match="zzz: a portsim that is running uses it"):
            clean(folder.parent)
        assert files(folder.parent) == before


def test_cleaning_is_refused_while_any_command_runs_from_the_environment(tmp_path):
    code = "import sys, analysis.cli as c; sys.prefix = sys.argv[1]; c.main(['-h']); print('.'); input()"
    command = [sys.executable, "-u", "-c", code, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as running:
        assert ".\n" in running.stdout
        with pytest.raises(InputError, match="a portsim that is running uses it"):
            clean(tmp_path / "latest", tmp_path)
        running.communicate("\n")
    clean(tmp_path / "latest", tmp_path)
