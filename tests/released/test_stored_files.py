"""What a release wrote opens in every later one, and means what it meant."""

import json
import re
import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import analysis
from analysis.cli import main
from analysis.cli.replay import replay
from analysis.report.index import write_index
from analysis.studies.compare.limits import read_limits
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import play
from sim.play.replays import replay_game
from sim.play.runner import ThreadRunner
from sim.play.runs import RECORDED_TABLES
from sim.storage.run_folder import read_run
from sim.wording import PLACES
from tests.sim.games.harbour.position import EXAMPLE_CARDS

FIRST, SECOND = Path(__file__).with_name("8f17095"), Path(__file__).with_name("8d416c0")
VARIANTS = FIRST / "variants"
WHILE_HERE = "bots value the goods of while_here"
# A part of the sentence of the correction that changes each run.
CORRECTED = {
    "8f17095/run_folders/le-havre-solo-heavy-interest": "heavy interest is not for the solo game",
    "8f17095/run_folders/high-tide-characters": "an extra good comes with each gain",
    "8f17095/run_folders/harbour-all-bots": WHILE_HERE,
    "8f17095/run_folders/high-tide-4": WHILE_HERE,
    "8d416c0/run_folders/high-tide-4-expert": WHILE_HERE,
}
# These play as they did in games without the Dairy Farm. In the last, only some moves differ, and no score.
WITH_DAIRY_FARM = [
    "8f17095/run_folders/high-tide-4",
    "8d416c0/run_folders/high-tide-4-expert",
    "8d416c0/run_folders/high-tide-rules",
]
# The run that each variant was played in.
PLAYED_IN = {
    FIRST: {
        "harbour": "harbour-all-bots",
        "le_havre": "le-havre-all-bots",
        "le_havre_short": "le-havre-short-policy",
        "heavy_interest": "le-havre-solo-heavy-interest",
    },
    SECOND: {
        "harbour": "harbour-tuned",
        "le_havre": "le-havre-rules",
        "harbour_balanced": "harbour-balanced",
    },
}
# Harbour's stand-ins changed after the first release, and a short variant lies over today's.
OVER_OTHER_CARDS = "8f17095/variants/harbour.toml"
HERE = Path(__file__).parent


def stored(pattern):
    return sorted(path.relative_to(HERE).as_posix() for path in HERE.glob(f"8*/{pattern}"))


def rows_in(run_folder, table="seats"):
    return pl.read_parquet(HERE / run_folder / table)


def played_again(run_folder, record=False):
    run = read_run(HERE / run_folder)
    return run, list(ThreadRunner(1).map(run.pieces(range(run.games), record=record)))


def games_with_dairy_farm(run):
    cards = play(replace(run.batch(range(run.games)), with_cards=True)).cards
    return cards["appeared_round"][:, run.table.card("dairy_farm").index].nonzero()[0].tolist()


@pytest.mark.parametrize(
    "name", [name for name in stored("run_folders/*") if name in WITH_DAIRY_FARM or name not in CORRECTED]
)
def test_a_stored_run_plays_its_stored_rows_but_for_games_with_a_corrected_card(name):
    tables = [table for table in RECORDED_TABLES if (HERE / name / table).is_dir()]
    run, pieces = played_again(name, record=bool(tables))
    rows = {"seats": run.seat_rows(pieces)}
    rows |= {
        table: pl.concat([pl.from_arrow(run.recorded_rows(table, one)) for one in pieces]) for table in tables
    }
    is_corrected = pl.col("game").is_in(games_with_dairy_farm(run) if name in WITH_DAIRY_FARM else [])
    for table, now in rows.items():
        then = rows_in(name, table).filter(~is_corrected)
        assert then.height
        assert_frame_equal(now.filter(~is_corrected).select(then.columns).cast(then.schema), then)


def changed_games(name):
    run, pieces = played_again(name)
    then = rows_in(name)
    return run, then.filter(then["score"] != run.seat_rows(pieces)["score"])["game"].unique().sort()


@pytest.mark.parametrize("name", CORRECTED)
def test_a_replay_that_a_correction_changed_says_so(name, caplog):
    replay(HERE / name, changed_games(name)[1][0])
    assert "not the game that was stored" in caplog.text and CORRECTED[name] in caplog.text


def test_only_games_with_a_corrected_character_play_otherwise():
    run, games = changed_games("8f17095/run_folders/high-tide-characters")
    for game in set(games) - set(games_with_dairy_farm(run)):
        boards = str(replay_game(run.batch(range(game, game + 1))).steps[-1].holdings)
        assert any(name in boards for name in ("Bookkeeper", "Diplomat", "Fisherman"))


def without_provenance(part):
    """A card that is no longer the shipped one says that it comes from a variant."""
    if not isinstance(part, dict):
        return part
    return {key: without_provenance(inner) for key, inner in part.items() if key != "provenance"}


@pytest.mark.parametrize("name", stored("variants/*"))
def test_a_stored_variant_gives_the_rules_that_it_gave(name):
    path, game = HERE / name, "harbour" if "harbour" in name else "le-havre"
    release, rulebook = path.parents[1], load_rulebook(game, path)
    if path.stem == "harbour_head_start":
        assert rulebook.model_dump()["seats"]["first"]["goods"] == {"fish": 2, "wood": 2}
        return
    run = read_run(release / "run_folders" / PLAYED_IN[release][path.stem.removesuffix("_whole")])
    now, then = (without_provenance(one.model_dump()) for one in (rulebook, run.table.rulebook))
    if name == OVER_OTHER_CARDS:
        for card in tomllib.loads(EXAMPLE_CARDS.read_text())["buildings"]:
            del now["buildings"][card], then["buildings"][card]
    assert now == then


@pytest.mark.parametrize("name", stored("policies/*.toml"))
def test_a_stored_policy_keeps_all_that_it_states(name):
    """It is compared with the run that played it. What it does not state comes from today's base."""
    path = HERE / name
    stated = tomllib.loads(path.read_text())
    runs = map(read_run, sorted((path.parents[1] / "run_folders").iterdir()))
    called = stated.get("name", path.stem)
    table, then = next((run.table, one) for run in runs for one in run.policies if one.name == called)
    now, key = load_policy(path, table), table.name
    weights = {*stated.get("weights", ()), *stated.get("tables", {}).get(key, ()), *stated.get("hold", ())}
    assert weights or "rules" in stated or "networks" in stated
    assert {name: now.weights[name] for name in weights} == {name: then.weights[name] for name in weights}
    assert (now.kind, now.rules) == (then.kind, then.rules) and now.held >= set(stated.get("hold", ()))
    if "networks" in stated:
        assert now.network == then.network
    for style, given in stated.get("styles", {}).get(key, {}).items():
        (found,) = (one for one in now.styles if one.name == style)
        assert given.items() <= {"share": found.share, **found.weights}.items()


def test_a_short_policy_keeps_the_weights_that_it_states_over_todays_base():
    table = read_run(FIRST / "run_folders/le-havre-short-policy").table
    expected = load_policy("tuned", table).changed("short", {"loan_aversion": 0, "repay_from": 1})
    assert load_policy(FIRST / "policies/short.toml", table).play_key == expected.play_key


@pytest.mark.parametrize("name", stored("**/study.json"))
def test_a_stored_study_is_read_with_every_sheet_and_figure(name):
    folder = (HERE / name).parent
    findings, read = (
        pl.read_csv(folder / "findings.csv", infer_schema_length=None),
        analysis.read_study(folder),
    )
    assert ["Summary", *read] == openpyxl.load_workbook(folder / "report.xlsx").sheetnames
    assert read["Findings"]["measure"].to_list() == findings["measure"].to_list()
    assert read["Findings"]["estimate"].to_list() == pytest.approx(findings["estimate"].to_list(), abs=1e-3)


def test_an_index_lists_the_stored_studies_of_both_releases(tmp_path):
    folder = shutil.copytree(SECOND / "studies", tmp_path / "latest")
    shutil.copytree(FIRST / "study", folder / "first")
    index = write_index(folder).read_text(encoding="utf-8")
    assert [f"{study.parent.name}/report.html" in index for study in folder.glob("*/study.json")] == [
        True
    ] * 8
    assert not list(folder.rglob("kept"))


@pytest.mark.parametrize("name", stored("limits.toml"))
def test_a_stored_limits_file_keeps_its_limits(name):
    limits = read_limits(HERE / name, load_rulebook("harbour"))
    written = tomllib.loads((HERE / name).read_text())
    written["cards"]["price_gap"] = written["cards"].pop("to_own")
    assert limits.model_dump(exclude_unset=True) == written


def in_today_s_words(path):
    """A stored replay, with its players named by turn order."""
    text = path.read_text(encoding="utf-8").replace(" is here", " here")
    text = re.sub(r"Seat (\d)", lambda found: f"the {PLACES[int(found[1])]} player", text)
    return json.loads(re.sub(r'("|\. )the (\w+ player)', r"\1The \2", text))


def test_a_replay_is_the_json_that_it_was(capsys):
    replay(SECOND / "run_folders/harbour-2-expert", 1, "json")
    now, then = json.loads(capsys.readouterr().out), in_today_s_words(SECOND / "replay.json")
    steps, stored_steps = now.pop("steps"), then.pop("steps")
    assert {key: now[key] for key in then} == then
    for step, stored in zip(steps, stored_steps, strict=True):
        # The line under the ratings ends in other words today.
        assert step.pop("ratings").partition(". ")[0] == stored.pop("ratings").partition(". ")[0]
        step["text"] = step["text"].replace(" and a discount", "")  # which it did not tell
        assert {key: step[key] for key in stored} == stored


def test_a_replay_has_all_that_the_first_json_had(capsys):
    replay(FIRST / "run_folders/harbour-all-bots", 1, "json")
    now, then = json.loads(capsys.readouterr().out), in_today_s_words(FIRST / "replay.json")
    steps, stored_steps = now.pop("steps"), then.pop("steps")
    # From its eighth step on, the correction of while_here makes this another game.
    assert {key: now[key] for key in then} == then | {"scores": now["scores"], "wins": now["wins"]}
    assert [{key: step[key] for key in stored_steps[0]} for step in steps[:7]] == stored_steps[:7]


@pytest.mark.parametrize("line", ["", "format = 1", 'format = "1"', "format = 2"])
def test_check_compares_a_policy_of_any_format_with_todays_base(tmp_path, capsys, line):
    (path := tmp_path / "mine.toml").write_text(f'{line}\ngame = "le-havre"\nbase = "tuned"\n')
    assert main(["check", str(path)]) == 0
    assert "It has the weights of 'tuned'." in capsys.readouterr().out
