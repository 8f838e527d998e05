from dataclasses import replace

import pytest

from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.lab.tournament import LEVEL, entrants, strategy_question
from sim.errors import InputError
from sim.inputs.policy_files import load_policy
from tests import toy_game, toy_policies


@pytest.fixture(autouse=True)
def shipped(monkeypatch, tmp_path):
    return toy_policies.install(monkeypatch, tmp_path)


def wins(table, policies, **settings):
    lab = Lab(Settings(table.rulebook, players=(table.players,), **settings))
    return list(lab.settle(strategy_question(lab, table, policy) for policy in policies))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_copy_of_the_field_gets_an_even_share(players):
    table = toy_game.toy_table(players)
    (copy,) = wins(table, [replace(load_policy("tuned", table), name="copy")], deals=100)
    assert copy.value == pytest.approx(1 / players)
    assert (copy.subject, copy.bot, copy.word, copy.estimate.deals) == ("copy", "tuned", LEVEL, 100)


def test_it_plays_on_to_a_target():
    table = toy_game.toy_table()
    (picky,) = wins(table, [load_policy("picky", table)], target_error=2)
    assert 0.01 < picky.estimate.margin <= 0.02


def test_a_file_that_shares_a_name_goes_by_its_path(tmp_path):
    (copy := tmp_path / "tuned.toml").write_text('game = "toy"')
    names = [policy.name for policy in entrants(toy_game.toy_table(), [str(copy), "miser"], only=["picky"])]
    assert names == sorted([str(copy), "miser", "picky", "tuned"])


def test_an_unknown_strategy_is_refused():
    with pytest.raises(InputError, match="nearest valid name is 'picky'"):
        entrants(toy_game.toy_table(), only=["piky"])
