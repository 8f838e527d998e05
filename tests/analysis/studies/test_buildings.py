import json
import shlex
from dataclasses import replace

import polars as pl
import pytest

import analysis
from analysis.cli import main
from tests import toy_game, toy_policies
from tests.analysis.report.browser import check_page
from tests.analysis.report.summaries import check_summary

# Hut 7 becomes a great bargain and Hut 0 far too dear, under names that look like markup and a formula.
PLANTED = """
[buildings.hut_7]
name = "<b>x</b>"
value = 40
[buildings.hut_0]
name = "=1+1"
price = 18
"""


@pytest.fixture(scope="module")
def toy_configs(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        toy_policies.install(monkeypatch, tmp_path_factory.mktemp("configs"))
        yield


@pytest.fixture(scope="module")
def folder(toy_configs, tmp_path_factory):
    variant, out = tmp_path_factory.mktemp("variant") / "planted.toml", tmp_path_factory.mktemp("study")
    variant.write_text(PLANTED)
    assert study(out, "--players", "2,3", "--deals", "500", "--variant", str(variant)) == 0
    return out


@pytest.fixture(scope="module")
def findings(folder):
    return pl.read_csv(folder / "findings.csv")


def study(out, *flags):
    return main(["study", "buildings", "toy", "--out", str(out), *flags])


def row(findings, subject, measure, players=3):
    return findings.filter(subject=subject, measure=measure, players=players).row(0, named=True)


def test_planted_faults_are_ranked_first(findings):
    worths = findings.filter(measure="worth", players=3)
    assert set(worths.head(2).select("subject", "verdict").rows()) == {
        ("hut_7", "too strong"),
        ("hut_0", "too weak"),
    }


def test_a_card_that_nobody_buys_has_the_figures_worked_out_by_hand(findings):
    expected = {"worth": 6, "worth_from_value": 6, "bought_share": 0}
    expected |= {"worth_from_use_and_rest": 0, "ban_own_loss": 0, "removal_score_change": 0}
    for measure, value in expected.items():
        assert row(findings, "hut_0", measure)["estimate"] == pytest.approx(value), measure
    assert row(findings, "hut_0", "appeared_share")["estimate"] == pytest.approx(6 / 8, abs=0.05)


def test_each_finding_has_one_row_and_lies_within_its_interval(findings):
    assert not findings.select("subject", "players", "measure").is_duplicated().any()
    assert findings["estimate"].is_between(findings["low"], findings["high"]).all()


def test_win_rate_when_owned_is_a_description_with_no_verdict(findings):
    owned = row(findings, "hut_7", "win_rate_when_owned")
    assert (owned["kind"], owned["verdict"]) == ("description", None)
    assert owned["estimate"] > row(findings, "hut_7", "win_share")["high"]


def test_faults_are_tested_again_under_other_strategies(findings):
    assert row(findings, "hut_7", "imbalance_under_miser")["verdict"] == "holds"


def test_the_page_works_and_its_summary_is_one_page(folder):
    page = (folder / "report.html").read_text()
    check_summary(folder)
    assert "<b>x</b>" not in page
    assert "independent games" in page
    check_page(folder / "report.html")


def test_the_printed_command_reproduces_the_study(folder, tmp_path):
    (command,) = (line for line in (folder / "report.md").read_text().splitlines() if "portsim study" in line)
    assert main([*shlex.split(command)[1:-1], str(tmp_path), "--threads", "1"]) == 0
    assert (tmp_path / "findings.csv").read_bytes() == (folder / "findings.csv").read_bytes()


def test_the_tables_come_to_python(folder, findings):
    tables = analysis.read_study(folder)
    assert tables["Findings"]["estimate"].to_list() == pytest.approx(findings["estimate"].to_list())
    assert "=1+1" in tables["Verdicts"].to_pandas()["Card"].to_list()


def test_a_target_error_is_met(toy_configs, tmp_path):
    found = analysis.run_study("buildings", "toy", tmp_path, players=3, only="hut_7", target_error=0.2)
    worth = row(found, "hut_7", "worth")
    assert 0.1 < worth["high"] - worth["estimate"] <= 0.2


def test_two_deals_are_enough_for_a_report(toy_configs, tmp_path):
    assert study(tmp_path, "--deals", "2") == 0
    assert pl.read_csv(tmp_path / "findings.csv").filter(measure="worth").height == 8 * 3


def test_full_depth_gives_each_fault_of_the_summary_a_change(toy_configs, tmp_path):
    (tmp_path / "planted.toml").write_text(PLANTED)
    flags = ("--players", "3", "--deals", "300", "--depth", "full", "--only", "hut_7,hut_0")
    assert study(tmp_path / "out", *flags, "--variant", str(tmp_path / "planted.toml")) == 0
    changes = pl.read_csv(tmp_path / "out" / "findings.csv").filter(measure="after_change")
    assert set(changes["subject"]) == {"hut_7", "hut_0"} and changes["estimate"].abs().max() < 3
    summary = (tmp_path / "out" / "summary.md").read_text()
    assert all(f"Change {change}, and that becomes" in summary for change in changes["change"])


@pytest.mark.parametrize("players", [1, 2])
def test_a_report_names_stand_ins_and_leads_with_the_variants_fault(
    toy_configs, tmp_path, monkeypatch, players
):
    def cards(rulebook, players):
        marks = {"hut_3": {"stand_in": True}, "hut_0": {"provenance": "variant"}}
        return [replace(card, **marks.get(card.id, {})) for card in toy_game.cards(rulebook, players)]

    monkeypatch.setattr(
        toy_game, "DEFINITION", replace(toy_game.DEFINITION, cards=cards, player_counts=(1, 2))
    )
    (tmp_path / "planted.toml").write_text(PLANTED.replace("40", "90"))
    out = tmp_path / "out"
    found = analysis.run_study(
        "buildings", "toy", out, players=players, deals=500, variant=tmp_path / "planted.toml"
    )
    assert found["subject"][0] == "hut_0" and found["rank"][0] > row(found, "hut_7", "worth", players)["rank"]
    top, _ = (out / "report.md").read_text().split("## Findings")
    assert "Stand-ins: 1 of these 8 cards" in top
    assert "Hut 3" in top
    labels = {
        name for table in analysis.read_study(out).values() if "Card" in table for name in table["Card"]
    }
    assert {name for name in labels if "Hut 3" in name} == {"Hut 3 (stand-in)"}


def test_another_study_or_a_newer_format_is_never_overwritten_unasked(toy_configs, tmp_path, capsys):
    flags = ("--players", "2", "--deals", "20", "--only", "hut_1")
    assert study(tmp_path, *flags) == 0
    first = (tmp_path / "findings.csv").read_bytes()
    assert study(tmp_path, *flags, "--seed", "1") == 2
    assert "differs in: seed" in capsys.readouterr().err
    assert (tmp_path / "findings.csv").read_bytes() == first
    assert study(tmp_path, *flags, "--seed", "1", "--replace") == 0

    (tmp_path / "study.json").write_text(json.dumps({"format": 2}))
    assert study(tmp_path, *flags, "--replace") == 2
    with pytest.raises(ValueError, match="newer format 2"):
        analysis.read_study(tmp_path)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--only", "hut7"], "nearest valid name is 'hut_7'"),
        (["--deals", "1"], "--deals must be from 2"),
        (["--deals", "9", "--target-error", "1"], "not both"),
        (["--target-error", "0"], "above 0"),
        (["--target-error", "nan"], "above 0"),
        (["--players", "7"], "nearest valid count is 4"),
        (["--policy", "tunde"], "nearest valid name is 'tuned'"),
        (["--policy", "tuned", "--policy", "greedy"], "give --policy once"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(toy_configs, tmp_path, capsys, flags, message):
    assert study(tmp_path / "out", *flags) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
