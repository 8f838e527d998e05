import json
import shlex
import shutil
from dataclasses import replace

import polars as pl
import pytest

import analysis
from analysis.cli import main
from analysis.studies import buildings, catalogue
from tests import toy_game, toy_policies
from tests.analysis.report.browser import check_page

# Hut 7 becomes a great bargain and Hut 0 far too dear, under names that look like markup and a formula.
PLANTED = """
[buildings.hut_7]
name = "<b>x</b>"
value = 40
[buildings.hut_0]
name = "=1+1"
price = 18
"""
NEW_QUESTION = """
from analysis.lab.findings import Measure
from analysis.lab.metrics import level
from analysis.lab.questions import Question
from analysis.lab.sizes import ORDINARY_PLAY

TURNS = Measure("turns", "Turns", "number")


def answer(lab):
    turns = level(lab.trial(lab.featured_table, fields=("turns",)), "turns")
    (found,) = lab.keep(lab.settle([Question(TURNS, "game", turns, ORDINARY_PLAY)]))
    return found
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


def test_the_first_sheet_ranks_the_cards_by_cash_value(folder):
    first = next(iter(analysis.read_study(folder).values()))
    assert first["Card"][0] == "<b>x</b>" and first["Card"][-1] == "=1+1"


def test_a_card_that_nobody_buys_has_the_figures_worked_out_by_hand(findings):
    expected = {"worth": 6, "worth_from_value": 6, "bought_share": 0}
    expected |= {"worth_from_use_and_rest": 0, "removal_score_change": 0}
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


def test_every_row_names_the_one_bot(findings):
    assert set(findings["bot"]) == {"tuned"}


def test_every_row_of_a_card_has_its_name_and_rank(findings):
    about = findings.select("subject", "name", "rank", "stand_in").unique()
    assert sorted(about["rank"]) == list(range(1, 9)) and about.drop_nulls().height == 8


def test_the_page_works_and_each_card_has_its_own(folder):
    assert "<b>x</b>" not in (folder / "report.html").read_text()
    assert len(list((folder / "cards").iterdir())) == 8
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


@pytest.mark.parametrize("players", [1, 2])
def test_a_stand_in_is_marked_wherever_it_is_named(toy_configs, tmp_path, monkeypatch, players):
    def cards(rulebook, players):
        return [replace(card, stand_in=card.id == "hut_3") for card in toy_game.cards(rulebook, players)]

    monkeypatch.setattr(
        toy_game, "DEFINITION", replace(toy_game.DEFINITION, cards=cards, player_counts=(1, 2))
    )
    found = analysis.run_study("buildings", "toy", tmp_path, players=players, deals=50)
    assert set(found.filter("stand_in")["subject"]) == {"hut_3"}
    tables = [table for table in analysis.read_study(tmp_path).values() if "Card" in table]
    assert {name for table in tables for name in table["Card"] if "Hut 3" in name} == {"Hut 3\N{DAGGER}"}


def test_a_new_question_is_one_file_and_one_block(toy_configs, tmp_path, monkeypatch):
    package = tmp_path / "my_study"
    shutil.copytree(buildings.__path__[0], package)
    (package / "length.py").write_text(NEW_QUESTION)
    with (package / "report.md.jinja").open("a") as template:
        template.write("{% block length %}A player has {{ length }} turns.{% endblock %}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(catalogue.STUDIES, "buildings", "my_study")
    found = analysis.run_study("buildings", "toy", tmp_path / "out", players=2, deals=10)
    assert row(found, "game", "turns", players=2)["estimate"] == 6
    assert all(
        "has 6 turns" in (tmp_path / "out" / name).read_text() for name in ("report.md", "report.html")
    )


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
