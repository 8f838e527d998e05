import json
from dataclasses import replace

import numpy as np
import pytest

from analysis.cli import main
from analysis.learning.random_edits import edited_at_random
from sim.bots.first_layer import MOST_INPUTS
from sim.bots.network import Evaluator
from sim.contract import FINISHED, ILLEGAL
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, network_path
from sim.inputs.rulebooks import load_rulebook
from sim.native.records import new_records
from sim.play.batch import driver_for, play, play_traced, workspace_for
from sim.play.runner import ThreadRunner
from tests.sim.games.test_conformance import (  # noqa: F401
    assert_same,
    batch_of,
    every_game,
    every_rule_set,
    every_table,
    sample_arms,
    table,
)


@every_table
def test_it_finishes_every_game_in_bounds(table):  # noqa: F811
    batch = batch_of(table, ["expert"], 10)
    results = play(replace(batch, engine="checked"))
    assert (results.games["status"] == FINISHED).all()
    assert_same(play(batch), results)


@every_rule_set
def test_branching_and_threads_change_no_row(table):  # noqa: F811
    batch = batch_of(table, ["expert", "expert", "tuned"], 3, arms=sample_arms(table)[::3])
    branched = play(batch)
    assert_same(play(replace(batch, branch=False)), branched)
    pieces = ThreadRunner(2).map(batch.split(1))
    assert np.array_equal(np.concatenate([piece.seats for piece in pieces], axis=1), branched.seats)


@every_rule_set
def test_no_move_hangs_on_what_a_trial_finds_left_behind(table):  # noqa: F811
    batch = batch_of(table, ["expert", "tuned"], 10)
    space = workspace_for(batch)
    for slots in (space.games, space.minds):
        slots[1:].view(np.uint8)[:] = 3
    driver_for(batch, space)(*space)
    assert np.array_equal(space.seat_rows, play(batch).seats.ravel())


@every_game
def test_a_description_does_not_depend_on_the_one_before(game):
    table = Table(load_rulebook(game), 4)  # noqa: F811
    positions = play_traced(batch_of(table, ["tuned"], 1))[1].games
    describe, rules = table.definition.heuristic.expert.describe, table.bot_rules[0]
    used = new_records(Evaluator, 1)[0].inputs
    for index in range(len(positions) // 2, len(positions) // 2 + 24):
        fresh = np.zeros_like(used)
        for inputs in (used, fresh):
            describe(positions[index], rules, index // 8 % 4, inputs)
        assert np.array_equal(used[:MOST_INPUTS], fresh[:MOST_INPUTS])


@every_game
def test_it_moves_legally_and_in_bounds_under_edited_rules(game):
    dice = np.random.default_rng(0)
    for players in [1, 2, 3, 4] * 3:
        edited = edited_at_random(Table(load_rulebook(game), players), dice)
        assert ILLEGAL not in play(batch_of(edited, ["expert"], 3, engine="checked")).games["status"]


@pytest.mark.parametrize(
    ("game", "options", "games", "least"),
    [("le-havre", {}, 100, 0.8), ("harbour", {"high_tide": True}, 1000, 0.55)],
)
def test_it_beats_tuned(game, options, games, least):
    duel = Table(load_rulebook(game, options=options), 2)
    assert play(batch_of(duel, ["expert", "tuned"], games)).of_studied_seat()["win"].mean() > least


def test_it_plays_a_strategy_under_its_constraint(tmp_path):
    duel, mine = Table(load_rulebook("le-havre"), 2), tmp_path / "mine.toml"
    mine.write_text('game = "le-havre"\nkind = "expert"\nbase = "tuned"\n[hold]\nmost_buildings = 2\n')
    assert load_policy(mine, duel).network.digest == load_policy("expert", duel).network.digest
    held, free = (
        play(batch_of(duel, [name, "tuned"], 20)).of_studied_seat()["buildings"] for name in (mine, "expert")
    )
    assert held.max() <= 3 < free.mean()  # a firm that builds two looks at the limit once


def test_a_run_replays_once_its_network_file_is_gone(tmp_path, capsys):
    network, mine, run = tmp_path / "net.npz", tmp_path / "mine.toml", tmp_path / "run"
    network.write_bytes(network_path("expert_4", mine, "harbour").read_bytes())
    mine.write_text('game = "harbour"\nbase = "expert"\nnetworks.2 = "net.npz"\n')
    assert main(["run", "harbour", "--players=2", "--games=4", f"--policy={mine}", f"--out={run}"]) == 0
    network.unlink()
    capsys.readouterr()
    assert main(["replay", str(run), "--game=3", "--format=json"]) == 0
    replay = json.loads(capsys.readouterr().out)
    assert replay["scores"] == replay["stored_scores"]
    assert main(["check", str(mine)]) == 2 and "net.npz" in capsys.readouterr().err
