"""Tuning and tournaments on the real games."""

import tomllib
from dataclasses import replace

import pytest

from analysis.cli import main
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.lab.tournament import entrants, field_trial
from analysis.learning.shifts import free_weights
from sim.bots.weights import weights_of
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook


@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_copies_of_one_policy_get_an_even_share_each(game):
    table = Table(load_rulebook(game), 3)
    tuned = load_policy("tuned", table)
    trial = field_trial(table, replace(tuned, name="copy"), tuned, seed=0)
    assert Experiment(Settings(table.rulebook)).play(trial, 10).level("win").value == pytest.approx(1 / 3)


@pytest.mark.parametrize(("upper", "lower"), [("greedy", "random"), ("tuned", "greedy")])
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_a_bot_beats_a_field_of_the_one_below(game, players, upper, lower):
    table = Table(load_rulebook(game), players)
    trial = field_trial(table, load_policy(upper, table), load_policy(lower, table), seed=0)
    assert Experiment(Settings(table.rulebook)).play(trial, 60).level("win").low > 1 / players


@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_each_shipped_strategy_is_described_and_held_to_something(game):
    strategies = [policy for policy in entrants(Table(load_rulebook(game), 4)) if policy.name != "tuned"]
    assert len(strategies) >= 5
    assert all(policy.description and policy.held for policy in strategies)


def test_tuning_a_rule_set_writes_its_table_alone_and_keeps_holds_and_switches(tmp_path):
    plain, tide = (Table(load_rulebook("harbour", options={"high_tide": on}), 2) for on in (False, True))
    declared = weights_of(tide.definition.heuristic.weights)
    (path := tmp_path / "mine.toml").write_text('game = "harbour"\nkind = "tuned"\n')
    start, untouched = load_policy(path, tide), load_policy(path, plain)
    held = next(iter(free_weights(tide, start)))
    value = declared[held].default + declared[held].step
    flags = f"--players 2 --option high_tide=true --hold {held}={value} --games 3000 --out"
    assert main(["tune", "harbour", *flags.split(), str(path)]) == 0
    assert list(tomllib.loads(path.read_text())["tables"]) == ["2_high_tide"]
    assert load_policy(path, plain).weights == untouched.weights
    weights = load_policy(path, tide).weights
    assert weights[held] == value
    assert all(weights[name] == start.weights[name] for name, weight in declared.items() if not weight.step)


def test_a_table_of_another_rule_set_is_known_and_a_misspelt_one_is_not(tmp_path):
    table, path = Table(load_rulebook("le-havre"), 4), tmp_path / "mine.toml"
    path.write_text('game = "le-havre"\n[tables.2_short]\n[tables.3_shrot]')
    with pytest.raises(InputError, match="nearest valid name is '3_short'") as refusal:
        load_policy(path, table)
    assert "tables.2_short" not in str(refusal.value)


def test_tuning_only_some_weights_moves_no_other_and_holds_none(tmp_path, capsys):
    table, path = Table(load_rulebook("harbour"), 2), tmp_path / "mine.toml"
    path.write_text('game = "harbour"\nkind = "tuned"\nweights.early_building = -5\n')
    start, command = (
        load_policy(path, table),
        ["tune", "harbour", "--players=2", "--games=3000", f"--out={path}"],
    )
    assert main([*command, "--only=buildng"]) == 2 and "'building'" in capsys.readouterr().err
    assert main([*command, "--only=early_bui*"]) == 0
    tuned = load_policy(path, table)
    assert {name for name, value in start.weights.items() if tuned.weights[name] != value} == {
        "early_building"
    }
    assert not tuned.held
