from pathlib import Path

import pytest

from tests.analysis.report.browser import check_page


def test_a_cards_tipping_points_are_where_it_leaves_the_fair_range(toy_game, portsim, write, finding):
    # Among huts of value 7 that nobody buys, a hut is fair within 1 point of 7.
    write("v.toml", buildings={f"hut_{i}": {"value": 7} for i in range(8)})
    line = "sweep toy buildings.hut_0.value --from 1 --to 9 --step 2 --variant v.toml --deals 200 --out out"
    code, printed = portsim(line)
    assert code == 0
    assert (
        "too weak when its value is below about 6.0 and too strong above about 8.0. It is fair at 7."
        in printed
    )
    assert finding("hut_0", "own_imbalance_tipping_point", verdict="high above")["estimate"] == pytest.approx(
        8
    )
    assert finding("hut_0", "worth", value=5)["estimate"] == 5
    check_page(Path("out/report.html"))


def test_a_rule_is_swept_at_each_player_count(toy_game, portsim, finding):
    code, printed = portsim("sweep toy rounds --from 8 --to 2 --step 2 --players 2,3 --deals 100 --out out")
    assert code == 0
    assert "With 3 players: As rounds goes from 2 to 8, game length rises from 2.0 to 8.0 rounds" in printed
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
    assert f"1. As the second player's gift of {name} goes from 0 to {last}, that player's share" in printed
    assert "2. Of the values tried, the seats are nearest to even at " in printed
    assert Path("out/findings.csv").read_text().splitlines()[1].startswith("seat_0,")
    assert (
        finding("seat_1", "seat_win_share", value=0)["high"]
        < 0.5
        < finding("seat_1", "seat_win_share", value=last)["low"]
    )
    assert 0 < finding("seat_1", "seat_win_share_tipping_point")["estimate"] < last
    assert "Today it is 0." in Path("out/report.md").read_text()
