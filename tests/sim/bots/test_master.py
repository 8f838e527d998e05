from dataclasses import replace

import numpy as np
import pytest

from sim.bots.rules import Rule
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play, play_traced
from sim.play.position import Position
from sim.play.recording import move_rows
from sim.play.runner import ThreadRunner
from tests.sim.games.seated import reshuffled
from tests.sim.games.test_conformance import assert_same, batch_of, every_game, sample_arms

pytestmark = pytest.mark.slow
OPTIONS = {"le-havre": {"length": "short"}, "harbour": {"high_tide": True, "bonus_cards": True}}


def table_of(game, players=2):
    return Table(load_rulebook(game, options=OPTIONS[game]), players)


@pytest.mark.parametrize(("game", "games"), [("le-havre", 160), ("harbour", 400)])
def test_it_beats_expert(game, games):
    assert play(batch_of(table_of(game), ["master", "expert"], games)).of_studied_seat()["win"].mean() > 0.58


@every_game
def test_branching_threads_and_bounds_change_no_row_whoever_replies(game):
    table = table_of(game, 4)
    batch = batch_of(table, ["master", "expert", "tuned", "random"], 2, arms=sample_arms(table)[::4])
    branched = play(batch)
    assert_same(play(replace(batch, branch=False, engine="checked")), branched)
    pieces = ThreadRunner(2).map(batch.split(1))
    assert np.array_equal(np.concatenate([piece.seats for piece in pieces], axis=1), branched.seats)


@every_game
@pytest.mark.parametrize("bot", ["expert", "master"])
def test_rating_the_runners_up_for_a_replay_changes_no_game(game, bot):
    for deal in range(4):
        batch = replace(batch_of(table_of(game, 3), [bot], 1), first_game=deal)
        assert_same(play_traced(batch)[0], play(batch))


@every_game
def test_no_move_hangs_on_a_hidden_card(game):
    table = table_of(game)
    master, position, compared = load_policy("master", table), Position(table, 5), 0
    while not position.is_over:
        move = position.choice(master)
        twin = reshuffled(position, position.seat, 99)
        # Whoever orders the special buildings of Le Havre has seen them.
        if position.name(move)[0]:
            assert twin.choice(master).tobytes() == move.tobytes()
            compared += twin.state.tobytes() != position.state.tobytes()
        position.play(move)
    assert compared > 15


def test_it_keeps_its_rules_though_looking_ahead_shows_their_cost():
    table = table_of("le-havre")
    master = replace(load_policy("master", table), rules=(Rule(never="build", until_round=3),))
    batch = Batch(table, (master,) * 2, 0, 0, 6, record=True)
    assert move_rows(batch, play(batch)).filter(kind="build")["round"].min() == 4
