from pathlib import Path

import pytest

from analysis.report.exhibits import Chart
from tests.analysis.report.browser import check_summary


def test_a_building_tips_between_the_values_at_which_its_verdict_changes(
    toy_game, portsim, write, finding, reports
):
    # The deal is the value less the price of 6 and a roll of 3.5.
    write("v.toml", buildings={f"hut_{i}": {"value": 7} for i in range(8)})
    line = "sweep toy buildings.hut_0.value --from 2 --to 18 --step 4 --variant v.toml --players 2"
    assert portsim(line, "--deals", 600, "--out", "out")[0] == 0
    spans = [(one.verdict.word, one.first, one.last) for one in reports[0].values["swept"].spans]
    assert spans == [("bad deal", 2, 6), ("fair", 10, 10), ("too good a deal", 14, 18)]
    for verdict, point in (("low below", 8.5), ("high above", 11)):
        tip = finding("hut_0", "own_imbalance_tipping_point", verdict=verdict)
        assert tip["high"] - 4 == tip["low"] < point < tip["high"]
    assert [finding("hut_0", "worth", value=6)[key] for key in ("estimate", "role")] == [6, "no action"]
    assert isinstance(reports[0].opening[0], Chart)
    check_summary(Path("out"))


def test_a_boat_tips_a_dollar_from_its_break_even(portsim, finding):
    line = "sweep harbour boats.boat_1.value --from 0 --to 30 --step 15 --option high_tide=true --players 2"
    assert portsim(line, "--deals", 120, "--policy", "tuned", "--out", "out")[0] == 0
    assert finding("boat_1", "worth", value=30)["verdict"] == "too strong"
    tip = finding("boat_1", "own_imbalance_tipping_point", verdict="high above")
    assert tip["estimate"] == pytest.approx(
        finding("boat_1", "fair_value", value=0)["estimate"] + 1, abs=0.01
    )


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
    scores = []
    for flag in ("--no-tune", "--tune"):
        assert portsim(line, flag, "--deals", 400, "--out", "out", "--replace")[0] == 0
        scores.append(finding("game", "mean_score", value=3)["estimate"])
    assert scores[1] > scores[0] + 1 and finding("bots", "tuning_gain", value=3)["verdict"] == "adapted"


def test_a_rule_is_swept_at_each_player_count(toy_game, portsim, finding):
    code, _ = portsim(
        "sweep toy rounds --from 8 --to 2 --step 2 --players 2,3 --no-tune --deals 100 --out out"
    )
    assert code == 0
    assert finding("game", "rounds_today", players=2)["estimate"] == 6
    assert finding("game", "rounds_change", players=3, value=8)["verdict"] == "up"
    # 3% more than today's 6 rounds.
    tip = finding("game", "rounds_tipping_point", players=2, verdict="high above")
    assert tip["estimate"] == pytest.approx(6.18)


def test_a_strategy_tips_where_it_passes_an_even_share(toy_game, portsim, write, finding):
    # The other bot buys all that it can pay for, so never buying wins while the huts are poor.
    write("configs/toy/policies/tuned.toml", game="toy", kind="tuned", weights={"least_profit": -20})
    write("v.toml", buildings={f"hut_{i}": {"price": 99} for i in range(1, 8)} | {"hut_0": {"price": 1}})
    line = "sweep toy buildings.hut_0.value --from -15 --to 25 --players 2 --variant v.toml"
    assert portsim(line, "--deals", 1000, "--out", "out")[0] == 0
    tip = finding("miser", "win_share_tipping_point")
    assert tip["verdict"] == "pays below"
    assert tip["low"] < 1 + 3.5 < tip["high"]  # its price, and the roll that buying it forgoes


def test_a_sweep_of_a_seats_goods_leads_with_the_seats(portsim, finding, reports):
    line = "sweep harbour seats.second.goods.fish --from 0 --to 4 --step 2 --players 2"
    assert portsim(line, "--deals", 200, "--out", "out")[0] == 0
    wins = {value: finding("seat_1", "seat_win_share", value=value) for value in (0, 2, 4)}
    assert wins[0]["high"] < 0.5 < wins[4]["low"] and wins[0]["bot"] == "expert"
    assert reports[0].values["swept"].most_even == min(
        wins, key=lambda value: abs(wins[value]["estimate"] - 0.5)
    )
    assert len(reports[0].opening[0].lines) == 2
    assert 0 < finding("seat_1", "seat_win_share_tipping_point")["estimate"] < 4
