import re
from pathlib import Path

import pytest

from tests.analysis.report.browser import check_page
from tests.analysis.report.summaries import check_summary


def test_a_buildings_tipping_points_are_where_it_passes_the_bar_of_a_fault(toy_game, portsim, write, finding):
    # The deal is the value less the price of 6 and a roll of 3.5, and twice that where the rival would
    # buy it instead. It is fair from -1 to 3.
    write("v.toml", buildings={f"hut_{i}": {"value": 7} for i in range(8)})
    line = "sweep toy buildings.hut_0.value --from 1 --to 17 --step 4 --variant v.toml --players 2"
    code, printed = portsim(line, "--deals", 600, "--out", "out")
    assert code == 0
    assert "Hut 0 is too good a deal when its value is from 13 to 17. It is fair at 9." in printed
    assert "Hut 0 is a bad deal when its value is from 1 to 5." in printed
    for verdict, point in (("low below", 8.5), ("high above", 11)):
        tip = finding("hut_0", "own_imbalance_tipping_point", verdict=verdict)
        assert tip["estimate"] == pytest.approx(point, abs=0.3)
    assert [finding("hut_0", "worth", value=5)[key] for key in ("estimate", "role")] == [5, "no action"]
    check_page(Path("out/report.html"))
    check_summary(Path("out"))


def test_a_boat_is_swept_against_par(portsim, finding):
    line = "sweep harbour boats.boat_1.value --from 0 --to 30 --step 15 --option high_tide=true --players 2"
    code, printed = portsim(line, "--deals", 120, "--out", "out")
    assert code == 0 and "is too strong to own" in printed
    assert finding("boat_1", "worth", value=30)["role"] is None
    assert 0 < finding("boat_1", "own_imbalance_tipping_point", verdict="high above")["estimate"] < 15


def test_a_curve_passes_through_today_between_the_values_tried(toy_game, portsim, write, finding):
    # There are 8 cards, so a line from 1 round to 16 would pass today's 6 far too low.
    write("v.toml", buildings={f"hut_{i}": {"price": 0, "value": 50} for i in range(8)})
    line = "sweep toy rounds --from 1 --to 16 --step 15 --variant v.toml --players 2 --no-tune --deals 50"
    assert portsim(line, "--out", "out")[0] == 0
    low, high = (
        finding("game", "mean_score_tipping_point", verdict=way) for way in ("low below", "high above")
    )
    assert low["high"] < 6 < high["low"]


def test_the_bots_adapt_to_each_value_of_a_rule(toy_game, portsim, write, finding):
    write("timid.toml", game="toy", weights={"least_profit": 9.5})
    write("v.toml", buildings={f"hut_{i}": {"value": 15} for i in range(8)})
    line = "sweep toy rounds --from 3 --to 6 --step 3 --players 2 --policy timid.toml --variant v.toml"
    code, printed = portsim(line, "--deals", 400, "--out", "out")
    usual, adapted = (finding("game", f"mean_score{end}", value=3)["estimate"] for end in ("", "_retuned"))
    assert code == 0 and adapted > usual + 1
    assert re.search(f"adapted bots, .* the average score: {adapted:.1f} points", printed)


def test_a_rule_is_swept_at_each_player_count(toy_game, portsim, finding):
    code, printed = portsim(
        "sweep toy rounds --from 8 --to 2 --step 2 --players 2,3 --no-tune --deals 100 --out out"
    )
    assert code == 0
    assert "about 5 or less lowers the game length: 2.0 rounds at 2, against 6.0 today" in printed
    assert finding("game", "rounds_change", players=3, value=8)["verdict"] == "up"
    # 3% more than today's 6 rounds.
    tip = finding("game", "rounds_tipping_point", players=2, verdict="high above")
    assert tip["estimate"] == pytest.approx(6.18)


def test_a_strategy_tips_where_it_passes_an_even_share(toy_game, portsim, write, finding):
    # The other bot buys all that it can pay for, so never buying wins while the huts are poor.
    write("eager.toml", game="toy", weights={"least_profit": -20})
    write("v.toml", buildings={f"hut_{i}": {"price": 99} for i in range(1, 8)} | {"hut_0": {"price": 1}})
    line = (
        "sweep toy buildings.hut_0.value --from -15 --to 25 --players 2 --policy eager.toml --variant v.toml"
    )
    assert portsim(line, "--deals", 1000, "--out", "out")[0] == 0
    tip = finding("miser", "win_share_tipping_point")
    assert tip["verdict"] == "pays below"
    assert tip["low"] < 1 + 3.5 < tip["high"]  # its price, and the roll that buying it forgoes


@pytest.mark.parametrize(
    ("game", "good", "last", "name"), [("le-havre", "franc", 20, "francs"), ("harbour", "fish", 4, "fish")]
)
def test_a_sweep_of_a_seats_goods_leads_with_the_seats(portsim, finding, game, good, last, name):
    line = f"sweep {game} seats.second.goods.{good} --from 0 --to {last} --step {last // 2} --players 2"
    code, printed = portsim(line, "--deals", 200, "--out", "out")
    assert code == 0
    assert "1. With 2 players and expert bots, the seats are nearest to even when the second" in printed
    assert f"gift of {name} is " in printed and "player's share of wins: " in printed
    assert Path("out/findings.csv").read_text().splitlines()[1].startswith("seat_0,")
    assert (
        finding("seat_1", "seat_win_share", value=0)["high"]
        < 0.5
        < finding("seat_1", "seat_win_share", value=last)["low"]
    )
    assert 0 < finding("seat_1", "seat_win_share_tipping_point")["estimate"] < last
    assert "Today it is 0." in Path("out/report.md").read_text()
