import tomllib
from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from analysis.cli import main
from analysis.learning import network_check, self_play
from analysis.learning.fitting import NetworkFit, PriorFit, Rankings
from analysis.learning.policy_writer import write_network, write_table
from analysis.learning.self_play import HINDSIGHT, Course, final_leads, train
from sim.bots.network import Evaluator, evaluate, load_evaluator
from sim.bots.notebook import UNRATED, Lesson, Ranking
from sim.bots.prior import CARD_NUMBERS, CARD_ROWS, Ranker, guess_leads, load_ranker
from sim.contract import MOST_CARDS
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.native.records import new_records
from sim.play.runner import ThreadRunner
from tests.sim.bots.test_network import INPUTS
from tests.sim.bots.test_prior import FEATURES


@pytest.fixture
def course(monkeypatch):
    monkeypatch.setattr(self_play, "SAVED_EVERY", 1)
    table = Table(load_rulebook("harbour"), 2)
    return Course(
        table, replace(load_policy("expert", table), network=None), 3 * self_play.GENERATION_GAMES, seed=1
    )


def test_a_lesson_learns_from_its_own_seat_s_later_turns_in_its_own_game():
    lessons = new_records(Lesson, 5)
    lessons["seat"], lessons["is_last"] = [0, 1, 0, 0, 0], [0, 0, 1, 0, 1]
    lessons["expected"], lessons["outcome"] = [1, 2, 3, 4, 5], [10, -10, 10, 20, 20]
    blend = lambda expected, later: (1 - HINDSIGHT) * expected + HINDSIGHT * later  # noqa: E731
    assert final_leads(lessons).tolist() == pytest.approx([blend(3, 10), -10, 10, blend(5, 20), 20])


def test_the_network_in_integers_learns_a_rule_with_a_kink():
    dice = np.random.default_rng(0)
    positions = dice.integers(0, 6, (20_000, len(INPUTS.knots))).astype(np.int16)
    truth = np.minimum(positions[:, 0], positions[:, 1]) / 4
    fit = NetworkFit.starting(INPUTS, None, dice)
    for _ in range(10):
        fit.learn(positions[100:], truth[100:], 3e-3, dice)
    for network in (fit.network("toy"), NetworkFit.starting(INPUTS, fit.network("toy"), dice).network("toy")):
        evaluator, errors = new_records(Evaluator, 1)[0], []
        load_evaluator(evaluator, network, INPUTS)
        for position, value in zip(positions[:100], truth, strict=False):
            evaluator.inputs[: len(position)] = position
            errors.append(evaluate(evaluator, 0) - value)
        assert np.abs(errors).mean() < 0.05  # the best straight line is off by 0.15


def toy_rankings(dice, count):
    """On a deck of its own. A card is worth its first number if the first input is high, else its second."""
    numbers = dice.integers(0, 30, (MOST_CARDS, CARD_NUMBERS)).astype(np.int16) * (
        np.arange(CARD_NUMBERS) < 2
    )
    rankings, cards = new_records(Ranking, count), dice.integers(MOST_CARDS, size=(count, 5))
    rankings["choices"], rankings["rows"] = dice.integers(2, 6, count), CARD_ROWS
    rankings["inputs"][:, :30], rankings["rows"][:, :5, 0] = dice.integers(0, 8, (count, 30)), cards
    rankings["expected"][:, :5] = numbers[cards, (rankings["inputs"][:, :1] < 4).astype(int)]
    is_illegal = dice.random((count, 5)) < 0.1 * np.arange(5)
    rankings["rows"][:, :5, 1] += is_illegal
    rankings["expected"][:, :5][is_illegal] = UNRATED
    return rankings, numbers.astype(np.int16)


def test_the_prior_in_integers_learns_to_read_cards_that_it_has_never_seen():
    dice = np.random.default_rng(0)
    fit = PriorFit.starting(FEATURES, None, dice)
    for _ in range(20):
        fit.learn(Rankings(FEATURES, [toy_rankings(dice, 4000) for _ in range(3)]), 1e-2, dice)
    rankings, numbers = toy_rankings(dice, 200)
    for prior in (fit.prior(), PriorFit.starting(FEATURES, fit.prior(), dice).prior()):
        ranker, losses = new_records(Ranker, 1)[0], []
        load_ranker(ranker, prior, FEATURES, numbers)
        for one in rankings:
            ranker.choices, ranker.rows[:], ranker.inputs[:30] = one.choices, one.rows, one.inputs[:30]
            guess_leads(ranker, 0)
            losses.append(
                one.expected[: one.choices].max() - one.expected[ranker.guess[: one.choices].argmax()]
            )
        assert np.mean(losses) < 0.3  # going by either number alone loses over 3


def test_the_libraries_threads_change_no_network(course):
    networks = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            networks.append(train(replace(course, games=1), ThreadRunner(1)).network)
    assert networks[0] == networks[1]


def test_a_stopped_training_resumes_to_the_same_network_on_other_threads(course, tmp_path):
    def stop(done, total):
        raise KeyboardInterrupt

    checkpoint = tmp_path / "mine.checkpoint.npz"
    with pytest.raises(KeyboardInterrupt):
        train(course, ThreadRunner(1), checkpoint, stop)
    with pytest.raises(InputError, match="checkpoint of other training"):
        train(replace(course, seed=2), ThreadRunner(1), checkpoint)
    seen = []
    resumed = train(course, ThreadRunner(2), checkpoint, lambda done, total: seen.append(done))
    assert len(seen) == 2
    assert resumed.network.digest == train(course, ThreadRunner(1)).network.digest


def test_train_writes_a_policy_that_plays_and_leaves_other_files_alone(tmp_path, capsys):
    out, notes = tmp_path / "mine.toml", tmp_path / "mine.3.checkpoint.npz"
    command = ["train", "harbour", "--games=256", f"--out={out}"]
    assert main([*command, "--players=2"]) == 0 and "fresh deals" in capsys.readouterr().out
    two, three = (Table(load_rulebook("harbour"), players) for players in (2, 3))
    assert load_policy(out, two).network.digest != load_policy("expert", two).network.digest
    assert load_policy(out, three).network.digest == load_policy("expert", three).network.digest
    assert "portsim train harbour --players 2 --games 256" in out.read_text()
    notes.write_text("mine")
    assert main([*command, "--players=3", "--replace"]) == 2 and notes.read_text() == "mine"
    out.write_text('game = "harbour"\n')
    assert main([*command, "--players=2"]) == 2 and out.read_text() == 'game = "harbour"\n'


def test_a_network_of_format_1_gets_a_prior(tmp_path):
    table, out = Table(load_rulebook("harbour"), 2), tmp_path / "mine.toml"
    shipped = load_policy("expert", table)
    write_network(
        out, table, replace(shipped, network=replace(shipped.network, prior=None)), "made", "expert"
    )
    assert load_policy(out, table).network.prior is None
    assert main(["train", "harbour", "--players=2", "--games=256", f"--out={out}"]) == 0
    assert load_policy(out, table).network.prior is not None


def test_trainings_for_two_tables_share_a_file_whichever_stops_or_ends_first(tmp_path, monkeypatch):
    out, real = tmp_path / "mine.toml", network_check.check_network

    def command(players, before_check=lambda: None):
        monkeypatch.setattr(network_check, "check_network", lambda *given: before_check() or real(*given))
        return main(
            ["train", "harbour", "--games=256", "--threads=1", f"--out={out}", f"--players={players}"]
        )

    def stop():
        raise KeyboardInterrupt

    assert command(2, stop) == 130
    assert command(1) == 0
    assert command(2, lambda: command(3)) == 0
    assert tomllib.loads(out.read_text())["networks"].keys() == {"1", "2", "3"}
    assert not list(tmp_path.glob("*checkpoint*"))


def test_a_network_is_found_through_a_link_and_from_a_copy_in_another_folder(tmp_path):
    two, three = (Table(load_rulebook("harbour"), players) for players in (2, 3))
    real, link, copy = tmp_path / "real/mine.toml", tmp_path / "link.toml", tmp_path / "other/copy.toml"
    real.parent.mkdir()
    real.write_text('game = "harbour"\nnetworks.4 = "expert_4"\nkind = "expert"\n')
    link.symlink_to(real)
    policy = replace(load_policy("expert", two), network=load_policy("expert", three).network)
    write_network(link, two, policy, "made", str(link))
    write_network(real, three, policy, "made", str(real))
    write_table(copy, three, load_policy(real, three), "made", str(real))
    for path, table in ((link, two), (real, two), (copy, two), (copy, three)):
        assert load_policy(path, table).network == policy.network
