import json
import shutil
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
import tomlkit

import analysis
import sim
from analysis.cli import main
from analysis.lab.experiment import Experiment
from analysis.learning import adapter, adapting
from analysis.learning.adapter import Adapter
from analysis.report.clean import clean
from analysis.stats.estimates import Estimate
from analysis.studies.mend.search import Screen
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import ThreadRunner
from sim.storage.saved_games import SaveFile

USUAL_REFIT = adapting.REFIT_TO_RULES  # before the tests shorten it
INTEREST = {"game": "le-havre", "loan": {"interest_per_loan": 1}}
INN = {"game": "harbour", "buildings": {"inn": {"points": 30}}}
SHORT = {"game": "harbour", "rules": {"buildings_to_end": 2}}


@pytest.fixture
def here(monkeypatch, tmp_path):
    """An empty folder and cache. It writes variants."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(adapter, "cache_folder", lambda: tmp_path / "cache")

    def write(name, content):
        (tmp_path / name).write_text(tomlkit.dumps(content))
        return name

    return write


@pytest.fixture
def steps(monkeypatch):
    """The table of each step that is really played."""
    tables, contest = [], adapting._Contest
    monkeypatch.setattr(
        adapting, "_Contest", lambda table, *more: tables.append(table) or contest(table, *more)
    )
    return tables


def table_of(variant, players=2):
    return Table(load_rulebook(variant["game"], variant), players)


def adapted(variant, policy="expert", folder=None, threads=None):
    table = table_of(variant)
    return Adapter(ThreadRunner(threads), folder).adapted(table, load_policy(policy, table))


def test_under_interest_on_every_loan_the_refitted_expert_beats_the_habit_that_never_borrows(
    here, monkeypatch
):
    monkeypatch.setattr(adapting, "TUNING", adapting.Effort(learning=400_000, play_offs=100_000))
    monkeypatch.setattr(adapting, "REFIT_TO_RULES", USUAL_REFIT)
    bot = analysis.adapted_policy("le-havre", 2, variant=INTEREST)
    seats = sim.simulate("le-havre", 2, 100, policies=[bot, "never_borrow"], variant=INTEREST)
    own = seats.filter(policy="expert")
    assert bot.network not in (None, load_policy("expert", table_of(INTEREST)).network)
    assert own["win"].mean() > 0.65 and own["loans_taken"].mean() < 5


def test_a_bot_is_the_same_from_the_cache_from_the_folder_and_made_anew(here, steps, tmp_path, monkeypatch):
    monkeypatch.setattr(adapting, "REFIT_TO_CARDS", adapting.Effort(learning=10_000, play_offs=5000))
    # The refit wins, as it is the one step that is not in whole numbers.
    monkeypatch.setattr(
        adapting.PlayOffs,
        "winner",
        lambda _, bots, games: [one for one in bots if one.name == adapting.REFITTED][-1],
    )

    def result(**how):
        found = adapted(INN, **how)
        return found.bot, found.gain.value, found.gain.margin, found.games, found.outcome

    first = result(threads=1)
    assert first[-1] == adapting.REFITTED and result(folder=tmp_path / "study") == first and len(steps) == 1
    shutil.rmtree("cache")
    assert result(folder=tmp_path / "study") == first and len(steps) == 1
    assert result(threads=2) == first and len(steps) == 2
    (cached,) = (tmp_path / "cache/adapted").iterdir()
    assert json.loads(cached.read_text())["format"] == 1
    cached.write_bytes(cached.read_bytes()[:1000])
    assert result() == first and len(steps) == 3


def test_master_and_rollout_build_on_the_bots_that_have_adapted(here, steps):
    expert, tuned, master, rollout = (
        adapted(INTEREST, name).bot for name in ("expert", "tuned", "master", "rollout")
    )
    assert len(steps) == 2 and tuned.weights["loan_aversion"] > 20
    assert master.play_key == expert.changed("", load_policy("master", steps[0]).looking_weights).play_key
    assert (master.name, rollout.play_key) == ("master", replace(tuned, kind="rollout").play_key)


def test_a_strategy_takes_over_what_tuned_has_learnt_and_keeps_its_constraint(here):
    found = adapted(INTEREST, "shipper")
    assert found.gain.low > 0 and found.bot.weights["loan_aversion"] > 20
    assert (
        found.bot.weights["most_buildings"]
        == load_policy("shipper", table_of(INTEREST)).weights["most_buildings"]
    )


def test_an_edit_of_the_cards_does_not_adapt_to_the_rules_again(here, steps):
    adapted(SHORT)
    adapted(SHORT | INN)
    assert [table.rulebook.buildings["inn"].points == 30 for table in steps] == [False, False, True]
    assert adapted(INN, "tuned") is None and adapted(SHORT, "random") is None


def test_a_card_that_a_habit_names_may_be_removed(here):
    assert adapted({"game": "le-havre", "buildings": {"colliery": {"removed": True}}}).games > 0


def test_what_a_policy_holds_and_its_rules_bind_the_bot_that_adapts(here):
    rules = [{"never": "build", "until_round": 2}]
    mine = here("mine.toml", {"format": 2, "game": "le-havre", "hold": {"most_buildings": 3}, "rules": rules})
    found = adapted(INTEREST, mine)
    assert "never_borrow" in found.outcome
    assert found.bot.weights["most_buildings"] == 3 and len(found.bot.rules) == 1


def test_a_run_says_that_its_bots_have_not_adapted_or_lets_them(here, capsys):
    line = ["run", "le-havre", "--players=2", "--games=20", "--variant", here("v.toml", INTEREST)]
    loans = {}
    for flags in ([], ["--adapt"]):
        assert main([*line, *flags, f"--out=run{len(flags)}"]) == 0
        printed = capsys.readouterr().err
        assert ("tuned has not adapted to the changed rules" in printed) == (not flags)
        assert ("tuned adapted (the habits of never_borrow" in printed) == bool(flags)
        loans[bool(flags)] = pl.read_parquet(f"run{len(flags)}/seats")["loans_taken"].mean()
    assert loans[False] > 20 and loans[True] < 5
    shutil.rmtree("cache")
    assert main(["replay", "run1", "--game", "3"]) == 0


def test_python_callers_are_told_too(here, caplog):
    sim.simulate("harbour", 2, 2, variant=INN)
    sim.simulate(
        "harbour", 2, 2, policies=analysis.adapted_policy("harbour", 2, "tuned", SHORT), variant=SHORT
    )
    assert not caplog.messages
    sim.simulate("harbour", 2, 2, policies="expert", variant=INN)
    sim.new_game("harbour", 2, variant=SHORT).advice()
    assert [text.split(",")[0] for text in caplog.messages] == [
        "expert has not adapted to the changed cards",
        "tuned has not adapted to the changed rules",
    ]
    with pytest.raises(ValueError, match="another game"):
        sim.simulate("le-havre", 2, 2, policies=analysis.adapted_policy("harbour", 2))


def test_a_saved_game_keeps_its_adapted_bot_and_adviser(here, capsys, monkeypatch):
    monkeypatch.setattr("analysis.cli.terminal.dialogue.Dialogue.run", lambda dialogue: dialogue._file.save())
    line = ["play", "le-havre", "--players=2", "--variant", here("v.toml", INTEREST), "--save=game.json"]
    assert main([*line, "--adapt"]) == 0 and "not adapted" not in capsys.readouterr().err
    sitting = SaveFile.opened(Path("game.json")).sitting
    assert sitting.bots[1].play_key == adapted(INTEREST).bot.play_key
    assert sitting.adviser.play_key == adapted(INTEREST, "master").bot.play_key
    assert main(line) == 2 and "expert has not adapted" in capsys.readouterr().err


def test_a_study_stores_its_bots_says_so_and_takes_them_away_with_it(here, capsys, tmp_path):
    line = ["study", "pacing", "le-havre", "--players=2", "--deals=8", "--out=all/out"]
    assert main([*line, "--variant", here("v.toml", INTEREST)]) == 0
    assert "With 2 players, expert first adapted to the changed game." in capsys.readouterr().err
    assert "first adapted" in (tmp_path / "all/out/report.md").read_text()
    assert len(list(tmp_path.glob("all/out/adapted/le-havre-2-*.json"))) == 2
    assert main([*line, "--replace"]) == 0 and "adapt" not in capsys.readouterr().err
    assert not (tmp_path / "all/out/adapted").exists()
    here("mine.toml", {"format": 2, "game": "le-havre", "weights": {"loan_aversion": 2}})
    assert main([*line, "--replace", "--variant=v.toml", "--policy=mine.toml"]) == 0
    assert "The habits of mine did not adapt" in capsys.readouterr().err
    clean(tmp_path / "all")
    assert not (tmp_path / "all").exists()


@pytest.fixture
def seated(monkeypatch):
    """For each trial of `expert`: the rules that it plays, and those that its bot last adapted to.

    The screening of fixes is left out, as it only proposes.
    """
    found, marks, play_all, screen = [], {}, Experiment.play_all, Screen.play

    def unnoted(*arguments):
        noted = len(found)
        screen(*arguments)
        del found[noted:]

    def marked(table, start, *others):
        marks[mark := 1000 + len(marks)] = table.rulebook
        return adapting.Adapted(start.changed("", {"playouts": mark}), Estimate.exact(0), 0, "marked")

    def noting(experiment, plan):
        for trial in plan:
            if (bot := trial.lineup[0]).network:  # it does not read `playouts`
                found.append(
                    (trial.table.rulebook, marks.get(bot.weights["playouts"], load_rulebook("harbour")))
                )
        play_all(experiment, plan)

    for name in ("refitted", "refitted_to_cards"):
        monkeypatch.setattr(adapting, name, marked)
    monkeypatch.setattr(Experiment, "play_all", noting)
    monkeypatch.setattr(Screen, "play", unnoted)
    return found


@pytest.mark.parametrize(
    ("line", "rule_sets"),
    [
        ("sweep harbour buildings.inn.points --from 20 --to 21 --deals 8 --out out", 2),
        ("sweep harbour rules.buildings_to_end --from 2 --to 3 --card inn --deals 8 --out out", 2),
        ("what-if harbour --variant inn.toml --beside both.toml --deals 8 --out out", 3),
        ("study boats harbour --variant inn.toml --deals 8 --only boat_1 --out out", 1),
        ("balance harbour inn --variant inn.toml --change value --deals 100 --out fix.toml", 2),
        ("balance-check harbour --variant both.toml --limits limits.toml --deals 8", 1),
    ],
)
def test_each_set_of_rules_has_its_own_expert(here, seated, line, rule_sets):
    here("inn.toml", INN)
    here("both.toml", SHORT | {"buildings": {"inn": {"points": 25}}})
    here("limits.toml", {"game": "harbour", "cards": {"forbid": ["must-have"]}})
    assert main([*line.split(), "--players=2"]) in (0, 1)

    def terms(rulebook):
        return rulebook.buildings["inn"].points, rulebook.rules.buildings_to_end

    assert all(terms(played) == terms(learnt) for played, learnt in seated)
    assert len({terms(played) for played, _ in seated}) >= rule_sets


def test_no_tune_lets_no_bot_adapt(here, steps, capsys):
    flags = ["--players=2", "--deals=8", "--no-tune", "--out=out"]
    assert main(["what-if", "harbour", "--variant", here("v.toml", SHORT | INN), *flags]) == 0
    assert not steps and "keep their habits" in capsys.readouterr().out
