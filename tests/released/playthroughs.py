"""Whole games as text. `make playthroughs` writes them again, so that a change of play shows as a diff."""

from pathlib import Path

from analysis.report.replay_text import as_text
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.play.replays import replay_game
from sim.play.runs import plan_run

FOLDER = Path(__file__).with_name("played")
ALL_BOTS = ["random", "greedy", "tuned", "rollout"]
EXTRAS = {"characters": True, "promos": True, "bonus_cards": True, "inland_traders": True}

# Each is game 0 of seed 1, with these players, policies and options.
PLAYTHROUGHS = {
    "le-havre-solo": ("le-havre", 1, [], {}),
    "le-havre-2": ("le-havre", 2, [], {}),
    "le-havre-3-short": ("le-havre", 3, [], {"length": "short"}),
    "le-havre-4-all-bots": ("le-havre", 4, ALL_BOTS, {}),
    "le-havre-5": ("le-havre", 5, [], {}),
    "le-havre-2-short-expert": ("le-havre", 2, ["expert"], {"length": "short"}),
    "harbour-solo": ("harbour", 1, [], {}),
    "harbour-2": ("harbour", 2, [], {}),
    "harbour-3-extras": ("harbour", 3, [], EXTRAS),
    "high-tide-3": ("harbour", 3, [], {"high_tide": True}),
    "high-tide-2-expert": ("harbour", 2, ["expert"], {"high_tide": True}),
    "high-tide-4-all-bots": ("harbour", 4, ALL_BOTS, {"high_tide": True}),
}


def told(name):
    game, players, policies, options = PLAYTHROUGHS[name]
    run = plan_run(Table(load_rulebook(game, None, options), players), policies, games=1, seed=1)
    return as_text(replay_game(run.batch(range(1)))) + "\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in PLAYTHROUGHS:
        (FOLDER / f"{name}.txt").write_bytes(told(name).encode())
