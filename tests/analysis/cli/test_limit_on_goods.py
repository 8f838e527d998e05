from analysis.cli.replay import replay
from analysis.report.run_summary import summarise
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import ThreadRunner
from sim.play.runs import plan_run
from sim.storage.run_folder import write_run

MINT = {"entry": {}, "action": {"kind": "convert", "give": {"franc": 1}, "get": {"franc": 99}}}


def test_a_game_of_runaway_francs_names_the_limit_on_goods(tmp_path, capsys):
    table = Table(load_rulebook("le-havre", {"buildings": {"building_firm_b2": MINT}}), 2)
    run = plan_run(table, [], 2, 0)
    write_run(run, tmp_path, ThreadRunner(1))
    replay(tmp_path, 0)
    for text in (summarise(run, tmp_path), capsys.readouterr().out):
        assert "limit of 50,000 goods and francs" in text and "turn cap" not in text
