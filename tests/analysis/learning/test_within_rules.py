import pytest

from analysis.cli import main
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook

MINE = 'format = 2\ngame = "harbour"\nweights.building = -20\n[[rules]]\nnever = "buy"\nuntil_round = 3\n'
TUNE = ["tune", "harbour", "--players=2", "--threads=1", "--games=1000", "--only=building"]


@pytest.fixture(autouse=True)
def mine(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(MINE)
    return tmp_path / "mine.toml"


def loaded(path):
    return load_policy(path, Table(load_rulebook("harbour"), 2))


@pytest.mark.parametrize(("source", "out"), [("mine.toml", "new.toml"), ("tuned", "mine.toml")])
def test_the_tuner_keeps_the_rules(source, out):
    before = loaded("mine.toml")
    assert main([*TUNE, f"--policy={source}", f"--out={out}"]) == 0
    assert loaded(out).rules == before.rules and loaded(out).weights != before.weights


def test_training_keeps_the_rules():
    flags = ["--players=2", "--threads=1", "--games=1", "--edited=0", "--policy=mine.toml", "--out=new.toml"]
    assert main(["train", "harbour", *flags]) == 0
    assert (loaded("new.toml").kind, loaded("new.toml").rules) == ("expert", loaded("mine.toml").rules)


@pytest.mark.parametrize(("flag", "message"), [("--policy", "lacks rules"), ("--style", "rules of its own")])
def test_rules_that_would_be_lost_are_refused(mine, capsys, flag, message):
    mine.with_name("plain.toml").write_text('format = 2\ngame = "harbour"\n')
    assert main([*TUNE, flag, "mine.toml", "--out=plain.toml"]) == 2
    assert message in capsys.readouterr().err
