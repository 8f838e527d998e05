from dataclasses import astuple, dataclass

import pytest

from analysis.lab.settings import Settings
from analysis.lab.sizes import PILOT_DEALS, sizes_for


@dataclass(frozen=True)
class Sizes:
    main: int
    lesser: int


SIZES = {"quick": Sizes(1000, 100), "full": Sizes(8000, 400), ("toy", "full"): Sizes(9000, 900)}


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({}, (1000, 100)),
        ({"depth": "full"}, (9000, 900)),
        ({"deals": 500}, (500, 50)),
        ({"deals": 5000}, (5000, 100)),
        ({"deals": 2}, (2, 2)),
        ({"target_error": 1.0}, (PILOT_DEALS, 100)),
    ],
)
def test_the_main_size_is_as_asked_and_the_lesser_only_shrink(toy, asked, expected):
    assert astuple(sizes_for(Settings(toy.toy_table().rulebook, **asked), SIZES)) == expected
