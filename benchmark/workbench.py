"""How soon the workbench answers an edit, and shows a what-if."""

import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmark.measuring import PLAYERS, at_most, compiled_only, number, show_targets
from benchmark.served import Served, served

EDIT_SECONDS, WHAT_IF_SECONDS = 0.2, 20
POLL_SECONDS = 0.7  # as the page waits
# The card that is edited in each game: its address, and the field.
EDITS = {
    "Le Havre": ("/le-havre/buildings/colliery", "card.value"),
    "Harbour": ("/harbour/buildings/salvage_yard", "card.points"),
}


def workbench(full: bool) -> None:
    rows = []
    for title, (card, field) in EDITS.items():
        game = card.split("/")[1]
        with TemporaryDirectory() as folder, compiled_only() as cache:
            before = _seconds_of_children()
            with served(Path(folder), PORTSIM_CACHE=cache) as server:
                idle = [_edit(server, card, field, value) for value in range(1, 21 if full else 8)]
                started, busy = time.perf_counter(), list[float]()
                server.post(card, {"do": "what_if", "with": str(PLAYERS)})
                while 'data-job=""' not in server.get(f"/{game}/results/1").text:
                    if len(busy) < len(idle):
                        busy.append(_edit(server, card, field, len(busy) + 1))
                    time.sleep(POLL_SECONDS)
                if server.get(f"/{game}/results/1/report.html").status != 200:
                    raise SystemExit(Path(folder, game, "results", "1", "output.txt").read_text())
                waited = time.perf_counter() - started
        rows += [
            [f"{title}, an edit", *at_most(median(idle), EDIT_SECONDS)],
            [f"{title}, an edit while a job runs", *at_most(median(busy), EDIT_SECONDS)],
            [f"{title}, the slowest of those", number(max(busy)), "", ""],
            [f"{title}, a one-card what-if", *at_most(waited, WHAT_IF_SECONDS)],
            [
                f"{title}, processor time of the server and the job",
                number(_seconds_of_children() - before),
                "",
                "",
            ],
        ]
    show_targets(
        rows,
        f"Seconds by the wall clock, from the request to its answer. The what-if is for {PLAYERS} players, "
        "with the game compiled, and no bot or game cached.",
    )


def _edit(server: Served, card: str, field: str, value: int) -> float:
    form = server.edited(card, {field: str(value)})
    started = time.perf_counter()
    answer = server.post(card, form)
    if answer.status != 200 or "data-unsaved" in answer.text:
        raise SystemExit(f"The edit of {card} was not saved.")
    return time.perf_counter() - started


def _seconds_of_children() -> float:
    return os.times().children_user + os.times().children_system
