from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

import analysis
from analysis.cli import main
from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.report.document import plain
from analysis.stats.estimates import mean_of
from analysis.studies.boats.hires import Offer
from analysis.studies.boats.measure.break_evens import find_break_evens, hires_at, play_hires
from analysis.studies.boats.results import MIXES
from analysis.studies.boats.write.wording import Wording
from sim.inputs.rulebooks import load_rulebook
from tests.analysis.report.browser import check_page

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
    assert row(findings, "boats", "games_with_a_hire")["low"] > 0.5
    assert not findings.select("subject", "players", "measure").is_duplicated().any()


def test_stand_ins_are_named_at_the_top_and_on_each_of_their_rows(folder):
    top, rest = (folder / "report.md").read_text().split("## Findings")
    assert "Boat 3" in top and "Twin" not in top.split("Changed by")[0]
    rows = [line for line in rest.splitlines() if line.startswith("|") and "Boat 3" in line]
    assert len(rows) > 5 and all("Boat 3 (stand-in)" in line for line in rows)


def test_the_page_works_and_opens_with_five_findings(folder):
    page = (folder / "report.html").read_text()
    assert page.split('<ol class="headlines">')[1].split("</ol>")[0].count("<li>") == 5
    assert "<b>x</b>" not in page
    assert "independent games" in page
    check_page(folder / "report.html")


def test_only_and_a_target_error(tmp_path):
    found = analysis.run_study("boats", "harbour", tmp_path, players=2, only="boat_3", target_error=0.7)
    assert set(found["subject"]) == {"boat_3"}
    for measure in ("worth", "ban_worth", "fair_value"):
        figure = row(found, "boat_3", measure)
        assert figure["high"] - figure["estimate"] <= 0.7


def test_boats_that_pay_alike_are_called_level_whatever_their_verdicts():
    def tally(*gaps):
        card = SimpleNamespace(name="Boat", stand_in=False)
        noise = np.tile([-0.5, 0.5], 50)
        boats = [
            SimpleNamespace(card=card, verdict=verdict, imbalance=mean_of(gap + noise))
            for gap, verdict in gaps
        ]
        return plain(Wording(boats, ()).tally())

    assert "change them together" in tally((1.3, "too strong"), (0.8, "fair"))
    assert "level" not in tally((2.3, "too strong"), (0.8, "fair"))


def test_two_deals_are_enough_for_a_report_even_alone(tmp_path):
    assert study(tmp_path, "--players", "1", "--deals", "2") == 0
    assert pl.read_csv(tmp_path / "findings.csv").filter(measure="worth").height == 9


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
