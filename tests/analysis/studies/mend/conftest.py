import pytest

from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import ThreadRunner


@pytest.fixture
def lab_for():
    def lab(game, players, variant=None, options=None, policy="tuned", **settings):
        rulebook = load_rulebook(game, variant, options)
        return Lab(Settings(rulebook, players=players, policies=(policy,), **settings), ThreadRunner(1))

    return lab
