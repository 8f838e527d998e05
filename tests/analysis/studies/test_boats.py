import numpy as np
import openpyxl
import polars as pl
import pytest

import analysis
from analysis.cli import main
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.lab.sizes import sizes_for
from analysis.stats.estimates import mean_of
from analysis.studies.boats.hires import Offer
from analysis.studies.boats.measure.audit import audit_high_tide, hiring_findings
from analysis.studies.boats.measure.break_evens import find_break_evens, hires_at, play_hires
from analysis.studies.boats.measure.decks import plausible_deck, redrawn_buildings
from analysis.studies.boats.measure.findings import boat_findings
from analysis.studies.boats.measure.seats import play_seats
from analysis.studies.boats.measure.sizes import SIZES
from analysis.studies.boats.measure.values import expert_decides, play_stages, value_boats
from analysis.studies.boats.results import MIXES
from analysis.studies.boats.write.prices import bands
from analysis.studies.boats.write.rows import Rows
from analysis.studies.shared.audit.measure import audit_findings
from analysis.studies.shared.findings import findings_frame
from sim.inputs.rulebooks import load_rulebook
from tests.analysis.report.browser import check_page
from tests.analysis.report.summaries import check_summary

PLANTED = """
[boats.boat_1]
name = "<b>x</b>"
value = 12
[boats.boat_9]
name = "=1+1"
value = 0
[boats.boat_5]
pay = { fish = 6, wood = 6, stone = 6, livestock = 6 }
[boats.boat_2]
pay = { wood = 1, stone = 1 }
value = 4
[boats.boat_6]
pay = { fish = 2, wood = 1 }
value = 5
[boats.twin]
name = "Twin"
pay = { wood = 1, stone = 1 }
value = 4
"""


def study(out, *flags, game="harbour"):
    return main(["study", "boats", game, "--out", str(out), *flags])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    variant, out = tmp_path_factory.mktemp("variant") / "planted.toml", tmp_path_factory.mktemp("study")
    variant.write_text(PLANTED)
    assert study(out, "--players", "3", "--deals", "400", "--variant", str(variant)) == 0
    return out


@pytest.fixture(scope="module")
def findings(folder):
    return pl.read_csv(folder / "findings.csv", infer_schema_length=None)


def row(findings, subject, measure):
    return findings.filter(subject=subject, measure=measure).row(0, named=True)


def test_a_generous_boat_is_too_strong_and_a_useless_one_too_weak(findings):
    assert findings.filter(measure="worth").head(2).select("subject", "verdict").rows() == [
        ("boat_1", "too strong"),
        ("boat_9", "too weak"),
    ]
    assert row(findings, "boat_1", "ban_lead")["low"] > row(findings, "boat_9", "ban_lead")["high"]
    retests = findings.filter(pl.col("measure").str.starts_with("imbalance_under_"), subject="boat_1")
    assert "imbalance_under_rollout" in retests["measure"]
    assert (retests["verdict"] == "holds").sum() >= 3


def test_a_boat_that_nobody_can_pay_for_is_too_weak_although_it_makes_a_good_gift(findings):
    gift = row(findings, "boat_5", "win_share")
    assert gift["verdict"] == "too weak"
    assert gift["low"] > 0


@pytest.mark.parametrize(
    "measure", ["worth", "win_share", "fair_value", "ban_worth", "hired_share", "payout"]
)
def test_two_copies_of_a_boat_get_the_same_figures(findings, measure):
    one, other = row(findings, "boat_2", measure), row(findings, "twin", measure)
    assert one["low"] <= other["high"] and other["low"] <= one["high"]


def test_the_chart_has_every_mix_and_rises_with_the_cargo(findings):
    # The ways to split 1 to 6 goods among at most four kinds.
    assert len(set(MIXES)) == 1 + 2 + 3 + 5 + 6 + 9
    small, large = (row(findings, f"cargo_{mix}", "break_even") for mix in ("1", "2_2_1"))
    assert small["estimate"] < large["estimate"]


def test_six_alike_break_even_above_four_alike_although_they_seldom_turn_up(findings):
    six, even, four = (row(findings, f"cargo_{mix}", "break_even") for mix in ("6", "2_2_1_1", "4"))
    assert six["verdict"] == "at least" and four["verdict"] is None
    assert six["estimate"] > four["estimate"]
    assert six["low"] <= even["estimate"] <= six["high"]


def test_the_chart_contradicts_no_verdict_of_the_study(findings):
    chart = bands(Rows(findings))
    boats = findings.filter(pl.col("goods").is_not_null(), measure="fair_value")
    assert "boat_6" in boats["subject"]
    for boat in boats.iter_rows(named=True):
        band, pays = chart[boat["goods"], 3], boat["pays"]
        said = {
            "fair": pays in band.fair,
            "too strong": pays >= band.strong_from,
            "too weak": pays <= band.weak_up_to,
        }
        assert boat["verdict"] == "too close to call" or {key for key in said if said[key]} <= {
            boat["verdict"]
        }
    assert 5 not in chart[3, 3].fair
    assert chart[2, 3].strong_from <= 12 and chart[4, 3].weak_up_to >= 0


def test_finishing_the_round_takes_wins_from_the_first_seat_over_thirty_decks(findings):
    more, finished = (
        row(findings, "high_tide", f"seat_1_wins_{reading}_over_decks")
        for reading in ("one_more_turn", "finish_round")
    )
    assert more["decks"] == finished["decks"] == 30
    assert more["low"] > max(finished["high"], 1 / 3)
    seats = findings.filter(
        pl.col("measure").str.contains(r"seat_\d_wins_finish_round$"), subject="base_game"
    )
    assert seats["estimate"].sum() == pytest.approx(1, abs=1e-4)
    assert row(findings, "high_tide", "rounds_change_over_decks")["decks_differ"]


def test_a_plausible_deck_changes_only_what_is_made_up():
    typed = {
        "buildings": {"inn": {"cost": 5}, "bank": {"stand_in": False}},
        "boats": {"boat_1": {"value": 7}},
    }
    given = load_rulebook("harbour", typed, {"high_tide": True})
    decks = [plausible_deck(given, 0, number) for number in range(6)]
    changed = {key for deck in decks for key, card in deck.buildings.items() if card != given.buildings[key]}
    assert changed == set(redrawn_buildings(given)) and len(changed) == 38
    assert not changed & {"inn", "bank", "sushi_shop", "butcher", "news_stand"}
    for deck in decks:
        type(given).model_validate(deck.model_dump())
        for key, card in deck.buildings.items():
            facts = {"name", "cost", "points", "symbols", "points_per", "stand_in"}
            assert card.model_dump(include=facts) == given.buildings[key].model_dump(include=facts)
    assert {(deck.boats["boat_1"].value, deck.boats["boat_2"].value) for deck in decks} == {
        (7, 3),
        (7, 4),
        (7, 5),
    }
    assert decks[0] == plausible_deck(given, 0, 0) != plausible_deck(given, 1, 0)
    assert decks[0].buildings != decks[3].buildings


def test_expert_judges_a_faulty_boat_and_tries_its_fair_value_on_fresh_deals(findings):
    fair = row(findings, "boat_1", "fair_value")
    assert (fair["bot"], fair["verdict"]) == ("expert", "too strong")
    assert fair["estimate"] == row(findings, "boat_1", "expert_fair_value")["estimate"]
    mended = row(findings, "boat_1", "mended_imbalance")
    assert mended["pays"] == round(fair["estimate"])
    assert mended["high"] < row(findings, "boat_1", "imbalance")["low"]


@pytest.mark.parametrize(
    ("gap", "spread", "verdict", "decides"),
    [
        (1.3, 5, "too close to call", False),
        (1.0, 0.5, "too close to call", True),
        (-0.8, 5, "too close to call", True),
        (3, 5, "too strong", True),
    ],
)
def test_expert_decides_unless_its_games_say_nothing(gap, spread, verdict, decides):
    noise = np.tile([-1, 1], 50)
    assert expert_decides(mean_of(1.3 + 0.1 * noise), mean_of(gap + spread * noise), verdict) == decides


def test_a_hire_loses_below_the_break_even_value_and_gains_above_it():
    settings = Settings(load_rulebook("harbour", options={"high_tide": True}), players=(2,))
    experiment, cargo = Experiment(settings), ((2, 1, 0, 0),)
    hires = hires_at(experiment, settings.tables[0])
    value = round(find_break_evens(experiment, [(hires, cargo)], 600)[hires, cargo].value.value)
    fresh, offers = hires.led_by(hires.lineup[0]), [Offer(cargo, value - 2), Offer(cargo, value + 2)]
    play_hires(experiment, {(fresh, offer): 600 for offer in offers})
    assert fresh.gain(offers[0]).high < 0 < fresh.gain(offers[1]).low


def test_the_audit_compares_the_rule_sets(findings):
    on, off = (row(findings, rules, "rounds")["estimate"] for rules in ("high_tide", "base_game"))
    assert row(findings, "high_tide", "rounds_change")["estimate"] == pytest.approx(on - off, abs=1e-5)
    assert findings.filter(measure="bought_share_change").height == 36
    assert findings.filter(measure="bought_share_change_over_decks").height == 36
    assert row(findings, "boats", "games_with_a_hire")["low"] > 0.5
    assert not findings.select("subject", "players", "measure").is_duplicated().any()


def test_stand_ins_are_counted_at_the_top_and_marked_on_each_of_their_rows(folder):
    top, rest = (folder / "report.md").read_text().split("## Findings")
    assert "53 buildings and 9 boats" in top
    named = rest.split("Stand-in boats: ")[1].split("\n")[0]
    assert "Boat 3" in named and "Twin" not in named
    rows = [line for line in rest.splitlines() if line.startswith("|") and "Boat 3" in line]
    sheets = openpyxl.load_workbook(folder / "report.xlsx").worksheets[2:]
    rows += [str(cells) for sheet in sheets for cells in sheet.values if "Boat 3" in str(cells)]
    assert len(rows) > 5 and all("Boat 3 (stand-in)" in line for line in rows)


def test_the_page_works_and_opens_with_five_findings(folder):
    page = (folder / "report.html").read_text()
    assert page.split('<ol class="headlines">')[1].split("</ol>")[0].count("<li>") == 5
    assert "<b>x</b>" not in page
    assert "independent games" in page
    check_page(folder / "report.html")
    check_summary(folder)


def test_only_and_a_target_error(tmp_path):
    found = analysis.run_study("boats", "harbour", tmp_path, players=2, only="boat_3", target_error=0.7)
    assert set(found["subject"]) == {"boat_3"}
    for measure in ("worth", "ban_worth", "fair_value"):
        figure = row(found, "boat_3", measure)
        assert figure["high"] - figure["estimate"] <= 0.7


def test_two_deals_are_enough_for_a_report_even_alone(tmp_path):
    assert study(tmp_path, "--players", "1", "--deals", "2") == 0
    found = pl.read_csv(tmp_path / "findings.csv", infer_schema_length=None)
    assert found.filter(measure="worth").height == 9
    check_chances(found)


def check_chances(findings):
    chances = findings.filter(pl.col("measure").str.contains("share|_wins_|seat_gap(_over_decks)?$|a_hire"))
    levels = chances.filter(pl.col("measure").str.contains("^(hired|cargo|games)|_wins_"))
    assert levels.height and levels["low"].min() >= 0
    assert chances["low"].min() >= -1 and chances["high"].max() <= 1


def test_no_chance_goes_beyond_the_possible_however_few_the_deals():
    settings = Settings(load_rulebook("harbour", options={"high_tide": True}), players=(3,), deals=4)
    experiment = Experiment(settings)
    hiring, audit = audit_high_tide(experiment, 4)
    boats = value_boats(experiment, [hires_at(experiment, settings.tables[0])], sizes_for(settings, SIZES))
    play_stages(experiment, boats, 2)
    rows = hiring_findings(hiring) + audit_findings(audit) + boat_findings(boats) + play_seats(experiment, 2)
    check_chances(findings_frame(rows))
    never = hiring[3]["never_hiring_win_share"]
    assert (never.low, never.high) == pytest.approx((-1 / 3, 2 / 3))
    assert all(0 <= wins.low <= wins.high <= 1 for seats in audit.seat_wins.values() for wins in seats)


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("le-havre", [], "portsim study boats harbour"),
        ("harbour", ["--only", "boat1"], "nearest valid name is 'boat_1'"),
        ("harbour", ["--option", "inland_traders=true"], "without Inland Traders"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(tmp_path, capsys, game, flags, message):
    assert study(tmp_path / "out", *flags, game=game) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_boat_for_goods_of_choice_is_judged_with_those_goods(tmp_path):
    boats = "[boats.boat_1]\npay = {}\npay_any = 2\nvalue = 2\n[boats.boat_2]\npay = {}\nvalue = 2\n"
    (variant := tmp_path / "chosen.toml").write_text(boats)
    flags = ["--players", "3", "--deals", "400", "--only", "boat_1,boat_2", "--variant", str(variant)]
    assert study(tmp_path / "study", *flags) == 0
    findings = pl.read_csv(tmp_path / "study" / "findings.csv", infer_schema_length=None)
    assert (
        row(findings, "boat_1", "fair_value")["estimate"]
        > row(findings, "boat_2", "fair_value")["estimate"] + 1
    )
    assert "2 goods of your choice" in (tmp_path / "study" / "report.md").read_text()
