import json
import time

import pytest

from analysis.workbench.design import Design
from analysis.workbench.jobs import Job, Jobs
from analysis.workbench.server import templates
from analysis.workbench.view import View


def test_a_job_that_fails_says_why(tmp_path):
    jobs = Jobs(tmp_path)
    jobs.start("harbour", ["sweep", "harbour", "--deals", "many"], {"kind": "what-if", "changes": []}, {})
    while jobs.running:
        time.sleep(0.05)
    view = View(Design(tmp_path, "harbour"), jobs, "results", "", {})
    assert view.job.state == "failed"
    assert "many" in templates.get_template("regions.html").render(view=view, names=["side"])


@pytest.mark.parametrize(
    ("usual", "told", "left", "share"),
    [
        (0, {}, 0, None),
        (0, {"step": "Compiling", "ends": 150}, 40, None),
        (0, {"done": 25, "total": 100, "ends": 113}, 3, 0.25),
        (0, {"done": 100, "total": 100, "ends": None}, 0, None),  # it is planning more
        (50, {"done": 100, "total": 100, "ends": None}, 40, 0.2),
        (50, {"done": 1, "total": 100, "ends": 200}, 90, 0.1),
        (5, {"done": 25, "total": 100, "ends": 113}, 3, 0.25),
    ],
)
def test_the_time_left_after_ten_seconds(tmp_path, monkeypatch, usual, told, left, share):
    record = {"format": 1, "arguments": [], "about": {}, "started": 0, "exit_code": None, "cancelled": False}
    (tmp_path / "job.json").write_text(json.dumps(record | {"resumed": 100, "usual_seconds": usual}))
    (tmp_path / "progress.json").write_text(json.dumps(told))
    monkeypatch.setattr(time, "time", lambda: 110)
    progress = Job(tmp_path).progress
    assert (progress.left, progress.share) == (left, share)
