"""Past 1% of unfinished games, nothing is judged."""

from pathlib import Path

import polars as pl
import pytest

from analysis import read_study, run_study
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.lab.trial import Trial
from analysis.report.index import write_index
from sim.contract import CAPPED
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import play

SHORT_CAP, CAUSE = {"rules": {"turn_cap": 12}}, "hit the turn cap"
FEW = "--players 2 --deals 8 --policy tuned"


@pytest.mark.parametrize(("capped", "too_many"), [(2, []), (3, [2])])
def test_the_bar_is_one_game_in_a_hundred_at_any_player_count(capped, too_many):
    class Capping:
        def map(self, batches):
            for batch in batches:
                results = play(batch)
                results.games["status"][0, (results.numbers < capped) & (batch.table.players == 2)] = CAPPED
                yield results

    settings = Settings(load_rulebook("harbour"), players=(2, 3))
    experiment = Experiment(settings, Capping())
    for table in settings.tables:
        experiment.play(Trial(table, settings.lineup(table), 0), 200)
    assert list(experiment.endings.too_many()) == too_many


@pytest.mark.parametrize(
    "command",
    ["balance-check harbour", "balance harbour seats --out f.toml", "balance harbour inn --out f.toml"],
)
def test_a_check_or_a_search_fails_with_the_cause(portsim, write, command):
    code, printed = portsim(f"{command} {FEW} --variant", write("v.toml", **SHORT_CAP))
    assert code == 1 and "Failed: more than 1% of the games" in printed and f" {CAUSE}.\n" in printed
    assert "Nothing failed" not in printed and not Path("f.toml").exists()


@pytest.mark.parametrize("study", ["buildings", "boats", "strategies", "pacing"])
def test_a_study_gives_its_figures_and_the_cause_but_no_verdict(tmp_path, caplog, study):
    only = {"buildings": "inn", "boats": "boat_1"}.get(study)
    policies = None if study == "strategies" else "tuned"
    out = tmp_path / study
    rows = run_study(
        study, "harbour", out, players=2, deals=8, only=only, policies=policies, variant=SHORT_CAP
    )
    share = rows.row(by_predicate=pl.col("measure") == "unfinished_share", named=True)
    assert share["estimate"] > 0.1 and share["cause"] == CAUSE and CAUSE in caplog.text
    assert len(rows) > 1 and rows["verdict"].is_null().all()
    assert "No verdict" in (out / "summary.md").read_text() and read_study(out)
    assert "No verdict" in write_index(tmp_path).read_text()


def test_a_what_if_gives_no_verdict(portsim, write):
    code, printed = portsim(
        f"what-if harbour {FEW} --no-tune --out out --variant", write("v.toml", **SHORT_CAP)
    )
    assert code == 0 and "No verdict" in printed and CAUSE in printed


def test_the_sound_values_of_a_sweep_do_not_hide_one_at_which_games_do_not_end(portsim, finding):
    line = "sweep harbour rules.turn_cap --from 20 --to 200 --step 20 --players 2 --deals 40 --no-tune"
    code, printed = portsim(line, "--out", "out")
    assert code == 0 and "No verdict" in printed and "turn_cap changes from 200 to 20." in printed
    assert finding("game", "unfinished_share")["estimate"] > 0.01
