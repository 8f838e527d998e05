import re
from pathlib import Path

import polars as pl
import pytest

from sim.games import configs_folder
from tests.analysis.report.browser import check_page
from tests.analysis.report.summaries import check_summary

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
    write("v.toml", buildings={"hut_4": {"price": 18}, "hut_7": {"removed": True}, "tower": new})
    code, printed = portsim(WHAT_IF, "--players", "2,3")
    assert code == 0
    assert "<b>=1+1</b> is new, and is too good a deal" in printed
    assert "Hut 4 was fair, and is now a bad deal" in printed and "Hut 7 is out of the game" in printed, (
        printed
    )
    assert finding("tower", "worth", players=2)["verdict"] == "too strong"
    assert finding("tower", "worth", players=2)["role"] == "no action"
    assert finding("hut_4", "deal_gain", players=3)["finding"] == "bad deal"
    assert finding("hut_4", "own_imbalance", players=3)["verdict"] == "too weak"
    assert finding("hut_7", "worth_before", players=3)["estimate"] > 0
    assert finding("game", "mean_score_change", players=3)["verdict"] == "up"
    assert "<b>=1" not in Path("out/report.html").read_text()


def test_a_changed_rule_shows_in_the_games_length(toy_game, portsim, write, finding):
    write("v.toml", rounds=4)
    assert (
        "1. With 3 players and tuned bots, the variant lowers the game length from 6.0 to 4.0 rounds."
        in portsim(WHAT_IF)[1]
    )
    assert (finding("game", "turns_change")["estimate"], finding("game", "turns_change")["verdict"]) == (
        -2,
        "down",
    )


def test_what_else_moved_names_an_unchanged_card_and_a_strategy(toy_game, portsim, write, finding):
    # The miser passes over these bargains, and they leave the others less money for Hut 7.
    write("v.toml", buildings={f"hut_{i}": {"value": 25} for i in (0, 1, 2, 3)})
    printed = portsim(WHAT_IF, "--deals", 1500, "--players", 2)[1]
    assert finding("miser", "win_share_change")["verdict"] == "down"
    assert re.search("(raises the picky|lowers the miser) strategy's share of wins", printed), printed
    assert finding("picky", "win_share_change")["verdict"] == "up"
    assert finding("hut_7", "gained_share_change")["verdict"] == "down"
    assert re.search(r"\| Hut 7: chance of being gained .*\| down", Path("out/report.md").read_text())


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
    assert code == 0 and "With 3 players and adapted bots," in printed
    assert finding("hut_7", "gained_share")["estimate"] == 0
    assert finding("hut_7", "gained_share_retuned")["estimate"] > 0.5
    check_page(Path("out/report.html"))


@pytest.mark.parametrize(
    ("content", "flags", "adapts"),
    [
        ({"rounds": 8}, "", True),
        ({"rounds": 8}, "--no-tune", False),
        ({"rounds": 8}, "--policy random", False),
        ({"buildings": {"hut_1": {"value": 9}}}, "", False),
    ],
)
def test_the_bots_adapt_unasked_only_to_a_changed_rule(toy_game, portsim, write, content, flags, adapts):
    write("v.toml", **content)
    assert portsim(WHAT_IF, "--deals", 20, *flags.split())[0] == 0
    measures = set(pl.read_csv("out/findings.csv")["measure"])
    assert ("rounds_change_retuned" in measures, "tuning_gain" in measures) == (adapts, adapts)
    assert "tuning_gain_before" not in measures  # the shipped bot is tuned for the shipped rules


def test_the_summary_rests_on_the_bots_that_adapted(toy_game, portsim, write, finding):
    write("timid.toml", game="toy", weights={"least_profit": 9.5})
    huts = {f"hut_{i}": {"value": 15} for i in range(8)}
    write("old.toml", buildings=huts)
    write("v.toml", buildings=huts, rounds=3)
    printed = portsim(WHAT_IF, "--before", "old.toml", "--policy", "timid.toml")[1]
    assert {finding("bots", f"tuning_gain{end}")["verdict"] for end in ("_before", "")} == {"adapted"}
    usual, old, new = (
        finding("game", f"mean_score{end}")["estimate"] for end in ("", "_before_retuned", "_retuned")
    )
    assert new > usual + 1
    assert f"adapted bots, the variant lowers the average score from {old:.1f} to {new:.1f} points" in printed


def test_it_leads_with_a_broken_limit(toy_game, portsim, write, finding):
    write("limits.toml", game="toy", fewest_rounds=5, cards={"to_own": 9})
    write("v.toml", rounds=4, buildings={"hut_1": {"value": 40}})
    code, printed = portsim(WHAT_IF, "--limits", "limits.toml", "--no-tune")
    leading = re.findall(r"[12]\. The variant breaks a limit: with 3 players and tuned bots, (.*)", printed)
    assert (
        code == 0
        and leading[0].startswith("Hut 1 is ")
        and "better to own than the usual card; 9.0" in leading[0]
    )
    assert leading[1] == "the game lasts 4.0 rounds, against 6.0 before; at least 5.0 is allowed."
    assert [finding("game", f"rounds_limit{end}")["verdict"] for end in ("_before", "")] == ["ok", "FAIL"]
    check_summary(Path("out"))


def test_bad_limits_leave_no_folder(toy_game, portsim, write):
    write("v.toml", rounds=4)
    code, printed = portsim(WHAT_IF, "--limits", write("limits.toml", game="harbour"))
    assert (code, Path("out").exists()) == (2, False) and "not for 'toy'" in printed


def test_few_deals_give_no_figure_that_cannot_be(toy_game, portsim, write):
    write("v.toml", buildings={f"hut_{i}": {"value": 99 * (i < 2), "price": 0} for i in range(8)})
    assert portsim(WHAT_IF, "--deals", 4, "--players", 2)[0] == 0
    rows, measure = pl.read_csv("out/findings.csv", infer_schema_length=None), pl.col("measure")
    shares = rows.filter(measure.str.contains("_share(_before)?$") | (measure == "seat_win_share_change"))
    assert (shares["low"].min(), shares["high"].max()) == (-1, 1)
    assert rows.filter(measure.str.contains("^uses(_before)?$"))["low"].min() >= 0


def test_a_new_building_is_built_used_and_judged(portsim, finding):
    variant = configs_folder() / "variants" / "le_havre_net_loft.toml"
    code, printed = portsim("what-if le-havre --players 3 --deals 32 --out out --variant", variant)
    assert code == 0 and "Net Loft is new, and is " in printed
    assert finding("net_loft", "built_share")["estimate"] > 0
    assert finding("net_loft", "uses")["low"] > 0
    assert finding("net_loft", "worth")["low"] > 0 and finding("net_loft", "worth")["role"]
    assert finding("net_loft", "visits_per_round")["bot"] == "expert"


def test_a_card_that_is_not_in_play_says_how_to_bring_it_in(portsim):
    variant = configs_folder() / "variants" / "harbour_rich_boat.toml"
    printed = portsim("what-if harbour --players 2 --deals 10 --out out --variant", variant)[1]
    assert "'boat_1' is not in play. Add --option high_tide=true." in printed and "No change." in printed
    assert "Stand-ins: " in printed


def test_a_bad_variant_leaves_no_folder(toy_game, portsim, write):
    write("v.toml", buildings={"hut1": {"value": 9}})
    code, printed = portsim(WHAT_IF)
    assert (code, Path("out").exists()) == (2, False) and "'hut_1'" in printed
