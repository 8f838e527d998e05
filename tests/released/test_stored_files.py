"""What a release wrote opens in every later one, and means what it meant."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import analysis
import sim
from analysis.cli import main
from analysis.cli.replay import replay
from analysis.studies.balance_check.limits import read_limits
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import play
from sim.play.replays import replay_game
from sim.play.runner import ThreadRunner
from sim.storage.run_folder import read_run

RELEASE = Path(__file__).with_name("8f17095")
RUNS, VARIANTS, POLICIES = RELEASE / "run_folders", RELEASE / "variants", RELEASE / "policies"
EARLIER_STAND_INS = Path(__file__).parents[2] / "configs" / "variants" / "harbour_earlier_stand_ins.toml"
CORRECTED = {
    "le-havre-solo-heavy-interest": "heavy interest is not for the solo game",
    "harbour-all-bots": "bots value the goods of while_here",  # rollout meets the card in its playouts too
    "high-tide-characters": "an extra good comes with each gain",
}


def stored_rows(name):
    return pl.read_parquet(RUNS / name / "seats" / "*.parquet")


def played_again(name):
    run = read_run(RUNS / name)
    return run.seat_rows(list(ThreadRunner().map(run.pieces(range(run.games)))))


def without_dairy_farm(name):
    """A filter for the games in which that card, which the bots now value, never came up."""
    run = read_run(RUNS / name)
    cards = play(replace(run.batch(range(run.games)), with_cards=True)).cards
    farm = [card.index for card in run.table.cards if card.id == "dairy_farm" and run.table.game == "harbour"]
    games = np.flatnonzero(~cards["appeared_round"][:, farm].any(axis=1))
    assert len(games) > run.games / 3
    return pl.col("game").is_in(games.tolist())


def assert_same_rows(now, name):
    stored, unchanged = stored_rows(name), without_dairy_farm(name)
    assert_frame_equal(now.select(stored.columns).filter(unchanged), stored.filter(unchanged))


@pytest.mark.parametrize("name", sorted({path.name for path in RUNS.iterdir()} - set(CORRECTED)))
def test_a_stored_run_plays_its_stored_rows(name):
    assert_same_rows(played_again(name), name)


@pytest.mark.parametrize("name", CORRECTED)
def test_a_replay_that_a_correction_changed_says_so(name, caplog):
    stored, now = stored_rows(name), played_again(name)
    replay(RUNS / name, stored.filter(stored["score"] != now["score"])["game"][0])
    assert "not the game that was stored" in caplog.text and CORRECTED[name] in caplog.text


def test_only_games_with_a_corrected_character_play_otherwise():
    run, stored = read_run(RUNS / "high-tide-characters"), stored_rows("high-tide-characters")
    changed = stored.filter(stored["score"] != played_again("high-tide-characters")["score"])
    for game in changed.filter(without_dairy_farm("high-tide-characters"))["game"].unique():
        boards = str(replay_game(run.batch(range(game, game + 1))).steps[-1].holdings)
        assert any(name in boards for name in ("Bookkeeper", "Diplomat", "Fisherman"))


FULL_EXPORTS = ["_whole.toml", "_whole.csv", "_whole.xlsx"]


@pytest.mark.parametrize("form", [".toml", *FULL_EXPORTS])
def test_a_stored_variant_of_le_havre_gives_the_rules_that_it_gave(form):
    rulebook = load_rulebook("le-havre", VARIANTS / f"le_havre{form}")
    assert rulebook == read_run(RUNS / "le-havre-all-bots").table.rulebook


@pytest.mark.parametrize(
    "layers",
    [
        *([VARIANTS / f"harbour{form}"] for form in FULL_EXPORTS),
        [EARLIER_STAND_INS, VARIANTS / "harbour.toml"],
    ],
    ids=[*FULL_EXPORTS, "short"],
)
def test_a_stored_variant_of_harbour_gives_the_rules_that_it_gave(layers):
    """But that a card which is no longer the shipped one says that it comes from a variant."""
    stored = read_run(RUNS / "harbour-all-bots").table.rulebook.model_dump()
    for card in tomllib.loads(EARLIER_STAND_INS.read_text())["buildings"]:
        stored["buildings"][card]["provenance"] = "variant"
    assert load_rulebook("harbour", layers).model_dump() == stored


def test_the_earlier_stand_ins_play_the_games_that_the_release_played():
    run = read_run(RUNS / "high-tide-4")
    rows = sim.simulate("harbour", 4, 300, run.seed, variant=EARLIER_STAND_INS, options={"high_tide": True})
    assert_same_rows(rows, "high-tide-4")


def test_a_policy_that_the_tuner_wrote_plays_the_games_that_it_played():
    rows = sim.simulate(
        "harbour", 3, 30, policies=POLICIES / "tuned_by_release.toml", variant=EARLIER_STAND_INS
    )
    assert_same_rows(rows, "harbour-tuned-policy")


def test_a_short_variant_gives_the_rules_that_it_gave():
    stored = read_run(RUNS / "le-havre-short-policy").table.rulebook
    assert load_rulebook("le-havre", VARIANTS / "le_havre_short.csv") == stored


def test_a_short_policy_keeps_the_weights_that_it_states_over_todays_base():
    table = read_run(RUNS / "le-havre-short-policy").table
    expected = load_policy("tuned", table).changed("short", {"loan_aversion": 0, "repay_from": 1})
    assert load_policy(POLICIES / "short.toml", table).play_key == expected.play_key


def test_a_stored_study_is_read_with_its_figures():
    findings = pl.read_csv(RELEASE / "study" / "findings.csv")
    read = analysis.read_study(RELEASE / "study")["Findings"]
    assert read["measure"].to_list() == findings["measure"].to_list()
    assert read["estimate"].to_list() == pytest.approx(findings["estimate"].to_list(), abs=1e-3)


def test_a_stored_limits_file_keeps_its_limits():
    limits = read_limits(RELEASE / "limits.toml", load_rulebook("harbour"))
    assert (limits.seat_advantage, limits.cards.to_own) == (0.05, 3)
    assert list(limits.cards.exempt) == ["tax_office"]


def test_a_replay_has_all_that_its_json_had(capsys):
    replay(RUNS / "harbour-all-bots", 1, "json")
    now, stored = json.loads(capsys.readouterr().out), json.loads((RELEASE / "replay.json").read_bytes())
    steps, stored_steps = now.pop("steps"), stored.pop("steps")
    # From its eighth step on, the correction of while_here makes this another game.
    assert {key: now[key] for key in stored} == stored | {"scores": now["scores"], "wins": now["wins"]}
    assert [{key: step[key] for key in stored_steps[0]} for step in steps[:7]] == stored_steps[:7]


@pytest.mark.parametrize("line", ["", "format = 1", 'format = "1"', "format = 2"])
def test_check_compares_a_policy_of_any_format_with_todays_base(tmp_path, capsys, line):
    (path := tmp_path / "mine.toml").write_text(f'{line}\ngame = "le-havre"\nbase = "tuned"\n')
    assert main(["check", str(path)]) == 0
    assert "It has the weights of 'tuned'." in capsys.readouterr().out
