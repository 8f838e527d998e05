"""The arguments of `sim.simulate`. Those of the studies are in tests/analysis/test_library.py."""

import os
from types import MappingProxyType

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sim
from tests.odd_values import NEVER_RIGHT, ODD

pytestmark = pytest.mark.usefixtures("toy_files")
USUAL = {"game": "toy", "players": 2, "games": 4, "seed": 1, "policies": ["greedy", "random"]}


@pytest.mark.parametrize("name", [*USUAL, "variant", "options", "threads", "table"])
def test_a_value_of_a_wrong_type_is_refused_by_name(name):
    for value in NEVER_RIGHT:
        with pytest.raises(ValueError, match=f"^{name}: must be"):
            sim.simulate(**USUAL | {name: value})


@pytest.mark.parametrize("name", [*USUAL, "variant", "options", "threads"])
def test_no_value_raises_anything_but_a_value_error(name):
    for value in ODD:
        try:
            assert sim.simulate(**USUAL | {name: value}).height >= 2
        except ValueError as error:
            assert type(error).__name__ == "InputError", (value, error)


@pytest.mark.parametrize("name", ["game", "players", "seed", "variant", "options"])
def test_a_new_game_refuses_a_wrong_type_by_name(name, monkeypatch):
    monkeypatch.undo()
    for value in NEVER_RIGHT:
        with pytest.raises(ValueError, match=f"^{name}: must be"):
            sim.new_game(**{"game": "harbour", "players": 2, name: value})


@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_odd_values_inside_a_variant_or_the_options_are_refused(game, monkeypatch):
    monkeypatch.undo()
    for value in ODD:
        for given in (
            {"variant": {"buildings": {"no_such_card": value}}},
            {"variant": {"buildings": {"new": {"name": "New", "value": value, 7: value}}}},
            {"variant": {"game": value}},
            {"variant": {"buildings": {"new": {"name": "New", "price": value, "points_per": value, 7: 7}}}},
            {"options": {"no_such_option": value}},
        ):
            with pytest.raises(ValueError, match=r"variant|option"):
                sim.simulate(game, 2, 1, **given)


@pytest.mark.parametrize(
    "same",
    [
        {"game": np.str_("toy"), "players": np.int8(2), "games": np.float32(4), "seed": np.array(1)},
        {"policies": np.array(["greedy", "random"]), "threads": np.uint8(1)},
        {"policies": pl.Series(["greedy", "random"]), "variant": [], "options": []},
        {"policies": {b"greedy", "random"}, "variant": {}},
    ],
)
def test_other_types_mean_what_the_plain_ones_mean(same):
    assert_frame_equal(sim.simulate(**USUAL | same), sim.simulate(**USUAL))


def test_variants_are_laid_over_each_other_in_order(tmp_path):
    file = tmp_path / "five.toml"
    file.write_text("rounds = 5")
    three = MappingProxyType({"rounds": np.int64(3)})
    for variant, turns in [([file, three], 3), ((three, os.fsencode(file)), 5), ([three, {}], 3)]:
        assert set(sim.simulate("toy", 2, 4, variant=variant)["turns"]) == {turns}


@pytest.mark.parametrize("options", [["length=short"], "length=short", ["ab"], [("length",)]])
def test_options_that_are_no_pairs_are_refused(options):
    with pytest.raises(ValueError, match="options: must be a dict"):
        sim.simulate("toy", 2, 4, options=options)
