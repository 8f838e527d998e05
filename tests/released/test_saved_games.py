"""Games that `portsim play` saved in format 1. Never write them again: later releases must open them."""

import json
from pathlib import Path

from analysis.cli import main
from sim.storage.saved_games import SaveFile

FOLDER = Path(__file__).with_name("saved_games")
HARBOUR = FOLDER / "high-tide-2.json"  # over, against a policy file
LE_HAVRE = FOLDER / "le-havre-2-short.json"  # under way, with a variant, against `expert`


def test_a_game_under_way_opens_and_goes_on(caplog):
    file = SaveFile.opened(LE_HAVRE)
    sitting = file.sitting
    assert sitting.scene.position.scores == file.stored_scores and not caplog.records
    assert sitting.table.card("colliery").value == 20
    while sitting.scene.seat is not None:
        sitting.play(sitting.scene.choice(sitting.adviser))
    assert sum(sitting.wins()) == 1


def test_a_finished_game_opens_and_replays(capsys):
    assert main(["replay", str(HARBOUR), "--format", "json"]) == 0
    printed = capsys.readouterr()
    replay = json.loads(printed.out)
    assert (replay["status"], replay["policies"], printed.err) == ("finished", ["person", "collector"], "")
    assert replay["scores"] == replay["stored_scores"] == replay["steps"][-1]["scores"]


def test_a_game_outlives_its_bot(tmp_path, caplog):
    path = tmp_path / "game.json"
    path.write_bytes(LE_HAVRE.read_bytes().replace(b'"bot": "expert"', b'"bot": "retired"'))
    file = SaveFile.opened(path)
    assert file.sitting.scene.position.scores == file.stored_scores
    assert "no policy 'retired'. That seat goes to expert." in caplog.text
