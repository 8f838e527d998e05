from dataclasses import replace

import pytest

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.lab.tournament import Tournament, entrants
from analysis.lab.tournament_play import play_tournaments
from sim.errors import InputError
from tests import toy_game, toy_policies


@pytest.fixture(autouse=True)
def shipped(monkeypatch, tmp_path):
    return toy_policies.install(monkeypatch, tmp_path)


def played(table, policies, deals=300, target=None):
    tournament = Tournament(table, policies, seed=1)
    play_tournaments(Experiment(Settings(table.rulebook)), {tournament: deals}, target)
    return tournament


@pytest.mark.parametrize("kind", ["tuned", "random"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_copies_of_one_policy_get_an_even_share_each(players, kind):
    tournament = played(toy_game.toy_table(players), [toy_game.toy_policy(name, kind) for name in "ab"], 50)
    assert tournament.deals == 50
    for seat, field in ("ab", "ba"):
        assert tournament.win_share(seat, field).value == pytest.approx(1 / players)
    assert tournament.ranking().leaders() == ["a", "b"]


@pytest.mark.parametrize("players", [2, 3])
def test_a_clone_does_not_move_the_ranking(players):
    table = toy_game.toy_table(players)
    policies = entrants(table)
    plain = played(table, policies).ranking()
    assert plain.order() == ["tuned", "picky", "miser"]
    for policy in policies:
        cloned = played(table, [*policies, replace(policy, name="clone")]).ranking()
        assert cloned.edge("clone")[0] == pytest.approx(plain.edge(policy.name)[0])
        for name in plain.names:
            assert cloned.edge(name)[0] == pytest.approx(plain.edge(name)[0])
            assert cloned.edge(name) == pytest.approx(plain.edge(name), abs=0.01)  # the interval's ends


def test_it_plays_on_to_a_target():
    table = toy_game.toy_table()
    tournament = played(table, entrants(table), deals=20, target=0.02)
    assert 0.01 < max(share.margin for share in tournament.win_shares().values()) <= 0.02


def test_a_file_that_shares_a_name_goes_by_its_path(tmp_path):
    (copy := tmp_path / "tuned.toml").write_text('game = "toy"')
    names = [policy.name for policy in entrants(toy_game.toy_table(), [str(copy), "miser"], only=["picky"])]
    assert names == sorted([str(copy), "miser", "picky", "tuned"])


def test_an_unknown_strategy_is_refused():
    with pytest.raises(InputError, match="nearest valid name is 'picky'"):
        entrants(toy_game.toy_table(), only=["piky"])
