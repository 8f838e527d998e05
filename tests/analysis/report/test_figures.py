from xml.etree import ElementTree

import polars as pl
import pytest

from analysis.report import figures
from tests.analysis.report.sample import CARDS, NAMES

DRAW = {
    "ranked": lambda frame: figures.ranked(frame, "T", label="name", axis="$a$ < b", panel="players"),
    "heat_map": lambda frame: figures.heat_map(frame, "T", row="name", column="players", axis="Points"),
    "lines": lambda frame: figures.lines(frame, "T", x="players", x_axis="X", axis="Y", series="name"),
    "bars": lambda frame: figures.bars(frame, "T", label="players", axis="X", series="name", stacked=True),
}


def labels(figure):
    return ElementTree.fromstring(figure.svg).findall(".//{*}text")


@pytest.mark.parametrize("kind", DRAW)
def test_names_are_drawn_as_they_are_written(kind):
    names = ["_hidden", "港 $x^$", *NAMES[:3]]
    drawn = labels(DRAW[kind](CARDS.with_columns(name=pl.Series(names))))
    assert set(names) <= {label.text for label in drawn}


@pytest.mark.parametrize("kind", DRAW)
def test_a_frame_with_no_rows_draws_no_card(kind):
    assert not set(NAMES) & {label.text for label in labels(DRAW[kind](CARDS.clear()))}


def test_the_ranking_has_the_highest_on_top_and_the_unknown_last():
    heights = {label.text: float(label.get("y", 0)) for label in labels(DRAW["ranked"](CARDS))}
    assert sorted(NAMES, key=heights.get) == [NAMES[index] for index in (2, 0, 4, 1, 3)]


def test_a_heat_map_prints_each_number_beside_its_card():
    heights = {label.text: float(label.get("y", 0)) for label in labels(DRAW["heat_map"](CARDS))}
    assert heights["-2.5"] == pytest.approx(heights[NAMES[1]], abs=3)


def test_a_mark_shows_only_in_its_panel():
    frame = pl.DataFrame({"players": [2, 2, 3, 3], "interest": [0, 4] * 2, "estimate": [0.1, -0.1, 0.2, 0.1]})
    marks = [figures.Mark(2, "tipping point", panel=2)]
    figure = figures.lines(
        frame, "T", x="interest", x_axis="X", axis="Y", panel="players", marks=marks, format=".0%"
    )
    texts = [label.text for label in labels(figure)]
    assert texts.count("tipping point") == 1
    assert {"2 players", "3 players", "10%"} <= {text.replace(".0", "") for text in texts}
