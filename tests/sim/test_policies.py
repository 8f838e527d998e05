import pytest

from sim.errors import InputError
from sim.policies import load_policy
from tests import toy_game, toy_policies


@pytest.fixture
def shipped(monkeypatch, tmp_path):
    return toy_policies.install(monkeypatch, tmp_path)


def load(folder, text, players=3):
    (folder / "mine.toml").write_text(f'game = "toy"\n{text}')
    return load_policy(folder / "mine.toml", toy_game.toy_table(players))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", 3.5),
        ('kind = "tuned"', 0),
        ('base = "picky"', 6.5),
        ("weights.least_profit = 1\ntables.2.least_profit = 2", 1),
        ("weights.least_profit = 1\ntables.3.least_profit = 2", 2),
        ("hold.least_profit = 4\ntables.3.least_profit = 2", 4),
    ],
)
def test_later_sources_win(shipped, text, expected):
    assert load(shipped, text).weights == {"least_profit": expected}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tables.5.least_profit = 1", "tables.5: unknown table"),
        ("tables.3_players.least_profit = 1", "nearest valid name is '3'"),
        ("tables.2.least_profits = 1", "tables.2.least_profits: unknown weight"),
        ("weights.least_profit = 21", "from -20 to 20"),
        ("format = 2\nnew_key = 1", "newer format 2"),
        ('base = "tunde"', "nearest valid name is 'tuned'"),
        ('base = "mine"', "its own base"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(shipped, text, message):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        load(shipped, text)
