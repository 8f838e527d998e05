"""What every game must do. A game supplies `tests/sim/games/<game>/invariants.py`, which has:

- `RULE_SETS`: a list of `--option` values, as dicts;
- `check_position(table, game)`: asserts what holds after every move;
- `recount(table, game)`: the final scores by seat, worked out without the engine's code.
"""

import json
import os
import subprocess
import sys
from dataclasses import replace
from importlib import import_module

import numpy as np
import polars as pl
import pytest
import tomlkit
from polars.testing import assert_frame_equal

import sim
from analysis.cli import main
from sim.contract import FINISHED, ILLEGAL
from sim.games import GAMES, definition_of
from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play, play_traced
from sim.play.runner import ThreadRunner
from tests.toy_portsim import ROOT

SEED = 20


def invariants(game):
    return import_module(f"tests.sim.games.{game.replace('-', '_')}.invariants")


def cases(pick_counts):
    return [
        pytest.param((game, options, players), id="-".join(map(str, [game, players, *as_pairs(options)])))
        for game in GAMES
        for index, options in enumerate(invariants(game).RULE_SETS)
        for players in pick_counts(definition_of(game).player_counts, index)
    ]


def as_pairs(options):
    return [f"{key}={str(value).lower()}" for key, value in options.items()]


every_table = pytest.mark.parametrize("table", cases(lambda counts, index: counts), indirect=True)
# For the slower checks: each rule set once, starting from the most players.
every_rule_set = pytest.mark.parametrize(
    "table", cases(lambda counts, index: [counts[(-1 - index) % len(counts)]]), indirect=True
)
every_game = pytest.mark.parametrize("game", list(GAMES))


@pytest.fixture
def table(request):
    game, options, players = request.param
    return Table(load_rulebook(game, options=options), players)


def batch_of(table, policies, games, **settings):
    """`policies` are repeated or cut to fill the seats."""
    lineup = [load_policy(name, table) for name in policies] * table.players
    return Batch(table, tuple(lineup[: table.players]), SEED, 0, games, **settings)


def sample_arms(table):
    """Every kind of intervention, on cards from all over the table."""
    cards = [card.id for card in table.cards[:: len(table.cards) // 4]] + [table.cards[-1].id]
    return (
        *(Arm(kind, card) for card in cards for kind in ("gift", "ban_own", "ban_use", "remove")),
        *(Arm("force", card) for card in cards),
        *(Arm(kind, cards[1], amount=5) for kind in ("cash_instead", "nudge")),
        Arm("ban_use", cards[0], about_to="use"),
        Arm("ban_own", cards[1], about_to="gain"),
        *(
            Arm("gift", cards[1], other=cards[2]),
            Arm("gift", cards[2], at_round=2),
        ),
        *(Arm(kind, amount=1) for kind in table.definition.interventions),
    )


def assert_same(results, expected):
    for name in ("games", "seats", "subjects", "cards"):
        assert np.array_equal(getattr(results, name), getattr(expected, name)), name


@every_table
@pytest.mark.parametrize("policy", ["random", "tuned"])
def test_every_position_is_sound_and_the_score_is_the_recount(table, policy):
    rules, batch = invariants(table.game), batch_of(table, [policy], 1, engine="checked")
    for number in range(2):
        results, trace = play_traced(replace(batch, first_game=number))
        for position in trace.games:
            rules.check_position(table, position)
        assert results.seats["score"][0, 0].tolist() == rules.recount(table, trace.games[-1])


@every_table
@pytest.mark.parametrize("policy", ["random", "greedy", "tuned"])
def test_games_stay_in_bounds_end_legally_and_go_to_the_top_score(table, policy):
    batch = batch_of(table, [policy], 100, with_cards=True)
    results = play(replace(batch, engine="checked"))
    assert_same(play(batch), results)
    status, score, win = results.games["status"][0], results.seats["score"][0], results.seats["win"][0]
    assert ILLEGAL not in status
    assert policy != "tuned" or (status == FINISHED).all()
    if table.players > 1:
        assert win.sum(axis=1) == pytest.approx(1)
        assert (score == score.max(axis=1, keepdims=True))[win > 0].all()


@every_rule_set
def test_every_shipped_policy_stays_in_bounds_and_moves_legally(table):
    for name in shipped_policies(table.game):
        batch = batch_of(table, [name, *["tuned"] * table.players], 10, engine="checked")
        batch = replace(batch, games=1) if batch.lineup[0].kind == "rollout" else batch
        results = play(batch)
        assert ILLEGAL not in results.games["status"], name
        assert_same(play(replace(batch, engine="compiled")), results)


@every_rule_set
def test_compiled_and_uncompiled_code_play_the_same_game(table):
    batch = batch_of(table, ["tuned", "random", "greedy"], 1, with_cards=True)
    assert_same(play(replace(batch, engine="python")), play(batch))


@every_table
def test_branching_changes_no_result(table):
    batch = batch_of(table, ["tuned", "tuned", "random"], 5, arms=sample_arms(table), with_cards=True)
    branched = play(replace(batch, engine="checked"))
    assert_same(play(replace(batch, branch=False)), branched)
    assert ILLEGAL not in branched.games["status"]
    assert (branched.seats["score"][1:] != branched.seats["score"][0]).any()


@every_rule_set
def test_an_arm_that_changes_nothing_is_exactly_the_baseline(table):
    arm = Arm("nudge", table.cards[-1].id, amount=0, at_round=2)
    results = play(batch_of(table, ["tuned", "random"], 20, arms=(arm,)))
    assert results.games["applied_round"][1].any()
    assert np.array_equal(results.seats[1], results.seats[0])


@every_rule_set
@pytest.mark.parametrize(("threads", "size"), [(1, 1), (2, 7)])
def test_threads_and_chunk_size_change_no_row(table, threads, size):
    batch = batch_of(table, ["tuned", "random"], 30)
    pieces = list(ThreadRunner(threads).map(batch.split(size)))
    assert np.array_equal(np.concatenate([piece.seats for piece in pieces], axis=1), play(batch).seats)


@every_game
@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_gives_the_same_rows_and_a_card_edit_compiles_nothing(game, hash_seed, tmp_path):
    cards = [card for card in Table(load_rulebook(game), 3).cards if card.table == "buildings"]
    variant = tmp_path / "variant.toml"
    edits = {card.id: {card.value_key: card.value + 1} for card in cards}
    variant.write_text(tomlkit.dumps({"buildings": edits}))
    shipped = sim.simulate(game, 3, 200, SEED)
    command = ["run", game, "--players=3", "--games=200", f"--seed={SEED}", f"--variant={variant}"]
    done = subprocess.run(
        [sys.executable, "-m", "analysis.cli", *command, f"--out={tmp_path / 'run'}"],
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0
    assert "Compiling" not in done.stderr
    rows = pl.read_parquet(tmp_path / "run" / "seats")
    assert_frame_equal(rows, sim.simulate(game, 3, 200, SEED, variant=variant))
    assert not rows.equals(shipped)


@pytest.mark.parametrize("case", cases(lambda counts, index: counts))
def test_a_replay_reproduces_the_stored_row(case, tmp_path, capsys):
    game, options, players = case
    flags = [f"--option={pair}" for pair in as_pairs(options)]
    flags += [f"--policy={name}" for name in (["tuned", "random", "greedy"] * 2)[:players]]
    assert main(["run", game, f"--players={players}", "--games=9", f"--out={tmp_path}", *flags]) == 0
    capsys.readouterr()
    assert main(["replay", str(tmp_path), "--game=7", "--format=json"]) == 0
    printed = capsys.readouterr()
    replay, rows = json.loads(printed.out), pl.read_parquet(tmp_path / "seats").filter(game=7)
    assert replay["scores"] == replay["steps"][-1]["scores"] == rows["score"].to_list()
    assert printed.err == ""
    assert {step["seat"] for step in replay["steps"]} >= set(range(players))
    assert all(step["text"] and len(step["goods"]) == players for step in replay["steps"])
