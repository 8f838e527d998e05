import json
from collections import Counter
from itertools import chain
from types import SimpleNamespace

import polars as pl
import pytest

from analysis.cli import main
from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.lab.tournament import BEHIND, LEVEL
from analysis.stats.verdicts import TOO_STRONG
from analysis.studies.catalogue import checked, study
from analysis.studies.strategies import gifts, seats
from analysis.studies.strategies.company import lineups
from sim.errors import InputError
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import ThreadRunner
from tests import toy_policies
from tests.analysis.report.browser import check_summary


@pytest.fixture
def toy(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bold.toml").write_text('game = "toy"\nname = "<b>x</b>"\nweights.least_profit = 4.5')
    (tmp_path / "rash.toml").write_text('game = "toy"\nweights.least_profit = -1')
    (tmp_path / "mine.toml").write_text('game = "toy"\nweights.least_profit = 20')
    return toy_policies.install(monkeypatch, tmp_path / "configs")


def lab_of(game="toy", options=None, **settings):
    settings = Settings(load_rulebook(game, options=options), **{"players": (3,), "deals": 200} | settings)
    return Lab(checked("strategies", settings))


def studied(game="toy", **settings):
    return study("strategies", lab_of(game, **settings))


def row_names(grid):
    return [row[0].text for row in grid.body]


def test_the_command_writes_every_documented_measure_with_the_known_order(toy, tmp_path):
    flags = "--out out --deals 150 --players 2,3 --policy bold.toml"
    assert main(["study", "strategies", "toy", *flags.split()]) == 0
    findings = pl.read_csv(tmp_path / "out" / "findings.csv", infer_schema_length=None)
    for players in (2, 3):
        here = findings.filter(players=players).sort("estimate")
        for measure in ("win_share", "edge", "mixed_win_share"):
            assert here.filter(measure=measure)["subject"].to_list()[:2] == ["miser", "picky"]
        assert here.filter(measure="edge").select("place", "verdict").row(0) == (4, BEHIND)
        assert here.filter(measure="seat_win_share")["estimate"].sum() == pytest.approx(1, abs=1e-5)
        assert here.filter(measure="seat_lead")["estimate"].sum() == pytest.approx(0, abs=1e-5)
        assert here.filter(measure="mixed_win_share")["estimate"].mean() == pytest.approx(
            1 / players, abs=1e-5
        )
        assert here.filter(measure="pairing_win_share").height == 16
        miser = {row["measure"]: row for row in here.filter(subject="miser", field="tuned").to_dicts()}
        assert miser["pairing_win_share"]["estimate"] == miser["win_share"]["estimate"]
        miser = {row["measure"]: row for row in here.filter(subject="miser").to_dicts()}
        assert (miser["moves_buy"]["estimate"], miser["moves_buy"]["verdict"]) == (0, "less")
        assert miser["turn_share_take"]["estimate"] == 1
        picky = here.filter(pl.col("measure").str.starts_with("acquired_"), subject="picky")
        assert picky.filter(pl.col("estimate") > 0)["measure"].to_list() == ["acquired_hut_7"]
    check_summary(tmp_path / "out")
    assert "<b>x</b>" not in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "<b>x</b>" in json.dumps(json.loads((tmp_path / "out" / "study.json").read_text())["policies"])


def test_an_own_policy_leads_the_table_and_the_claim_however_badly_it_does(toy):
    report = studied(policies=("mine.toml",))
    wins = report.values["wins"]
    assert report.exhibits("summary")[0] is wins.table
    assert row_names(wins.table)[:3] == ["mine", "Picky", "Miser"]
    assert [(one.entry.name, one.word) for one in wins.own] == [("mine", BEHIND)]
    assert "mine" in report.claim
    assert "--policy mine.toml" in report.command


@pytest.mark.parametrize(("least_profit", "too_strong"), [(3.5, []), (8, ["picky"])])
def test_there_is_one_ranking_and_the_claim_follows_it(toy, least_profit, too_strong):
    (toy / "tuned.toml").write_text(f'game = "toy"\nkind = "tuned"\nweights.least_profit = {least_profit}')
    report = studied(players=(2, 4))
    wins = report.values["wins"]
    orange = [row[0].text.lower() for row in wins.table.body if any(cell.tone == "strong" for cell in row)]
    assert [one.entry.name for one in wins.too_strong] == orange == too_strong
    assert wins.is_sure != bool(too_strong)
    assert all(one.entry.label in report.claim for one in wins.too_strong)
    habits = report.values["habits"].table
    assert report.exhibits() == [wins.table, report.values["seats"].table, habits]
    assert all(row_names(part)[:2] == row_names(wins.table)[:2] for part in habits.parts.values())


def test_a_plan_that_beats_all_round_play_in_mixed_fields_is_named(toy):
    assert studied().values["company"].thriving == {}
    (toy / "tuned.toml").write_text('game = "toy"\nkind = "tuned"\nweights.least_profit = 8')
    assert studied().values["company"].thriving == {"Picky": [3]}


def test_the_order_of_policy_flags_changes_nothing(toy):
    one, other = (studied(policies=("bold.toml", "rash.toml")[::step], deals=30) for step in (1, -1))
    assert one.findings.equals(other.findings)
    assert one.claim == other.claim
    assert {"<b>x</b>", "rash"} < set(one.findings["subject"])


def test_a_policy_that_changes_nothing_is_level_and_is_not_told_apart(toy, tmp_path):
    (tmp_path / "same.toml").write_text('game = "toy"\nbase = "tuned"')
    report = studied(policies=("same.toml",))
    assert report.values["wins"].own[0].word == LEVEL
    assert report.values["habits"].alike == ["same"]


def test_the_smallest_study_claims_nothing(toy):
    report = studied(deals=2)
    assert report.values["wins"].is_unclear and report.values["seats"].is_unclear
    assert set(report.findings["verdict"]) == {None, "too close to call", "benchmark"}


@pytest.mark.parametrize(("entrants", "players", "tables"), [(6, 4, 15), (24, 5, 48), (9, 4, 45), (2, 5, 2)])
def test_mixed_fields_seat_every_entrant_equally_often(entrants, players, tables):
    names = [f"bot {number}" for number in range(entrants)]
    chosen = lineups(names, players, seed=0)
    assert len(chosen) == tables and {len(set(lineup)) for lineup in chosen} == {min(entrants, players)}
    assert Counter(chain(*chosen)) == dict.fromkeys(names, tables * players // entrants)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--only mizer", "'miser'"),
        ("--only tuned", "only entrant"),
        ("--policy rollout", "--deals 20"),
        ("--policy nowhere.toml", "cannot be read"),
    ],
)
def test_bad_input_is_refused_before_the_folder_is_made(toy, tmp_path, capsys, flags, message):
    assert main(["study", "strategies", "toy", "--out", "out", *flags.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.fixture
def batches(monkeypatch):
    """All that are played."""
    played, play = [], ThreadRunner.map
    monkeypatch.setattr(
        ThreadRunner, "map", lambda runner, some: play(runner, (played.append(one) or one for one in some))
    )
    return played


def test_a_lone_player_has_only_scores_and_is_no_study_alone():
    findings = studied("harbour", players=(1, 2), deals=2, only=("boat_captain",)).findings
    assert findings.filter(players=1)["measure"].to_list() == ["winning_score", "mean_score", "rounds"]
    with pytest.raises(InputError, match="need opponents"):
        lab_of("harbour", players=(1,))


def test_an_own_expert_meets_experts(tmp_path):
    (mine := tmp_path / "mine.toml").write_text('game = "harbour"\nbase = "expert"')
    report = studied("harbour", players=(2,), deals=40, only=("boat_captain",), policies=(str(mine),))
    rows = report.findings.filter(measure="win_share").select("subject", "field", "bot", "estimate").rows()
    assert ("mine", "expert", "expert", 0.5) in rows
    assert {row[1] for row in rows if row[0] != "mine"} == {"tuned"}
    assert "mine" in report.values["habits"].alike


def test_experts_judge_the_seats_whoever_enters_and_the_other_reading_mends_high_tide(batches):
    lab = lab_of("harbour", {"high_tide": True}, players=(3,), deals=600, policies=("greedy", "random"))
    answer = seats.answer(lab)
    assert {policy.name for batch in batches for policy in batch.lineup} == {"expert"}
    assert {finding.bot for finding in lab.findings} == {"expert"}
    assert (answer.worst.subject, answer.worst.word) == ("seat_0", TOO_STRONG)
    assert (answer.surely_unfair, answer.mended, answer.to_mend) == ([3], [3], [])
    assert set(lab.findings.frame()["change"]) == {None, "the game ends with the round"}


def test_no_gift_that_all_five_seats_get_is_tried_or_shown(batches):
    lab = lab_of("le-havre", players=(5,), deals=6, depth="full")
    lab.answer = lambda question: SimpleNamespace(to_mend=[5])
    answer = gifts.answer(lab)
    tried = [batch.table.rulebook.model_dump()["seats"].values() for batch in batches]
    given = {sum(any(seat["goods"].values()) for seat in each) for each in tried}
    assert 0 < max(given) < 5
    assert (answer.table.rows, answer.none_found) == ([], [5])  # so few deals confirm nothing
    assert lab.findings.frame().select("measure", "verdict").rows() == [("gifts_tried", "none found")]


def test_at_full_depth_master_plays_the_least_fair_seat_again(batches):
    answer = seats.answer(lab_of("le-havre", players=(2,), deals=48, depth="full"))
    assert answer.worst.under_master.deals == 48
    assert {batch.lineup[0].weights["look_moves"] >= 2 for batch in batches} == {False, True}
