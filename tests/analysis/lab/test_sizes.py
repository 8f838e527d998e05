import pytest

from analysis.lab.settings import Settings
from analysis.lab.sizes import PILOT_DEALS, Size, rarity_of

MAIN, LESSER = Size(quick=1000, full=8000, doublings=1, is_main=True), Size(quick=100, full=400, doublings=2)


@pytest.mark.parametrize(
    ("asked", "main", "lesser"),
    [
        ({}, [1000, 2000], [100, 200, 400]),
        ({"depth": "full"}, [8000, 16000], [400, 800, 1600]),
        ({"deals": 300}, [300], [100, 200, 300]),
        ({"deals": 5000}, [5000], [100, 200, 400]),
        ({"deals": 2}, [2], [2]),
        ({"target_error": 1.0}, [PILOT_DEALS], [100, 200, 400]),
    ],
)
def test_the_main_size_is_as_asked_and_the_lesser_only_shrink(toy, asked, main, lesser):
    settings = Settings(toy.toy_table().rulebook, **asked)
    assert (MAIN.looks(settings), LESSER.looks(settings)) == (main, lesser)


def test_a_rare_card_gets_more_deals_up_to_a_limit_and_an_absent_one_does_not():
    assert [rarity_of(share) for share in (1, 0.9, 0.5, 5 / 36, 0.001, 0)] == [1, 1, 2, 8, 32, 1]
