from analysis.cli.replay import replay
from analysis.run_summary import summarise
from sim.rulebooks import load_rulebook
from sim.runner import ThreadRunner
from sim.runs import plan_run
from sim.store import write_run
from sim.table import Table

MINT = {"entry": {}, "action": {"kind": "convert", "give": {"franc": 1}, "get": {"franc": 99}}}


def test_a_game_of_runaway_francs_names_the_limit_on_goods(tmp_path, capsys):
    table = Table(load_rulebook("le-havre", {"buildings": {"building_firm_b2": MINT}}), 2)
    run = plan_run(table, [], 2, 0)
    write_run(run, tmp_path, ThreadRunner(1))
    replay(tmp_path, 0)
    for text in (summarise(run, tmp_path), capsys.readouterr().out):
        assert "limit of 50,000 goods and francs" in text and "turn cap" not in text
