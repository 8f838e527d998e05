import pytest

from analysis.studies.compare.limits import read_limits, shipped_limits
from sim.errors import InputError
from sim.games import GAMES
from sim.inputs.rulebooks import load_rulebook


@pytest.mark.parametrize(
    ("top", "own"), [("fewest_rounds = 20", "most_rounds = 10"), ("most_rounds = 10", "fewest_rounds = 20")]
)
def test_a_player_counts_limit_may_not_contradict_one_that_it_inherits(top, own, tmp_path):
    (path := tmp_path / "limits.toml").write_text(f'game = "harbour"\n{top}\n[players.2]\n{own}\n')
    with pytest.raises(InputError, match=r"line 3: players\.2: no game has at least 20 rounds .* at most 10"):
        read_limits(path, load_rulebook("harbour"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_limits_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    shipped, copy, rulebook = shipped_limits("harbour"), tmp_path / "limits.toml", load_rulebook("harbour")
    copy.write_text(shipped.read_text(), encoding=encoding, newline="\r\n")
    assert read_limits(copy, rulebook) == read_limits(shipped, rulebook)


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_limits_cover_every_kind_at_every_count(portsim, game):
    assert "is a sound limits file" in portsim("check", shipped_limits(game))[1]
    limits = read_limits(shipped_limits(game), load_rulebook(game))
    assert limits.cards.forbid_new == ["must-have", "dead"] and not limits.cards.exempt
    assert all(None not in dict(limits.at(players)).values() for players in (2, 3, 4))


@pytest.mark.parametrize("version", ["format = 1", "# none"])
def test_limits_on_par_are_migrated_with_a_message(tmp_path, caplog, version):
    (path := tmp_path / "old.toml").write_text(
        f'{version}\ngame = "harbour"\n[cards]\nto_own = 4\nto_use = 5\n'
    )
    cards = read_limits(path, load_rulebook("harbour")).cards
    assert (cards.price_gap, cards.most_ban_loss) == (4, 5)
    own, use = caplog.messages
    assert "line 4: cards.to_own" in own and "price_gap" in own
    assert "line 5: cards.to_use" in use and "most_ban_loss" in use
