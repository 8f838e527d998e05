from pathlib import Path

import polars as pl
import pytest

from analysis.lab.findings import MISSING
from sim.games import configs_folder
from tests.analysis.report.browser import check_page
from tests.analysis.studies.compare.tables import rows_of

WHAT_IF = "what-if toy --variant v.toml --out out --players 3 --deals 400"


def changes():
    return pl.read_csv("out/findings.csv", infer_schema_length=None).filter(
        pl.col("measure").str.ends_with("_change")
    )


@pytest.mark.parametrize(
    "content",
    [{}, {"buildings": {"hut_1": {"value": 7}}}, {"buildings": {"hut_1": {"name": "Shed"}}}],
    ids=["empty", "same value", "new name"],
)
def test_a_variant_that_changes_no_game_reports_no_change(toy_game, portsim, write, reports, content):
    write("v.toml", game="toy", **content)
    assert portsim(WHAT_IF, "--tune")[0] == 0
    assert not reports[0].values["variants"][0].comparison.alters_play
    assert changes().select("estimate", "low", "high", "verdict").unique().rows() == [(0, 0, 0, "unchanged")]


def test_both_sides_play_the_same_deals(toy_game, portsim, write, finding):
    # Nobody buys Hut 1 at either value, so only its worth as a gift may differ, and by exactly the edit.
    write("v.toml", buildings={"hut_1": {"value": 9}})
    assert portsim(WHAT_IF)[0] == 0
    assert [finding("hut_1", f"worth{end}")["estimate"] for end in ("_before", "", "_change")] == [7, 9, 2]
    assert set(changes().filter(pl.col("subject") != "hut_1")["verdict"]) == {"unchanged"}


def test_changed_added_and_removed_cards_each_get_a_verdict(toy_game, portsim, write, finding, reports):
    new = {"name": "<b>=1+1</b>", "price": 2, "value": 30}
    write("v.toml", buildings={"hut_4": {"price": 18}, "hut_7": {"removed": True}, "tower": new})
    assert portsim(WHAT_IF, "--players", "2,3")[0] == 0
    news = {one.card.id: (str(one.was), str(one.now)) for one, _ in reports[0].values["variants"][0].cards}
    assert news["tower"] == ("None", "too good a deal")
    assert news["hut_4"][0] == "fair" and news["hut_4"][1].endswith("bad deal") and news["hut_7"][1] == "None"
    assert [finding("tower", "worth", players=2)[key] for key in ("verdict", "role")] == [
        "too strong",
        "no action",
    ]
    assert finding("tower", "fair_price", players=2)["estimate"] == pytest.approx(30, abs=3)
    assert finding("tower", "gain_when_taken", players=2)["finding"] == "too good a deal"
    assert finding("hut_7", "worth_before", players=3)["estimate"] > 0
    assert finding("game", "mean_score_change", players=3)["verdict"] == "up"
    assert "<b>=1" not in Path("out/report.html").read_text()
    check_page(Path("out/report.html"))


def test_the_first_table_has_before_beside_after_with_the_largest_change_first(
    toy_game, portsim, write, finding, reports
):
    write("v.toml", rounds=4)
    assert portsim(WHAT_IF)[0] == 0
    table = reports[0].exhibits("summary")[0]
    assert table.columns[1:3] == ["Before", "After"]
    assert [cell.number for cell in table.body[0][1:]] == [6, 4, -2]
    assert [finding("game", "turns_change")[key] for key in ("estimate", "verdict")] == [-2, "down"]


def test_what_else_moved_names_an_unchanged_card_and_a_strategy(toy_game, portsim, write, finding, reports):
    # The miser passes over these bargains, and they leave the others less money for Hut 7.
    write("v.toml", buildings={f"hut_{i}": {"value": 25} for i in (0, 1, 2, 3)})
    assert portsim(WHAT_IF, "--deals", 1500, "--players", 2)[0] == 0
    assert finding("miser", "win_share_change")["verdict"] == "down"
    assert finding("picky", "win_share_change")["verdict"] == "up"
    assert finding("hut_7", "gained_share_change")["verdict"] == "down"
    assert any(label.startswith("Hut 7") for label in rows_of(reports[0].values["variants"][0].other_cards))


def test_before_takes_the_place_of_the_shipped_game(toy_game, portsim, write, finding):
    write("old.toml", buildings={"hut_1": {"value": 3}}, rounds=5)
    write("v.toml", buildings={"hut_1": {"value": 9}}, rounds=5)
    assert portsim(WHAT_IF, "--before", "old.toml")[0] == 0
    assert finding("hut_1", "worth_change")["estimate"] == 6
    assert finding("game", "rounds_change")["verdict"] == "unchanged"


@pytest.mark.parametrize(("flags", "adapts"), [((), False), (("--tune",), True)])
def test_a_users_own_bot_adapts_only_with_tune(toy_game, portsim, write, finding, flags, adapts):
    # This bot passes over a profit of 9, which is well above a roll of the die. Tuning mends that.
    write("timid.toml", game="toy", weights={"least_profit": 9.5})
    write("old.toml", buildings={f"hut_{i}": {"value": 15} for i in range(8)})
    write("v.toml", rounds=5)
    line = (
        "what-if toy --before old.toml --variant old.toml --variant v.toml --players 3 --deals 400 --out out"
    )
    assert portsim(line, "--policy", "timid.toml", *flags)[0] == 0
    for end in ("_before", ""):
        assert (finding("hut_7", f"gained_share{end}")["estimate"] > 0.5) == adapts
        assert not adapts or finding("bots", f"tuning_gain{end}")["verdict"] == "adapted"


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
    assert ("tuning_gain" in measures) == adapts
    assert not any(measure.endswith("_retuned") for measure in measures)
    assert "tuning_gain_before" not in measures  # the shipped bot is tuned for the shipped rules


def test_only_a_limit_that_held_before_is_told_as_broken(toy_game, portsim, write, finding, reports):
    write("limits.toml", format=2, game="toy", fewest_rounds=5, strategy_share=0.01, cards={"price_gap": 9})
    write("v.toml", rounds=4, buildings={"hut_1": {"value": 40}})
    assert portsim(WHAT_IF, "--limits", "limits.toml", "--no-tune")[0] == 0
    assert [one.rule for one, _ in reports[0].values["variants"][0].broken] == ["rounds", "price_gap"]
    assert [finding("game", f"rounds_limit{end}")["verdict"] for end in ("_before", "")] == ["ok", "FAIL"]
    assert [finding("game", "rounds_limit")[key] for key in ("estimate", "low", "high")] == [5, 5, None]
    assert finding("picky", "win_share_limit_before")["verdict"] == "FAIL"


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


def test_a_new_building_is_printed_built_used_and_judged(portsim, finding, reports):
    variant = configs_folder() / "variants" / "le_havre_net_loft.toml"
    assert portsim("what-if le-havre --players 3 --deals 16 --no-tune --out out --variant", variant)[0] == 0
    assert finding("net_loft", "built_share")["estimate"] > 0
    assert finding("net_loft", "uses")["low"] > 0
    assert finding("net_loft", "worth")["low"] > 0 and finding("net_loft", "worth")["role"]
    assert finding("net_loft", "visits_per_round")["bot"] == "expert"
    before, after = rows_of(reports[0].values["variants"][0].edits)["Net Loft"]
    assert before == MISSING and "3 fish" in after


def test_changed_loan_terms_say_whether_borrowing_still_pays(portsim, write, finding, reports):
    write("v.toml", loan={"repay": 20, "end_penalty": 25})
    line = "what-if le-havre --players 2 --deals 100 --no-tune --policy tuned --out out --variant v.toml"
    assert portsim(line)[0] == 0
    ((shift, _),) = reports[0].values["variants"][0].borrowing
    assert (shift.before.word, shift.after.word) == ("pays", "loses")
    assert finding("borrowing", "lead_change")["verdict"] == "down"


def test_it_warns_of_a_changed_card_that_the_bots_shun_although_it_would_pay(portsim, write, reports):
    write("v.toml", buildings={"colliery": {"action": {"get": {"coal": 9}}}})
    write("shy.toml", game="le-havre", base="tuned", rules=[{"never": "use", "card": "colliery"}])
    line = "what-if le-havre --players 2 --deals 32 --no-tune --policy shy.toml --out out --variant v.toml"
    code, printed = portsim(line)
    assert code == 0, printed
    ((card, _),) = reports[0].values["variants"][0].blind_spots
    assert card.card.id == "colliery" and card.blind_spots[0] in reports[0].claim


def test_a_card_that_is_not_in_play_says_how_to_bring_it_in(portsim, reports):
    variant = configs_folder() / "variants" / "harbour_rich_boat.toml"
    assert portsim("what-if harbour --players 2 --deals 2 --out out --variant", variant)[0] == 0
    assert "--option high_tide=true" in reports[0].claim


def test_a_bad_variant_leaves_no_folder(toy_game, portsim, write):
    write("v.toml", buildings={"hut1": {"value": 9}})
    code, printed = portsim(WHAT_IF)
    assert (code, Path("out").exists()) == (2, False) and "'hut_1'" in printed
