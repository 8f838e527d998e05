import json
import logging
import time

from analysis.cli import progress


def test_a_watched_command_writes_its_steps_and_the_time_left(tmp_path, monkeypatch, caplog):
    path, clock = tmp_path / "progress.json", [100.0]
    monkeypatch.setenv(progress.PROGRESS_FILE, str(path))
    monkeypatch.setattr(progress, "stop_when_input_ends", lambda: None)
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(time, "time", lambda: clock[0])
    with caplog.at_level(logging.INFO, "portsim"), progress.watched(), progress.progress_bar("A") as report:
        logging.getLogger("portsim").info("Compiling", extra={"seconds": 60})
        assert json.loads(path.read_text()) == {"format": 1, "step": "Compiling", "ends": 160}
        report(10, 100)
        clock[0] += 2
        report(20, 100)
        assert json.loads(path.read_text()) == {"format": 1, "done": 20, "total": 100, "ends": 118}
