import io
import json
import shutil
from pathlib import Path

import pytest

from analysis.cli import main
from sim.errors import InputError
from sim.storage.saved_games import SaveFile
from tests.released.test_saved_games import HARBOUR

NEW = ["harbour", "--players", "2", "--seed", "1"]


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")

    def play(*arguments, typed=""):
        """The exit code, and all that was printed."""
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(["play", *arguments]), "".join(capsys.readouterr())

    return play


def stored(path):
    return json.loads(Path(path).read_bytes())


def test_another_game_is_never_overwritten_unasked(play):
    first = Path("runs/harbour-for-2-game-1.json")
    play(*NEW, typed="1\n")
    content = first.read_bytes()
    assert "A new game, saved in runs/harbour-for-2-game-2.json" in play(*NEW, "--seat", "1")[1]
    code, printed = play(*NEW[:-1], "2", "--save", str(first))
    assert code == 2 and "another game, which differs in: seed" in printed
    assert first.read_bytes() == content
    assert play(*NEW[:-1], "2", "--save", str(first), "--replace")[0] == 0
    assert (stored(first)["seed"], stored(first)["moves"]) == (2, [])
    Path("notes.json").write_text("{}")
    code, printed = play(*NEW, "--save", "notes.json", "--replace")
    assert code == 2 and "left alone" in printed and stored("notes.json") == {}


def test_a_file_that_another_table_has_written_since_is_left_alone(tmp_path):
    path = Path(shutil.copy(HARBOUR, tmp_path))
    file = SaveFile.opened(path)
    path.write_text("theirs")
    with pytest.raises(InputError, match="another portsim or program has written there"):
        file.save()
    assert path.read_text() == "theirs"


def test_a_game_goes_on_when_its_variant_and_policy_are_gone_and_names_stay_text(play):
    Path("mine.toml").write_text('game = "harbour"\n[plain_board]\nname = "Quay \\u001b[2J"\n')
    Path("bot.toml").write_text('format = 2\ngame = "harbour"\nkind = "expert"\nbase = "greedy"\n')
    given = ["--variant", "mine.toml", "--policy", "bot.toml"]
    play(*NEW, *given, "--save", "whole.json", typed="1\n" * 8)
    play(*NEW, *given, "--save", "halves.json", typed="1\n" * 4)
    Path("mine.toml").unlink()
    Path("bot.toml").unlink()
    code, printed = play("halves.json", typed="1\n" * 4)
    assert code == 0 and "Seat 1 (bot)" in printed and "Warning" not in printed
    assert "Quay \\x1b[2J" in printed and "\x1b" not in printed
    assert stored("halves.json") == stored("whole.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_game_goes_on_after_a_windows_editor_has_saved_it(play, encoding):
    Path("mine.toml").write_text('game = "harbour"\n[plain_board]\nname = "Caf\\u00e9"\n')
    play(*NEW, "--variant", "mine.toml", "--save", "clean.json", typed="1\n")
    Path("edited.json").write_text(Path("clean.json").read_text("utf-8"), encoding, newline="\r\n")
    assert [play(name, typed="1\n")[0] for name in ("clean.json", "edited.json")] == [0, 0]
    assert stored("edited.json") == stored("clean.json")


@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_a_game_that_was_left_before_its_first_move_can_be_replayed(play, capsys, game):
    play(game, "--players", "2", "--save", "game.json")
    for style in ("text", "html", "json"):
        assert main(["replay", "game.json", "--format", style]) == 0
        printed = capsys.readouterr().out
        assert style == "json" or "No move has been made yet." in printed
    assert (json.loads(printed)["status"], json.loads(printed)["steps"]) == ("playing", [])


@pytest.mark.parametrize("kind", ["tuned", "expert"])
def test_a_bot_keeps_its_rules_when_the_game_is_resumed_without_its_file(play, kind):
    def purchases(path):
        return [move for move in stored(path)["moves"] if move["task"] == "buy" and "card" in move]

    heading = f'format = 2\ngame = "harbour"\nbase = "{kind}"\n'
    Path("miser.toml").write_text(f'{heading}[[rules]]\nnever = "buy"\n')
    play(*NEW, "--policy", "miser.toml", "--save", "miser.json")
    Path("miser.toml").unlink()
    assert "Round 8" in play("miser.json", typed="1\n" * 20)[1]
    play(*NEW, "--policy", kind, "--save", "free.json", typed="1\n" * 20)
    assert purchases("free.json") and not purchases("miser.json")


def test_people_at_one_table_take_turns_and_see_their_secrets_only_when_they_ask(play):
    command = [*NEW, "--seat", "0", "--seat", "1", "--option", "bonus_cards=true"]
    printed = play(*command, typed="1\n2\nundo\nsecret\n\n")[1]
    shared, asked = printed.split("seat 1> secret")
    assert "bonus card" not in shared and "Your bonus card scores" in asked
    assert "Taken back: Start with 2 fish and 1 wood." in shared
    assert [move["seat"] for move in stored("runs/harbour-for-2-game-1.json")["moves"]] == [0]


def test_a_payment_is_changed_by_answering_questions(play):
    Path("rich.toml").write_text('game = "le-havre"\n[seats.first]\ngoods = { fish = 2, wood = 2 }\n')
    command = ["le-havre", "--players", "1", "--seed", "1", "--variant", "rich.toml", "--save", "game.json"]
    lines = play(*command, typed="cards cokery\n")[1].splitlines()
    assert any(line.startswith("Cokery (value 18") for line in lines)
    number = next(line[:3] for line in lines if "* At the Construction Firm" in line)
    printed = play("game.json", typed=f"c {number}\nback\nchange {number}\n3 fish\n2 francs\n")[1]
    assert "The move is not made." in printed and "You have 2 fish to spare, not 3." in printed
    assert stored("game.json")["moves"][0]["fee"] == {"franc": 2}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["harbor", "--players", "2"], "The nearest valid name is 'harbour'"),
        (["harbour"], "--players: give the number"),
        ([*NEW, "--seat", "2"], "the seats of this game are 0 to 1"),
        ([*NEW, "--policy", "tuned", "--policy", "greedy"], "bots have 1 of the seats"),
        (["gone.json"], "gone.json: cannot be read"),
        (["gone.json", "--players", "2"], "has its own settings"),
    ],
)
def test_a_wrong_command_is_refused_and_writes_nothing(play, arguments, message):
    code, printed = play(*arguments)
    assert code == 2 and message in printed
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: "", "the file is empty"),
        (lambda text: text[:900], "the file is damaged"),
        (lambda text: '{"format": 1, "steps": []}', "not a game that `portsim play` saved"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer format 2"),
        (
            lambda text: text.replace('"players": 2', '"players": 3'),
            "seats: there must be one for each player",
        ),
        (lambda text: text.replace('{"seat": 1,', '{"seat": 0,', 1), "moves, item 3: the rules do not allow"),
        (lambda text: text.replace('"building": "', '"building": "x', 1), "Unknown building 'x"),
        (lambda text: text.replace('"task": "gain_any"', '"task": 7', 1), "moves, item 2: task: "),
    ],
)
def test_a_damaged_or_foreign_save_is_refused_and_left_alone(play, damage, message):
    text = damage(HARBOUR.read_text(encoding="utf-8"))
    Path("game.json").write_text(text, encoding="utf-8")
    code, printed = play("game.json")
    assert code == 2 and printed.startswith("Error: game.json: ") and message in printed
    assert Path("game.json").read_text(encoding="utf-8") == text
