import os
import subprocess
import sys

import pytest
import typer

from analysis.cli import app, main, options, progress
from analysis.cli.options import parse_counts, parse_options
from analysis.lab import settings
from analysis.lab.settings import Settings
from analysis.learning import goal
from sim.errors import InputError
from sim.native import streams
from sim.play import runs


@pytest.mark.parametrize(
    ("text", "counts"),
    [("4,2", [2, 4]), (" 2, 3,", [2, 3]), ("3 3", [3]), ("2-4", [2, 3, 4]), (None, [2, 3, 4])],
)
def test_player_counts_as_people_type_them(toy, text, counts):
    assert [
        table.players for table in Settings(toy.toy_table().rulebook, parse_counts(text)).tables
    ] == counts


@pytest.mark.parametrize("text", ["two", "4-2", "2.5", "2,9"])
def test_bad_player_counts_are_refused(toy, text):
    with pytest.raises(InputError, match="player"):
        _ = Settings(toy.toy_table().rulebook, parse_counts(text)).tables


def test_options_become_switches_numbers_and_words():
    assert parse_options(["high_tide=True", "length = short", "cap=12"]) == {
        "high_tide": True,
        "length": "short",
        "cap": 12,
    }


def test_the_time_left_ignores_compilation_and_resumed_work(monkeypatch, capsys):
    now = 0
    monkeypatch.setattr(progress.time, "monotonic", lambda: now)
    with progress.progress_bar("Toy") as report:
        now = 60
        report(5000, 9000)
        now = 80
        report(6000, 9000)
    assert capsys.readouterr().err.splitlines()[-1] == "Toy: 6,000 of 9,000 games, 0:01:00 left"


NUMBER_FLAGS = {
    "run": "--players --games --seed --threads",
    "study": "--deals --target-error",
    "sweep": "--from --to --step",
    "tune": "--games --minutes --own-score",
}


@pytest.mark.parametrize(
    ("command", "flag"), [(name, flag) for name, flags in NUMBER_FLAGS.items() for flag in flags.split()]
)
def test_a_number_flag_says_what_it_takes(capsys, command, flag):
    assert main([command, flag, "1,5"]) == 2
    assert capsys.readouterr().err.startswith(f"Error: {flag} must be ")


@pytest.mark.parametrize("text", ["1e12", "0", "2.5", "nan", "inf", "1e999999999", ""])
def test_a_number_of_games_out_of_range_is_given_the_range(capsys, text):
    assert main(["run", "--games", text]) == 2
    assert "from 1 to 100,000,000,000" in capsys.readouterr().err


def test_the_flags_have_the_librarys_limits():
    assert (options.MAX_GAMES, options.MAX_SEED) == (runs.MAX_GAMES, streams.MAX_SEED)
    assert options.DEALS == (settings.MIN_DEALS, settings.MAX_DEALS)
    assert options.TUNING_GAMES == (goal.FEWEST_GAMES, goal.MOST_GAMES)


def test_no_flag_of_any_command_drops_one_of_two_values(capsys):
    commands = typer.main.get_command(app).commands
    flags = [
        (name, param.opts[0])
        for name, command in commands.items()
        for param in command.params
        if param.opts[0].startswith("--") and not (param.multiple or param.is_flag)
    ]
    assert {("balance-check", "--limits"), ("study", "--only"), ("sweep", "--policy")} <= set(flags)
    for name, flag in flags:
        assert main([name, "harbour", flag, "2", f"{flag}=3"]) == 2
        assert capsys.readouterr().err.startswith(f"Error: {flag} is given twice, with '2' and '3'.")


def test_a_switch_cannot_be_both_on_and_off(capsys):
    assert main(["what-if", "harbour", "--tune", "--no-tune"]) == 2
    assert "not both" in capsys.readouterr().err


def test_a_flag_may_be_repeated_with_the_same_value(tmp_path):
    assert main(["cards", "harbour", *["--out", str(tmp_path / "cards.csv"), "--replace"] * 2]) == 0


@pytest.mark.parametrize(
    "words", [["--help"], ["run", "--games", "0"], ["cards", "harbour", "--out", "a.csv"]]
)
def test_a_broken_pipe_has_a_code_of_its_own(words, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "analysis.cli", *words], stdout=writer, stderr=writer, cwd=tmp_path
    )
    os.close(writer)
    assert done.returncode == 141
