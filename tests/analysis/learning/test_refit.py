import pytest

from analysis.cli import main
from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.learning import refit
from analysis.learning.self_play import GENERATION_GAMES
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook

VARIANT = {"buildings": {"inn": {"cost": 9}}}


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr(refit, "REFIT_GAMES", GENERATION_GAMES)


@pytest.mark.parametrize(
    ("variant", "bot", "is_refitted"),
    [(VARIANT, "expert", True), (None, "expert", False), (VARIANT, "tuned", False)],
)
def test_only_a_network_under_a_variant_is_refitted(variant, bot, is_refitted):
    rulebook = load_rulebook("harbour", variant, {"high_tide": True})
    experiment = Experiment(Settings(rulebook, players=(2,), policies=(bot,)))
    refits, (table,) = refit.Refits(experiment), experiment.settings.tables
    assert (experiment.settings.lineup(table)[0].play_key != load_policy(bot, table).play_key) == is_refitted
    assert len(refits.notices) == is_refitted


def test_the_report_says_so(tmp_path):
    (variant := tmp_path / "inn.toml").write_text('game = "harbour"\nbuildings.inn.cost = 9\n')
    flags = [
        "--players=2",
        "--deals=8",
        "--policy=expert",
        f"--variant={variant}",
        f"--out={tmp_path / 'out'}",
    ]
    assert main(["what-if", "harbour", *flags]) == 0
    assert "refitted to the variant, on 256 games with 2 players" in (tmp_path / "out/report.md").read_text()
