import pytest

from benchmark.rules_alone import record
from tests import toy_game, toy_policies


@pytest.fixture
def recording(monkeypatch, tmp_path):
    toy_policies.install(monkeypatch, tmp_path)
    return record(toy_game.toy_table(), games=3, engine="python")


def test_the_recorded_games_are_applied_again_in_a_circle(recording):
    assert recording.apply_again(range(1, 7)) == 2 * len(recording.moves) > 0


def test_a_game_that_ends_otherwise_is_noticed(recording):
    recording.scripts["scores"][2, 1] += 1
    with pytest.raises(RuntimeError, match="other scores"):
        recording.apply_again(range(3))
