import itertools
import shlex
import tomllib

import pytest

from analysis.cli import main
from analysis.learning import tuner
from analysis.learning.policy_writer import write_table
from sim.inputs.policy_files import load_policy
from tests import toy_game, toy_policies
from tests.command_lines import overridden

MINE = """\
# My notes.
game = "toy"
kind = "tuned"

[weights]
least_profit = 8  # too careful

[tables.2]  # for two
least_profit = 9.0  # even more so

# Four is different.
[tables.4]
least_profit = 1.5
"""


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    toy_policies.install(monkeypatch, tmp_path / "configs")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(MINE)
    return tmp_path


def tune(flags):
    return main(overridden(shlex.split("tune toy --games 4000 --threads 1"), shlex.split(flags)))


def least_profit(path, players):
    return load_policy(path, toy_game.toy_table(players)).weights["least_profit"]


@pytest.mark.parametrize("players", [2, 3])
def test_only_the_tuned_table_changes_and_every_comment_stays(folder, players):
    before = {count: least_profit("mine.toml", count) for count in (2, 3, 4) if count != players}
    assert tune(f"--players {players} --out mine.toml") == 0
    assert least_profit("mine.toml", players) == pytest.approx(3.5, abs=1)
    assert before == {count: least_profit("mine.toml", count) for count in before}
    for comment in ("# My notes.", "# too careful", "# for two", "# even more so", "# Four is different."):
        assert comment in (folder / "mine.toml").read_text()
    assert not list(folder.glob("*.json"))


def test_the_recorded_command_makes_the_same_file_again(folder):
    assert tune("--players 3 --policy mine.toml --against miser --seed 5 --out 'new one.toml'") == 0
    made = folder / "new one.toml"
    text = made.read_text()
    made.unlink()
    assert main(shlex.split(tomllib.loads(text)["made_by"]["3"])[1:]) == 0
    assert made.read_text() == text
    assert least_profit(made, 3) == pytest.approx(3.5, abs=1) and least_profit(made, 4) == 1.5


def test_a_file_is_left_alone_when_nothing_better_is_found(folder, capsys):
    (folder / "mine.toml").write_text(text := 'game = "toy"\n[weights]\nleast_profit = 20\n')
    assert tune("--players 2 --out mine.toml --games 500") == 0
    assert "the starting weights stay" in capsys.readouterr().out
    assert (folder / "mine.toml").read_text() == text


@pytest.mark.parametrize(
    "content",
    [
        MINE.replace("\n", "\r\n").encode("utf-8-sig"),
        MINE.replace("[tables.2]", '[ tables."2" ]').rstrip().encode("utf-16"),
        b'game = "toy"\ntables = { 2 = { least_profit = 9 }, 4.least_profit = 1.5 }',
    ],
)
def test_a_table_is_written_into_any_layout(folder, content):
    (path := folder / "mine.toml").write_bytes(content)
    for value in (2.5, 3.0):
        write_table(
            path, toy_game.toy_table(2), toy_game.toy_policy(least_profit=value), f"made #{value}", ""
        )
    assert (least_profit(path, 2), least_profit(path, 4)) == (3.0, 1.5)
    assert tomllib.loads(path.read_text())["made_by"] == {"2": "made #3.0"}


LAYOUTS = {
    "tables": [
        "tables.3.least_profit = 0.5  # three",
        "tables.2.least_profit = 9\ntables.3.least_profit = 0.5  # three",
        "tables.3 = { least_profit = 0.5 }  # three",
        "tables = { 3.least_profit = 0.5 }  # three",
    ],
    "styles": ["", "styles.2.a.share = 0.1\nstyles.2.a.least_profit = 4", "styles.4.a = { share = 0.1 }"],
    "made_by": ["", 'made_by.3 = "by hand"', 'made_by = { 3 = "by hand" }'],
}


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_a_table_among_dotted_keys_swallows_nothing_and_the_file_keeps_its_mode(folder, order):
    path, table = folder / "mine.toml", toy_game.toy_table(2)
    usual = toy_game.toy_policy(least_profit=2.5)
    policy = usual.mixing([usual, usual.changed("b", {"least_profit": 1})], [0.5, 0.5])
    path.chmod(0o600)
    for parts in itertools.product(*LAYOUTS.values()):
        lines = ['game = "toy"', *(parts[index] for index in order), "weights.least_profit = 8  # last"]
        path.write_text("\n".join(lines))
        others = [load_policy(path, toy_game.toy_table(players)) for players in (3, 4)]
        write_table(path, table, policy, "made", str(path))
        assert load_policy(path, table).play_key == policy.play_key
        assert [load_policy(path, toy_game.toy_table(players)) for players in (3, 4)] == others
        assert "# three" in path.read_text() and "weights.least_profit = 8  # last" in path.read_text()
    assert path.stat().st_mode & 0o777 == 0o600


def test_text_that_does_not_read_back_as_meant_replaces_nothing(folder, monkeypatch, capsys):
    monkeypatch.setattr("tomlkit.dumps", lambda document: 'game = "toy"')
    assert tune("--players 2 --out mine.toml") == 2
    assert "left alone" in capsys.readouterr().err
    assert (folder / "mine.toml").read_text() == MINE and list(folder.glob("*.checkpoint.json"))


def test_a_stopped_run_resumes_after_another_table_has_made_the_file(monkeypatch, capsys):
    def stop(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(tuner, "last_check", stop)
        assert tune("--players 2 --out new.toml") == 130
    assert tune("--players 3 --out new.toml") == 0
    assert tune("--players 2 --out new.toml") == 0
    assert "Resuming from new.2.checkpoint.json" in capsys.readouterr().err


def test_a_new_file_keeps_the_holds(folder):
    policy = toy_game.toy_policy().holding({"least_profit": 1.0})
    write_table(folder / "held.toml", toy_game.toy_table(2), policy, "", "tuned")
    written = load_policy("held.toml", toy_game.toy_table(3))
    assert (written.weights, written.held) == (policy.weights, policy.held)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--hold least_proft=1", "'least_profit'"),
        ("--hold least_profit=99", "from -20 to 20"),
        ("--hold least_profit=nan", "from -20 to 20"),
        ("--hold least_profit", "NAME=VALUE"),
        ("--hold least_profit=1", "holds every weight"),
        ("--policy greedy", "kind 'tuned'"),
        ("--policy random --out new.toml", "plays at random"),
        ("--against tunde", "'tuned'"),
        ("--aim wins", "'win'"),
        ("--own-score 2", "from 0 to 1"),
        ("--minutes 1", "not both"),
        ("--games 3", "from 500"),
        ("--out notes.txt", ".toml"),
        ("--out configs/toy/rules.toml", "unknown key"),
        ("--out configs/toy/policies/miser.toml --hold least_profit=1", "holds it at 20"),
    ],
)
def test_bad_input_is_refused_with_nothing_written(folder, capsys, flags, message):
    assert tune(shlex.join(overridden(["--players", "2", "--out", "mine.toml"], flags.split()))) == 2
    assert message in capsys.readouterr().err
    assert (folder / "mine.toml").read_text() == MINE
    assert sorted(path.name for path in folder.iterdir()) == ["configs", "mine.toml"]


def test_an_added_style_that_does_better_takes_over(folder):
    (folder / "mine.toml").write_text(MINE.replace("9.0", "20.0"))
    assert tune("--players 2 --style tuned --out mine.toml") == 0
    assert least_profit("mine.toml", 2) == pytest.approx(3.5, abs=1)


def test_styles_are_written_and_removed_with_the_comments_kept(folder):
    path, table = folder / "mine.toml", toy_game.toy_table(2)
    usual = load_policy(path, table)
    styles = [
        usual,
        usual.changed("keen buyer", {"least_profit": 1}),
        usual.changed("b", {"least_profit": 2}),
    ]
    for policy in (usual.mixing(styles, [0.5, 0.3, 0.2]), usual.mixing(styles[::2], [0.4, 0.6]), usual):
        write_table(path, table, policy, "by hand", str(path))
        assert load_policy(path, table) == policy
        assert "# Four is different." in path.read_text()
    assert "styles" not in path.read_text()


def test_the_recorded_command_has_every_variant(folder):
    (folder / "a.toml").write_text("rounds = 5")
    (folder / "b c.toml").write_text("rounds = 4")
    assert tune("--players 2 --out mine.toml --variant a.toml --variant 'b c.toml'") == 0
    assert "--variant a.toml --variant 'b c.toml'" in (folder / "mine.toml").read_text()


@pytest.mark.parametrize(
    ("out", "text"), [("new.toml", 'game = "toy"'), ("mine.toml", MINE.replace("9.0", "7"))]
)
def test_a_file_written_while_the_tuner_ran_is_left_alone(folder, monkeypatch, capsys, out, text):
    real = tuner.tune
    monkeypatch.setattr(tuner, "tune", lambda *a, **k: (folder / out).write_text(text) and real(*a, **k))
    assert tune(f"--players 2 --out {out}") == 2
    assert "while this command ran" in capsys.readouterr().err
    assert (folder / out).read_text() == text and list(folder.glob("*.checkpoint.json"))


@pytest.mark.parametrize("text", ['{"format": 1, "miles": 5}', "my notes"])
def test_replace_leaves_a_strangers_checkpoint(folder, text):
    (path := folder / "mine.2.checkpoint.json").write_text(text)
    assert tune("--players 2 --out mine.toml --replace") == 2
    assert path.read_text() == text


def test_an_empty_checkpoint_says_what_to_do(folder, capsys):
    (folder / "mine.2.checkpoint.json").touch()
    assert tune("--players 2 --out mine.toml") == 2
    assert "is empty. Delete it, or add --replace" in capsys.readouterr().err
    assert tune("--players 2 --out mine.toml --replace") == 0


def test_a_linked_policy_is_written_through_its_link(folder):
    (folder / "link.toml").symlink_to("mine.toml")
    assert tune("--players 2 --out link.toml") == 0
    assert (folder / "link.toml").is_symlink() and "made_by" in (folder / "mine.toml").read_text()


@pytest.mark.parametrize(
    "styles",
    [
        "[styles.2.a]\nshare = 0.1\n# Kept.\n[styles.2.b]\nshare = 0.1\n[hold]\n",
        "[styles.2.a]\nshare = 0.1\n[hold]\n# Kept.\n[styles.2.b]\nshare = 0.1\n",
        "[styles]  # Kept.\n2 = { a = { share = 0.1 }, b = { share = 0.1 } }\n",
        "[styles.2]\n# Kept.\na.share = 0.1\nb.share = 0.1\n",
    ],
)
def test_styles_in_any_layout_are_rewritten_in_their_new_order(folder, styles):
    path, table = folder / "mine.toml", toy_game.toy_table(2)
    usual = load_policy(path, table)
    path.write_text(MINE + styles)
    others = [usual.changed(name, {"least_profit": index}) for index, name in enumerate("bca")]
    write_table(path, table, policy := usual.mixing([usual, *others], [0.25] * 4), "by hand", str(path))
    assert load_policy(path, table) == policy
    assert "# Kept." in path.read_text()


ADVICE, TUNING = 'game = "toy"\ntuning = "keen"\n', 'game = "toy"\n\n[tables.2]\nleast_profit = 9.0\n'


@pytest.fixture
def apart(folder):
    """A shipped policy, and the file that holds its tuning."""
    advice, tuning = (folder / "configs" / "toy" / name / "keen.toml" for name in ("policies", "tuning"))
    tuning.parent.mkdir()
    advice.write_text(ADVICE)
    tuning.write_text(TUNING)
    return advice, tuning


def test_a_shipped_policy_is_tuned_into_its_tuning(apart):
    advice, tuning = apart
    assert tune("--players 2 --out configs/toy/policies/keen.toml") == 0
    assert least_profit("keen", 2) == pytest.approx(3.5, abs=1)
    assert advice.read_text() == ADVICE
    assert "--out configs/toy/policies/keen.toml" in tomllib.loads(tuning.read_text())["made_by"]["2"]


@pytest.mark.parametrize(
    ("out", "added"),
    [
        ("keen.toml", ""),
        ("configs/toy/policies/copy.toml", ""),
        ("configs/toy/policies/keen.toml", "[weights]\nleast_profit = 8\n"),
    ],
)
def test_a_copy_or_a_file_with_its_own_weights_is_tuned_in_place(folder, apart, out, added):
    (folder / out).write_text(ADVICE + added)
    assert tune(f"--players 2 --out {out}") == 0
    assert least_profit(out, 2) == pytest.approx(3.5, abs=1)
    assert apart[1].read_text() == TUNING


def test_a_tuning_edited_while_the_tuner_ran_is_left_alone(apart, monkeypatch):
    real, edited = tuner.tune, TUNING.replace("9.0", "7")
    monkeypatch.setattr(tuner, "tune", lambda *a, **k: apart[1].write_text(edited) and real(*a, **k))
    assert tune("--players 2 --out configs/toy/policies/keen.toml") == 2
    assert apart[1].read_text() == edited


def test_a_file_that_is_read_many_times_warns_once(folder, capsys):
    (folder / "mine.toml").write_bytes(f"# Café\n{MINE}".encode("cp1252"))
    assert tune("--players 2 --out mine.toml") == 0
    assert capsys.readouterr().err.count("read as Windows-1252") == 1
