"""The grid of cargo against pay, and the rule of thumb, from made-up break-evens."""

from dataclasses import replace

import numpy as np
import pytest

from analysis.lab.findings import Finding
from analysis.stats.estimates import mean_of
from analysis.studies.boats.mixes import BREAK_EVEN, EVERY_MIX
from analysis.studies.boats.prices import RuleOfThumb, pay_grids, rule_of_thumb

NOISE = mean_of(np.tile([-1, 1], 100))


def rows(values, margins=(0.1,) * 6):
    estimates = (
        NOISE * (margin / NOISE.margin) + value for value, margin in zip(values, margins, strict=True)
    )
    return {size: Finding(BREAK_EVEN, "goods", 3, one) for size, one in enumerate(estimates, start=1)}


def verdicts(by_size):
    (grid,) = pay_grids({3: by_size}, featured=3).parts.values()
    return [[(cell.text, cell.is_probable) for cell in row[1:-1]] for row in grid.body]


@pytest.mark.parametrize("seed", range(20))
def test_every_cell_has_a_verdict_and_equal_break_evens_have_equal_rows(seed):
    random = np.random.default_rng(seed)
    values = np.sort(random.uniform(1, 12, 6)).round(1)
    values[2:4] = values[2] - 0.04, values[2] + 0.04  # which are printed alike
    grid = verdicts(rows(values, random.choice([0.05, 0.4, 3], 6)))
    assert grid[2] == grid[3]
    for row in grid:
        words = [word for word, _ in row]
        assert words == sorted(words, key=["weak", "fair", "strong"].index)
        assert words[-1] == "strong" and "fair" in words


def test_only_the_pays_beside_a_bar_are_probable():
    three_goods = verdicts(rows([2, 3, 3.9, 5, 6, 7], [0.3] * 6))[2]
    assert three_goods[1:6] == [
        ("weak", False),
        ("fair", True),
        ("fair", False),
        ("strong", True),
        ("strong", False),
    ]


@pytest.mark.parametrize(
    ("values", "rule"),
    [
        ([2.2, 2.8, 3.6, 4.5, 5.5, 6.4], RuleOfThumb(1, 1, {})),
        ([2, 4, 6, 8, 10, 12], RuleOfThumb(2, 0, {})),
        ([2, 3, 4, 5, 6, 5.5], RuleOfThumb(1, 1, {6: [3]})),
        ([5, 5, 5, 5, 5, 5], None),
    ],
)
def test_the_rule_of_thumb_follows_the_break_evens(values, rule):
    assert rule_of_thumb({3: rows(values)}) == rule


def test_there_is_no_rule_while_a_row_is_unknown():
    by_size = rows([2, 3, 4, 5, 6, 7])
    by_size[6] = replace(by_size[6], estimate=mean_of([7]))
    assert rule_of_thumb({3: by_size}) is None


def test_the_mixes_are_the_ways_to_split_up_to_six_goods_among_four_kinds():
    assert len(set(EVERY_MIX)) == 1 + 2 + 3 + 5 + 6 + 9
