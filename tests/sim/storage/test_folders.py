import errno
import os
from contextlib import nullcontext
from pathlib import Path

import pytest

from sim.storage.folders import write_atomically


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine.toml").write_text("old")
    return path


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_file_keeps_its_mode_and_its_links(mine, mode):
    (link := mine.with_name("link.toml")).symlink_to(mine)
    mine.chmod(mode)
    write_atomically(link, "new")
    assert (link.is_symlink(), mine.read_text(), mine.stat().st_mode & 0o777) == (True, "new", mode)


def full_disk(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("sync", [full_disk, lambda descriptor: os.truncate(descriptor, 1)])
def test_nothing_makes_way_for_text_that_is_not_safely_written(mine, monkeypatch, sync):
    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(OSError, match=r"mine\.toml"):
        write_atomically(mine, "new", make_way=mine.unlink)
    assert {path: path.read_text() for path in mine.parent.iterdir()} == {mine: "old"}


@pytest.mark.parametrize(("held_seconds", "text"), [(0.9, "new"), (1.1, "old")])
def test_a_file_that_a_scanner_holds_is_tried_for_a_second(mine, monkeypatch, held_seconds, text):
    waits, real = [], Path.replace

    def replace(source, target):
        if sum(waits) < held_seconds:
            raise PermissionError(errno.EACCES, "Access is denied")
        real(source, target)

    monkeypatch.setattr("time.sleep", waits.append)
    monkeypatch.setattr(Path, "replace", replace)
    with nullcontext() if text == "new" else pytest.raises(PermissionError):
        write_atomically(mine, "new")
    assert mine.read_text() == text
