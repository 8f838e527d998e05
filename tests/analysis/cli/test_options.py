import pytest

from analysis.cli import progress
from analysis.cli.options import parse_options, parse_tables
from sim.errors import InputError


@pytest.mark.parametrize(
    ("text", "counts"),
    [("4,2", [2, 4]), (" 2, 3,", [2, 3]), ("3 3", [3]), ("2-4", [2, 3, 4]), (None, [2, 3, 4])],
)
def test_player_counts_as_people_type_them(toy, text, counts):
    assert [table.players for table in parse_tables(toy.toy_table().rulebook, text)] == counts


@pytest.mark.parametrize("text", ["two", "4-2", "2.5", "2,9"])
def test_bad_player_counts_are_refused(toy, text):
    with pytest.raises(InputError, match="player"):
        parse_tables(toy.toy_table().rulebook, text)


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
