"""A policy with several styles, on the toy game: a miser never buys, and a spender always does."""

from dataclasses import replace

import numpy as np
import pytest

from analysis.cli import main
from sim.play.batch import Batch, play, play_traced
from sim.play.replays import replay_game
from sim.storage.run_folder import read_run


def mixed(toy, share):
    spender, miser = toy.toy_policy(least_profit=-20.0), toy.toy_policy("miser", least_profit=20.0)
    return spender.mixing([spender, miser], [1 - share, share])


def styles_seated(toy, lineup, games):
    batch = Batch(toy.toy_table(), lineup, 0, 0, 1)
    return np.array([replay_game(replace(batch, first_game=game)).styles for game in range(games)])


def test_each_seat_takes_a_style_as_often_as_its_share_says(toy):
    is_miser = styles_seated(toy, (mixed(toy, 0.25),) * 3, 400) == "miser"
    assert is_miser.mean(axis=0) == pytest.approx([0.25] * 3, abs=0.07)
    assert is_miser.all(axis=1).mean() < 0.05  # 1 in 64, if the seats draw apart


def test_a_seats_style_does_not_depend_on_who_else_plays(toy):
    policy = mixed(toy, 0.5)
    alone, together = (styles_seated(toy, (policy, rival, rival), 30) for rival in (toy.toy_policy(), policy))
    games = np.arange(30)
    assert set(alone[games, games % 3]) == {"", "miser"}
    assert list(alone[games, games % 3]) == list(together[games, games % 3])


@pytest.mark.parametrize("share", [0, 1])
def test_a_style_with_every_seat_plays_as_that_policy_does(toy, share):
    policy = mixed(toy, share)
    styled, plain, other = (
        play(Batch(toy.toy_table(), (one,) * 3, 0, 0, 50)).seats
        for one in (policy, policy.each_style()[share], policy.each_style()[1 - share])
    )
    assert np.array_equal(styled, plain) and not np.array_equal(styled, other)


def test_a_run_keeps_its_styles_and_its_replay_names_them(toy_files, tmp_path, capsys):
    (path := tmp_path / "mine.toml").write_text(
        'game = "toy"\nstyles.3.miser = {share = 1, least_profit = 20}'
    )
    out = str(tmp_path / "run")
    assert main(["run", "toy", "--players=3", "--games=5", f"--policy={path}", f"--out={out}"]) == 0
    path.unlink()
    assert read_run(tmp_path / "run").policies[0].each_style()[1].weights == {"least_profit": 20}
    assert main(["replay", out, "--game=0"]) == 0
    assert "First player: mine as miser" in capsys.readouterr().out


def test_a_seat_expects_the_others_to_play_by_its_own_policy(toy):
    plain, miserly = toy.toy_policy(), mixed(toy, 1)
    _, trace = play_traced(Batch(toy.toy_table(), (plain, miserly, plain), 0, 0, 1))
    second_style_of_place_1 = 1 + 3
    assert trace.games[0].expected_policy[:2, :3].tolist() == [[0] * 3, [second_style_of_place_1] * 3]
