import pytest

from tests import toy_game


@pytest.fixture
def toy(monkeypatch):
    """The toy game's module, with the game registered as "toy"."""
    toy_game.register(monkeypatch)
    return toy_game
