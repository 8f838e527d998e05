from dataclasses import replace

import numpy as np
import pytest

from sim.bots.kinds import BOT_KINDS
from sim.contract import FINISHED
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play
from tests.sim.bots.hasty_bot import HASTY


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setitem(BOT_KINDS, "hasty", HASTY)


@pytest.mark.parametrize(
    ("game", "options"), [("le-havre", {"length": "short"}), ("harbour", {"high_tide": True})]
)
def test_a_kind_of_bot_added_in_one_file_plays_each_game(game, options):
    table = Table(load_rulebook(game, options=options), 3)
    hasty, tuned = load_policy("hasty", table), load_policy("tuned", table)
    results = play(Batch(table, (hasty, tuned, tuned), 0, 0, 1, engine="python"))
    assert results.games["status"][0, 0] == FINISHED
    assert results.seats["score"][0, 0, 0] < results.seats["score"][0, 0, 1]


def test_it_is_compiled_with_the_others(toy):
    batch = Batch(toy.toy_table(2), (toy.toy_policy(kind="hasty"), toy.toy_policy()), 0, 0, 20)
    assert np.array_equal(play(batch).seats, play(replace(batch, engine="python")).seats)
