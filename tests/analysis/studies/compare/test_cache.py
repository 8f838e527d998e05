"""The games of the side before are kept between commands, and change no figure."""

from pathlib import Path

import pytest

from analysis.lab import cache, checkpoints
from analysis.lab.checkpoints import Stretch

WHAT_IF = "what-if toy --players 3 --deals 60 --variant v.toml --out"


@pytest.fixture
def files(toy_game, write, tmp_path, monkeypatch):
    write("v.toml", buildings={"hut_1": {"value": 20}})
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    return lambda: sorted((tmp_path / "cache" / cache.FOLDER).glob("*"))


@pytest.fixture
def played(monkeypatch):
    """The value of Hut 1 in each batch that is played."""
    values, take = [], Stretch.take

    def take_and_note(stretch, part, results):
        values.append(part.table.card("hut_1").value)
        take(stretch, part, results)

    monkeypatch.setattr(Stretch, "take", take_and_note)
    return values


def results(folder):
    return [Path(folder, name).read_bytes() for name in ("findings.csv", "report.md")]


def test_the_side_before_is_played_once_and_a_damaged_cache_is_played_again(files, portsim, played):
    assert portsim(WHAT_IF, "first")[0] == 0 and set(played) == {7, 20}
    played.clear()
    assert portsim(WHAT_IF, "second")[0] == 0 and set(played) == {20}
    whole = {path: path.read_bytes() for path in files()}
    for index, (path, content) in enumerate(whole.items()):
        path.write_bytes([b"", content[:-9], content[:200] + b"?" + content[201:]][index % 3])
    assert portsim(WHAT_IF, "third")[0] == 0 and set(played) == {7, 20}
    assert results("first") == results("second") == results("third")
    played.clear()
    assert portsim(WHAT_IF, "fourth")[0] == 0 and set(played) == {20}


@pytest.mark.parametrize("flags", ["--seed 1", "--policy greedy", "--before old.toml"])
def test_other_settings_take_nothing_from_it(files, portsim, write, flags):
    write("old.toml", rounds=5)
    assert portsim(f"{WHAT_IF} cold {flags} --no-tune")[0] == 0
    for path in files():
        path.unlink()
    assert portsim(f"{WHAT_IF} other --no-tune")[0] == portsim(f"{WHAT_IF} warm {flags} --no-tune")[0] == 0
    assert results("warm") == results("cold") != results("other")


def test_it_keeps_to_its_size(files, portsim, monkeypatch):
    assert portsim(WHAT_IF, "first")[0] == 0
    most = sum(path.stat().st_size for path in files())
    monkeypatch.setattr(cache, "MOST_BYTES", most)
    assert portsim(WHAT_IF, "second", "--seed", 1)[0] == 0
    assert most / 2 < sum(path.stat().st_size for path in files()) <= most


def test_a_cache_that_cannot_be_written_is_done_without(files, portsim):
    Path("cache").write_text("a file")
    assert portsim(WHAT_IF, "out")[0] == 0


def test_a_stopped_comparison_resumes_to_the_same_figures(files, portsim, played, monkeypatch):
    assert portsim(WHAT_IF, "whole")[0] == 0
    batches, note = played.count(20), checkpoints.Checkpoints.note

    def note_and_stop(saved, stretch):
        note(saved, stretch)
        if played.count(20) == batches + batches // 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "SAVE_SECONDS", 0)
        patch.setattr(checkpoints.Checkpoints, "note", note_and_stop)
        assert portsim(WHAT_IF, "out")[0] == 130
    assert portsim(WHAT_IF, "out")[0] == 0
    assert results("out") == results("whole") and played.count(20) == 2 * batches
