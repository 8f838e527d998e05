import pytest

from tests import toy_game, toy_portsim


@pytest.fixture
def toy(monkeypatch):
    """The toy game's module, with the game registered as "toy"."""
    toy_game.register(monkeypatch)
    return toy_game


@pytest.fixture
def toy_files(toy, monkeypatch):
    """As `toy`, with the game's card and policy files, so that commands can play it."""
    monkeypatch.setattr("sim.games.configs_folder", lambda: toy_portsim.TOY_CONFIGS)
    return toy
