import re
from pathlib import Path

import polars as pl
import pytest

from sim.games import configs_folder
from tests.analysis.report.browser import check_page

WHAT_IF = "what-if toy --variant v.toml --out out --players 3 --deals 400"


def changes():
    return pl.read_csv("out/findings.csv").filter(pl.col("measure").str.ends_with("_change"))


@pytest.mark.parametrize(
    "content",
    [{}, {"buildings": {"hut_1": {"value": 7}}}, {"buildings": {"hut_1": {"name": "Shed"}}}],
    ids=["empty", "same value", "new name"],
)
def test_a_variant_that_changes_no_game_reports_no_change(toy_game, portsim, write, content):
    write("v.toml", game="toy", **content)
    code, printed = portsim(WHAT_IF, "--tune")
    assert code == 0
    assert "1. No change." in printed and "2. " not in printed
    assert changes().select("estimate", "low", "high", "verdict").unique().rows() == [(0, 0, 0, "unchanged")]


def test_both_sides_play_the_same_deals(toy_game, portsim, write, finding):
    # Nobody buys Hut 1 at either value, so only its worth as a gift may differ, and by exactly the edit.
    write("v.toml", buildings={"hut_1": {"value": 9}})
    assert portsim(WHAT_IF)[0] == 0
    assert [finding("hut_1", f"worth{end}")["estimate"] for end in ("_before", "", "_change")] == [7, 9, 2]
    assert set(changes().filter(pl.col("subject") != "hut_1")["verdict"]) == {"unchanged"}


def test_changed_added_and_removed_cards_each_get_a_verdict(toy_game, portsim, write, finding):
    new = {"name": "<b>=1+1</b>", "price": 2, "value": 30}
    write("v.toml", buildings={"hut_3": {"price": 18}, "hut_7": {"removed": True}, "tower": new})
    code, printed = portsim(WHAT_IF, "--players", "2,3")
    assert code == 0
    assert "<b>=1+1</b> is new, and is too strong to own" in printed
    assert "and is now too weak to own" in printed and "Hut 7 is out of the game" in printed
    assert finding("tower", "worth", players=2)["verdict"] == "too strong"
    assert finding("hut_7", "worth_before", players=3)["estimate"] > 0
    assert finding("game", "mean_score_change", players=3)["verdict"] == "up"
    assert "<b>=1" not in Path("out/report.html").read_text()


def test_a_changed_rule_shows_in_the_games_length(toy_game, portsim, write, finding):
    write("v.toml", rounds=4)
    assert "Game length falls from 6.0 to 4.0 rounds" in portsim(WHAT_IF)[1]
    assert (finding("game", "turns_change")["estimate"], finding("game", "turns_change")["verdict"]) == (
        -2,
        "down",
    )


def test_what_else_moved_names_an_unchanged_card_and_a_strategy(toy_game, portsim, write, finding):
    # The miser passes over these bargains, and they leave the others less money for Hut 7.
    write("v.toml", buildings={f"hut_{i}": {"value": 25} for i in (0, 1, 2, 3)})
    printed = portsim(WHAT_IF, "--deals", 1500, "--players", 2)[1]
    assert finding("miser", "win_share_change")["verdict"] == "down"
    assert "The best of the named strategies is " in printed and "share of wins rises" in printed
    assert finding("picky", "win_share_change")["verdict"] == "up"
    assert finding("hut_7", "gained_share_change")["verdict"] == "down"
    assert re.search(r"other cards? moved by enough to matter.*Hut 7 is", printed), printed


def test_before_takes_the_place_of_the_shipped_game(toy_game, portsim, write, finding):
    write("old.toml", buildings={"hut_1": {"value": 3}}, rounds=5)
    write("v.toml", buildings={"hut_1": {"value": 9}}, rounds=5)
    assert portsim(WHAT_IF, "--before", "old.toml")[0] == 0
    assert finding("hut_1", "worth_change")["estimate"] == 6
    assert finding("game", "rounds_change")["verdict"] == "unchanged"


def test_tune_shows_both_results(toy_game, portsim, write, finding):
    # This bot passes over a profit of 9, which is well above a roll of the die. Tuning mends that.
    write("timid.toml", game="toy", weights={"least_profit": 9.5})
    write("v.toml", buildings={f"hut_{i}": {"value": 15} for i in (5, 6, 7)})
    code, printed = portsim(WHAT_IF, "--tune", "--policy", "timid.toml")
    assert code == 0 and "With the bots tuned again," in printed
    assert finding("hut_7", "gained_share")["estimate"] == 0
    assert finding("hut_7", "gained_share_retuned")["estimate"] > 0.5
    check_page(Path("out/report.html"))


def test_a_new_building_is_built_used_and_judged(portsim, finding):
    variant = configs_folder() / "variants" / "le_havre_net_loft.toml"
    code, printed = portsim("what-if le-havre --players 3 --deals 60 --out out --variant", variant)
    assert code == 0 and "Net Loft is new, and is " in printed
    assert finding("net_loft", "built_share")["estimate"] > 0
    assert finding("net_loft", "uses")["low"] > 0
    assert finding("net_loft", "worth")["low"] > 0 and finding("net_loft", "worth")["verdict"]


def test_a_card_that_is_not_in_play_says_how_to_bring_it_in(portsim):
    variant = configs_folder() / "variants" / "harbour_rich_boat.toml"
    printed = portsim("what-if harbour --players 2 --deals 10 --out out --variant", variant)[1]
    assert "'boat_1' is not in play. Add --option high_tide=true." in printed and "No change." in printed
    assert "Stand-ins: " in printed


def test_a_bad_variant_leaves_no_folder(toy_game, portsim, write):
    write("v.toml", buildings={"hut1": {"value": 9}})
    code, printed = portsim(WHAT_IF)
    assert (code, Path("out").exists()) == (2, False) and "'hut_1'" in printed
