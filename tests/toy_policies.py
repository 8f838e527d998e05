"""The toy game's configs folder, with a ladder and strategies whose order is known."""

import tomlkit

from sim import games
from tests import toy_game

# A roll brings 3.5 coins, and the cards bring a profit of 0 to 7.
POLICIES = {
    "random": {"kind": "random"},
    "greedy": {"kind": "greedy", "weights": {"least_profit": 0.0}},
    "tuned": {"kind": "tuned", "weights": {"least_profit": 3.5}},
    "rollout": {"kind": "rollout", "base": "tuned"},
    "miser": {"strategy": True, "description": "Never buys.", "hold": {"least_profit": 20.0}},
    "picky": {"strategy": True, "description": "Buys only the best card.", "hold": {"least_profit": 6.5}},
}


def install(monkeypatch, folder):
    """Registers the game with `folder` as configs, and returns the folder of its policies."""
    toy_game.register(monkeypatch)
    monkeypatch.setattr(games, "configs_folder", lambda: folder)
    policies = folder / "toy" / "policies"
    policies.mkdir(parents=True)
    (folder / "toy" / "rules.toml").write_text(tomlkit.dumps(toy_game.toy_table().rulebook.model_dump()))
    for name, content in POLICIES.items():
        (policies / f"{name}.toml").write_text(tomlkit.dumps({"game": "toy", **content}))
    return policies
