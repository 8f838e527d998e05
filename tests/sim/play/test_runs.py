from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sim
from sim.errors import InputError
from sim.play.batch import play_traced
from sim.play.runs import plan_run

pytestmark = pytest.mark.usefixtures("toy_files")

MIXED = ["tuned", "random", "greedy"]


def policy_file(folder, name, least_profit):
    folder.mkdir(exist_ok=True)
    path = folder / f"{name}.toml"
    path.write_text(f'game = "toy"\n[weights]\nleast_profit = {least_profit}\n')
    return path


def test_there_is_a_row_for_each_game_and_seat():
    rows = sim.simulate("toy", players=3, games=130, seed=1)
    assert rows.select("game", "seat").rows() == [(game, seat) for game in range(130) for seat in range(3)]
    assert rows["deal"].equals(rows["game"])
    assert rows.select("policy", "turns", "finished", "status").unique().rows() == [
        ("tuned", 6, True, "finished")
    ]
    assert rows.group_by("game").agg(pl.col("win").sum())["win"].to_list() == pytest.approx([1] * 130)
    assert rows.schema["score"] == pl.Int64


def test_a_longer_run_starts_with_the_shorter_and_another_seed_does_not():
    short = sim.simulate("toy", 3, 100, 1, MIXED)
    assert_frame_equal(sim.simulate("toy", 3, 1000, 1, MIXED).head(300), short)
    assert not sim.simulate("toy", 3, 100, 2, MIXED).equals(short)


def test_a_line_up_plays_each_deal_in_every_rotation_and_all_orders_equally_often(tmp_path):
    names = [*MIXED, policy_file(tmp_path, "fussy", 6)]
    rows = sim.simulate("toy", players=4, games=48, policies=names)
    assert rows.select("deal", "seat", "policy").n_unique() == 12 * 4 * 4
    orders = Counter(map(tuple, rows["policy"].to_numpy().reshape(-1, 4)))
    assert orders == dict.fromkeys(permutations([*MIXED, "fussy"]), 2)


def test_the_policy_column_names_who_really_sat_there(toy, tmp_path):
    run = plan_run(toy.toy_table(4), [*MIXED, policy_file(tmp_path, "fussy", 6)], 24, 0)
    for game in range(run.games):
        results, trace = play_traced(run.batch(range(game, game + 1)))
        seated = [run.policies[index].name for index in trace.games[0].policy[:4]]
        assert run.seat_rows([results])["policy"].to_list() == seated


def test_the_order_of_the_policies_changes_no_row():
    expected = sim.simulate("toy", 3, 60, policies=MIXED)
    for order in permutations(MIXED):
        assert_frame_equal(sim.simulate("toy", 3, 60, policies=order), expected)


def test_copies_of_one_policy_win_equal_shares(tmp_path):
    rows = sim.simulate("toy", 3, 90, policies=[policy_file(tmp_path, name, 2) for name in "abc"])
    assert rows.group_by("policy").agg(pl.col("win").mean())["win"].to_list() == pytest.approx([1 / 3] * 3)


def test_one_policy_given_for_each_player_plays_no_game_twice():
    assert_frame_equal(
        sim.simulate("toy", 2, 20, policies=["greedy"] * 2), sim.simulate("toy", 2, 20, 0, "greedy")
    )


def test_different_policies_with_one_name_are_told_apart(tmp_path):
    files = [policy_file(tmp_path / "old", "mine", 1), policy_file(tmp_path / "new", "mine", 5)]
    assert set(sim.simulate("toy", 2, 4, policies=files)["policy"]) == {"mine", "mine (2)"}


def test_a_variant_changes_the_games():
    assert set(sim.simulate("toy", 2, 4, variant={"rounds": 3})["turns"]) == {3}


def test_two_threads_can_simulate_at_once():
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda seed: sim.simulate("toy", 3, 5000, seed), [1, 2]))
    for seed, rows in zip([1, 2], together, strict=True):
        assert_frame_equal(rows, sim.simulate("toy", 3, 5000, seed, threads=1))


def test_slow_policies_are_played_a_deal_at_a_time(toy):
    run = plan_run(toy.toy_table(), MIXED, 10**6, 0)
    slow = replace(run, policies=(toy.toy_policy(kind="rollout"), *run.policies[1:]))
    assert next(run.pieces(range(run.games))).games > 100
    assert next(slow.pieces(range(run.games))).games == 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "toi"}, "nearest valid name is 'toy'"),
        ({"players": 7}, "nearest valid count is 4"),
        ({"players": "3"}, "players: must be a whole number"),
        ({"games": 0}, "games: must be a whole number from 1"),
        ({"games": 2.5}, "games: must be a whole number"),
        ({"seed": -1}, "seed: must be a whole number from 0"),
        ({"seed": 2**63}, "seed: must be"),
        ({"table": "move"}, "nearest valid name is 'moves'"),
        ({"threads": 0}, "threads: must be"),
        ({"policies": "tunned"}, "nearest valid name is 'tuned'"),
        ({"policies": ["tuned", "greedy"]}, "2 policies were given for 3 players"),
    ],
)
def test_bad_input_names_its_cause(change, message):
    with pytest.raises(InputError, match=message):
        sim.simulate(**{"game": "toy", "players": 3, "games": 5} | change)
