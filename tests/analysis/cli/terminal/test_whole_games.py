"""Whole games in a real terminal."""

import json
import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play
from tests.toy_portsim import ROOT

pty, fcntl, termios = map(pytest.importorskip, ("pty", "fcntl", "termios"))

PROMPT = re.compile(r"seat \d> $")
CTRL_C, CTRL_D = "\x03", "\x04"
PATIENCE = 120  # seconds


def _own_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it


class Terminal:
    def __init__(self, process, line):
        self.process, self._line = process, line
        self.screen = self._read()

    def type(self, keys):
        os.write(self._line, keys.encode(errors="surrogateescape"))
        self.screen = self._read()
        return self.screen

    def follow_the_hint(self):
        self.type(re.search(r"(?m)^ +(\d+)", self.type("hint\n"))[1] + "\n")

    def _read(self):
        """Up to the next prompt, or the end."""
        shown = b""
        while not PROMPT.search(shown.decode(errors="replace")):
            assert select.select([self._line], [], [], PATIENCE)[0], shown
            try:
                chunk = os.read(self._line, 65536)
            except OSError:  # Linux's way to say that the other side has closed
                chunk = b""
            if not chunk:
                break
            shown += chunk
        assert b"Traceback" not in shown, shown.decode()
        return shown.decode(errors="replace")


@contextmanager
def terminal(folder, *arguments):
    line, device = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "analysis.cli", "play", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT), "COLUMNS": "120"},
        stdin=device,
        stdout=device,
        stderr=device,
        start_new_session=True,
        preexec_fn=_own_the_terminal,
    ) as process:
        os.close(device)
        try:
            yield Terminal(process, line)
        finally:
            process.kill()
            os.close(line)


@pytest.mark.parametrize(
    ("game", "options", "halfway", "stop", "code"),
    [
        ("le-havre", {"length": "short"}, "Round 5 of", CTRL_C, 130),
        ("harbour", {"high_tide": True}, "Round 7", CTRL_D, 0),
    ],
)
def test_a_whole_game_is_played_stopped_halfway_and_resumed(tmp_path, game, options, halfway, stop, code):
    """The person follows every hint, so the game must be the one that `master` plays against `expert`."""
    command = [game, "--players", "2", "--seed", "3", *(f"--option={k}={v}" for k, v in options.items())]
    duel = Table(load_rulebook(game, options=options), 2)
    lineup = load_policy("master", duel), load_policy("expert", duel)
    mine, theirs = play(Batch(duel, lineup, 3, 0, 1)).seats["score"][0, 0]  # compiles it
    save = tmp_path / "runs" / f"{game}-for-2-game-1.json"
    with terminal(tmp_path, *command) as table:
        while halfway not in table.screen:
            table.follow_the_hint()
        before, board = save.read_bytes(), table.type("board\n")
        for keys in (
            "",
            "999",
            "0",
            "-1",
            "1 2",
            "take it",
            "\x1b[A",
            "\udcff",
            "change",
            "change x",
            "undo 3",
        ):
            assert "number" in table.type(f"{keys}\n")
        table.type("1\n")
        assert save.read_bytes() != before
        assert "Taken back" in table.type("undo\n")
        assert "The game is saved" in table.type(stop)
        assert table.process.wait() == code
        assert save.read_bytes() == before
    with terminal(tmp_path, *command) as table:
        assert "Going on with the game" in table.screen
        assert table.screen.endswith(board.removeprefix("board\r\n"))
        while "Final scores" not in table.screen:
            table.follow_the_hint()
        assert table.process.wait() == 0
    assert f"Seat 0 (you) {mine}, Seat 1 (expert) {theirs}." in table.screen
    assert json.loads(save.read_bytes())["scores"] == [mine, theirs]
    assert list(save.parent.iterdir()) == [save]
