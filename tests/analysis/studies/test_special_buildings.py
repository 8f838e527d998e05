"""The building study of Le Havre's special buildings, and its audit of the further ones."""

import polars as pl
import pytest

import analysis
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from tests.analysis.report.browser import check_page

OPTIONS = {"more_specials": True, "first_specials": "cobblers"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    # A building of the expansion that is always turned up, and makes every visitor rich.
    rich = {"buildings": {"cobblers": {"action": {"kind": "gain", "get": {"franc": 60}}}}}
    analysis.run_study("buildings", "le-havre", out, players=2, deals=6, variant=rich, options=OPTIONS)
    return out


@pytest.fixture(scope="module")
def findings(folder):
    return pl.read_csv(folder / "findings.csv", infer_schema_length=None)


def row(findings, subject, measure):
    return findings.filter(subject=subject, measure=measure).row(0, named=True)


def test_the_audit_finds_what_the_expansion_adds(findings):
    on, off = (row(findings, rules, "mean_score")["estimate"] for rules in ("more_specials", "base_game"))
    change = row(findings, "more_specials", "mean_score_change")
    assert change["estimate"] == pytest.approx(on - off, abs=1e-5)
    assert change["low"] > 60
    assert row(findings, "more_specials", "rounds_change")["estimate"] == 0
    compared = set(findings.filter(measure="gained_share_change")["subject"])
    assert "colliery" in compared and "cobblers" not in compared
    assert not findings.select("subject", "players", "measure").is_duplicated().any()


def test_the_report_has_the_audit_and_the_source_of_each_further_card(folder):
    table = Table(load_rulebook("le-havre", options=OPTIONS), 2)
    listed = analysis.read_study(folder)["Cards of the expansion"]
    assert set(listed["Card"]) == {card.name for card in table.cards if card.expansion}
    assert listed["Provenance"].null_count() == 0
    assert "See the audit." in (folder / "report.md").read_text()
    check_page(folder / "report.html")


def test_one_special_building_gets_every_deal_and_the_report_says_how(tmp_path):
    found = analysis.run_study("buildings", "le-havre", tmp_path, players=3, deals=10, only="town_square")
    assert {row(found, "town_square", name)["deals"] for name in ("worth", "ban_own_loss")} == {10}
    assert row(found, "town_square", "appeared_share")["estimate"] < 0.5
    assert "the option first_specials put it in every deal" in (tmp_path / "report.html").read_text()
    replays = [path.read_text() for path in (tmp_path / "replays").iterdir()]
    assert replays and all("specials=town" in text and "Town Square" in text for text in replays)
