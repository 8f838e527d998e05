from xml.etree import ElementTree

import pytest

from analysis.report.exhibits import Chart
from analysis.report.figures import NARROW, chart_layout
from analysis.report.page import figure_file
from analysis.stats.estimates import UNKNOWN
from tests.analysis.report.sample import NAMES, about, chart


def test_a_chart_names_its_lines_levels_and_marks_and_gives_each_point_a_tooltip():
    drawing = ElementTree.fromstring(figure_file(chart()))
    labels = {label.text for label in drawing.findall(".//{*}text")}
    tooltips = [tip.text for tip in drawing.findall(".//{*}path/{*}title")]
    assert {*NAMES[:3], "The limit", "Half time", "Round"} <= labels
    assert len(tooltips) == 4 * 14 and tooltips[0] == f"{NAMES[0]}: 30% (28% to 32%)\nRound: 1"


@pytest.mark.parametrize(
    "points",
    [
        {},
        {1: UNKNOWN},
        {3: about(0, 1e-9)},
        {0: about(0.2), 1: about(0.3)},
        {0.1: about(-5), 0.15: about(-5)},
        {-1e6: about(1e9), 1e6: about(2)},
    ],
)
def test_an_axis_holds_every_point_and_has_ticks_that_differ(points):
    line = Chart("Odd\x00", {"Line\x01": points}, "x", "y")
    layout = chart_layout(line, NARROW)
    x, y = layout["x"], layout["y"]
    ElementTree.fromstring(figure_file(line))
    for axis in (x, y):
        assert 2 <= len(set(axis.ticks.values())) == len(axis.ticks) <= 13
    for place, estimate in layout["lines"]["Line\x01"].items():
        assert x(x.low) <= x(place) <= x(x.high)
        assert y(y.high) <= y(estimate.high) <= y(estimate.low) <= y(y.low)


def test_a_count_has_no_negative_axis_and_whole_ticks_have_no_decimals():
    debt = Chart("Debt", {"Loans": {1: about(0.001), 2: about(9)}}, "Round", "Loans", ".1f")
    assert list(chart_layout(debt, NARROW)["y"].ticks.values()) == ["0", "2", "4", "6", "8", "10"]


@pytest.mark.parametrize("spec", [".0f", ".1f", ".2f", ".0%"])
@pytest.mark.parametrize("span", [0.008, 0.02, 0.04, 0.08, 0.2, 0.4, 0.8, 2])
def test_a_ticks_label_is_its_exact_value(spec, span):
    line = {1: about(0.31, 1e-9), 2: about(0.31 + span, 1e-9)}
    for tick, label in chart_layout(Chart("", {"": line}, "x", "y", spec), NARROW)["y"].ticks.items():
        assert float(label.rstrip("%")) == pytest.approx(100 * tick if "%" in spec else tick)
