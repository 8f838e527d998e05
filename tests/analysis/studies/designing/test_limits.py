import pytest

from analysis.studies.balance_check.limits import read_limits
from sim.errors import InputError
from sim.inputs.rulebooks import load_rulebook


@pytest.mark.parametrize(
    ("top", "own"), [("fewest_rounds = 20", "most_rounds = 10"), ("most_rounds = 10", "fewest_rounds = 20")]
)
def test_a_player_counts_limit_may_not_contradict_one_that_it_inherits(top, own, tmp_path):
    (path := tmp_path / "limits.toml").write_text(f'game = "harbour"\n{top}\n[players.2]\n{own}\n')
    with pytest.raises(InputError, match=r"line 3: players\.2: no game has at least 20 rounds .* at most 10"):
        read_limits(path, load_rulebook("harbour"))
