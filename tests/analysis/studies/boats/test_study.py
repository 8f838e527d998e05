"""The whole boat study, with planted boats."""

import polars as pl
import pytest

import analysis
from analysis.cli import main
from analysis.lab.boats import FAIR_VALUE
from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import Verdict
from analysis.studies.boats import decks, fleet
from analysis.studies.catalogue import checked, study, write_study
from sim.inputs.rulebooks import load_rulebook
from sim.wording import with_players
from tests.analysis.report.browser import check_page, check_summary

PLANTED = {
    "boat_1": {"name": "<b>x</b>", "value": 12},
    "boat_9": {"name": "=1+1", "value": 0},
    "boat_5": {"pay": {"fish": 6, "wood": 6, "stone": 6, "livestock": 6}},
}
# All that the manual names, by subject.
MEASURES = {
    "boat_1": "fair_value imbalance mended_imbalance hire_lead hire_win_share hire_lead_early "
    "hire_lead_midway hire_lead_late worth gift_lead win_share ban_worth ban_lead ban_win_share "
    "removal_score_change removal_rounds_change hired_share first_hired_round uses payout "
    "cargo_in_stock_share",
    "cargo_2_1": "break_even",
    "goods_3": "break_even break_even_over_decks",
    "boats": "games_with_a_hire hires_per_player never_hiring_lead never_hiring_win_share",
    "high_tide_without_boats": "rounds mean_score winning_score seat_gap",
    "base_game": "rounds seat_gap_over_decks seat_1_wins_one_more_turn seat_3_wins_finish_round_over_decks",
    "high_tide": "mean_score_change winning_score_change_over_decks seat_2_wins_finish_round",
    "ranch": "bought_share_change bought_share_change_over_decks uses_change",
}


def settings_for(players, variant=None, **more):
    return Settings(load_rulebook("harbour", variant, {"high_tide": True}), (players,), **more)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("study")


@pytest.fixture(scope="module")
def report(folder):
    return write_study("boats", settings_for(3, {"boats": PLANTED}, policies=("tuned",)), folder)


def row(findings, subject, measure):
    return findings.filter(subject=subject, measure=measure).row(0, named=True)


def test_the_report_opens_with_a_grid_that_has_a_verdict_in_every_cell(report):
    prices = report.values["prices"]
    assert report.exhibits("summary")[0] is prices.grid
    assert {cell.text for one in prices.grid.parts["3 players"].body for cell in one[1:-1]} == {
        "weak",
        "fair",
        "strong",
    }
    assert (prices.rule.per_good, prices.rule.extra) == (1, 1)


def test_faulty_boats_that_were_typed_in_lead_and_stay_text(report, folder):
    boats = report.values["fleet"]
    assert [(one.card.id, one.fault) for one in boats.faulty] == [
        ("boat_1", Verdict("too strong")),
        ("boat_9", Verdict("too weak")),
        ("boat_5", Verdict("too weak")),
    ]
    assert report.claim.startswith("<b>x</b>") and "=1+1" in report.claim
    assert "<b>x</b>" not in (folder / "report.html").read_text()
    names = [one[0].text for one in boats.table.body]
    assert names[3:] == [f"Boat {number}\N{DAGGER}" for number in (2, 3, 4, 6, 7, 8)]
    check_page(folder / "report.html")
    check_summary(folder)


def test_a_fair_pay_is_tried_on_fresh_deals(report):
    fair, mended = (row(report.findings, "boat_1", name) for name in ("fair_value", "mended_imbalance"))
    assert mended["pays"] == round(fair["estimate"])
    assert mended["estimate"] != pytest.approx(mended["pays"] - fair["estimate"])
    assert report.values["fleet"].faulty[0].is_confirmed


def test_a_boat_that_nobody_can_pay_for_is_too_weak_although_it_makes_a_good_gift(report):
    gift = row(report.findings, "boat_5", "worth")
    assert gift["verdict"] == "too weak" and gift["estimate"] > 0


def test_every_documented_measure_has_one_row_from_one_bot(report):
    findings = report.findings
    for subject, names in MEASURES.items():
        assert set(names.split()) <= set(findings.filter(subject=subject)["measure"])
    assert not findings.select("subject", "players", "measure").is_duplicated().any()
    assert set(findings["bot"]) == {"tuned"}


def test_six_alike_get_the_break_even_of_six_of_all_kinds(report):
    six, even = (row(report.findings, f"cargo_{mix}", "break_even") for mix in ("6", "2_2_1_1"))
    assert (six["verdict"], even["verdict"]) == ("at least", None)
    assert six["estimate"] == even["estimate"]


def test_the_audit_compares_the_rule_sets_over_thirty_decks(report):
    findings = report.findings
    on, off = (row(findings, rules, "rounds")["estimate"] for rules in ("high_tide", "base_game"))
    assert row(findings, "high_tide", "rounds_change")["estimate"] == pytest.approx(on - off, abs=1e-5)
    assert findings.filter(measure="bought_share_change_over_decks").height == 36
    assert row(findings, "high_tide", "rounds_change_over_decks")["decks"] == 30
    assert row(findings, "boats", "games_with_a_hire")["low"] > 0.5
    assert report.values["hiring"].suffers == [3]


def test_only_and_a_target_error(tmp_path):
    found = analysis.run_study(
        "boats", "harbour", tmp_path, players=2, only="boat_3", target_error=0.7, policies="tuned"
    )
    assert set(found["subject"]) == {"boat_3"}
    for measure in ("worth", "ban_worth", "fair_value"):
        figure = row(found, "boat_3", measure)
        assert figure["high"] - figure["estimate"] <= 0.7


@pytest.mark.parametrize("players", [1, 3])
def test_two_deals_give_a_report_with_no_verdict_and_no_impossible_chance(monkeypatch, players):
    monkeypatch.setattr(decks, "DECKS", 3)
    report = study("boats", Lab(checked("boats", settings_for(players, deals=2))))
    assert report.claim and "tide" in report.sections and report.values["prices"].rule is None
    assert set(report.findings.filter(measure="worth")["verdict"]) == {"too close to call"}
    chances = report.findings.filter(
        pl.col("measure").str.contains("share|_wins_|seat_gap(_over_decks)?$|a_hire")
    )
    levels = chances.filter(pl.col("measure").str.contains("^(hired|cargo|games)|_wins_"))
    assert levels.height and levels["low"].min() >= 0
    assert chances["low"].min() >= -1 and chances["high"].max() <= 1


def test_a_fault_at_one_player_count_is_claimed_for_that_count_alone():
    variant = {"boats": {"boat_1": {"value": 20}}}
    settings = Settings(
        load_rulebook("harbour", variant, {"high_tide": True}),
        (2, 3),
        deals=60,
        only=("boat_1",),
        policies=("tuned",),
    )
    lab = Lab(checked("boats", settings))
    (boat,) = lab.answer(fleet.studied_boats)
    boat.at[0][FAIR_VALUE].estimate = Estimate.exact(20)
    assert boat.faulty_counts == [3]
    assert with_players([3]) in study("boats", lab).claim


def test_master_plays_a_faulty_boat_again_at_full_depth():
    variant = {"boats": {"boat_1": {"value": 20}}}
    lab = Lab(checked("boats", settings_for(2, variant, deals=16, depth="full", only=("boat_1",))))
    assert fleet.answer(lab).faulty
    assert lab.findings.frame().filter(pl.col("under_master").is_not_null())["measure"].to_list() == [
        "fair_value"
    ]


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("le-havre", [], "portsim study boats harbour"),
        ("harbour", ["--only", "boat1"], "nearest valid name is 'boat_1'"),
        ("harbour", ["--option", "inland_traders=true"], "without Inland Traders"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(tmp_path, capsys, game, flags, message):
    assert main(["study", "boats", game, "--out", str(tmp_path / "out"), *flags]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
