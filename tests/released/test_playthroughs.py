import pytest

from tests.released.playthroughs import FOLDER, PLAYTHROUGHS, told


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_a_stored_playthrough_is_played_move_for_move(name):
    """After a change of play that is meant, run `make playthroughs` and read the diff."""
    assert told(name).splitlines() == (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
