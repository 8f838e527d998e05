import numpy as np

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.learning.play_off import PlayOffs
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook


def entrants(toy, *least_profits):
    """A roll brings 3.5 coins, so that is the least profit for which a card is worth a turn."""
    return [toy.toy_policy().changed(str(least), {"least_profit": least}) for least in least_profits]


def play_offs(toy, players):
    table = toy.toy_table(players=players)
    return PlayOffs(Experiment(Settings(table.rulebook)), table, 0)


def test_the_best_wins_from_any_place(toy):
    for players in (2, 3):
        for order in ((20, -9, 3.5), (3.5, 20, -9), (-9, 3.5, 20)):
            assert play_offs(toy, players).winner(entrants(toy, *order), 4000).name == "3.5"


def test_the_holder_stays_against_its_equal_and_against_too_small_a_gain(toy):
    assert play_offs(toy, 2).winner(entrants(toy, 3.5, 3.6), 2000).name == "3.5"
    assert play_offs(toy, 2).winner(entrants(toy, 20, 3.5), 2000, least_gain=50).name == "20"


def test_a_bot_that_pays_only_as_the_odd_one_out_does_not_take_the_field(toy, monkeypatch):
    holder, odd = entrants(toy, 3.5, 5)
    monkeypatch.setattr(
        PlayOffs, "_gains", lambda *_: [np.tile([4.0, 6.0], 50)]
    )  # each gains among the other
    assert play_offs(toy, 3).winner([holder, odd], 400) is holder


def test_alone_the_higher_score_wins():
    table = Table(load_rulebook("le-havre"), 1)
    solo = PlayOffs(Experiment(Settings(table.rulebook)), table, 0)
    for names in (("greedy", "tuned"), ("tuned", "greedy")):
        assert solo.winner([load_policy(name, table) for name in names], 40).name == "tuned"
