"""Games that `portsim play` saved in format 1. Never write them again: later releases must open them."""

import json
from pathlib import Path

import pytest

from analysis.cli import main
from sim.storage.saved_games import SaveFile

FOLDER = Path(__file__).with_name("saved_games")
HARBOUR = FOLDER / "high-tide-2.json"  # over, against a policy file
LE_HAVRE = FOLDER / "le-havre-2-short.json"  # under way, with a variant, against `expert`


@pytest.mark.parametrize(
    "path", sorted(FOLDER.parent.glob("**/saved_games/*.json")), ids=lambda path: path.stem
)
def test_a_saved_game_opens_whole_at_its_scores_and_goes_on_to_its_end(path, caplog):
    stored, sitting = json.loads(path.read_bytes()), SaveFile.opened(path).sitting
    assert sitting.scene.position.scores == stored["scores"] and not caplog.records
    assert [note.model_dump(mode="json", exclude_defaults=True) for note in sitting.notes] == stored["moves"]
    names = [seat.get("bot") or seat.get("policy", {}).get("name") for seat in stored["seats"]]
    assert [bot and bot.name for bot in sitting.bots] == names
    while (seat := sitting.scene.seat) is not None:
        sitting.play(sitting.scene.choice(sitting.lineup[seat]))
    assert sum(sitting.wins()) == 1


def test_a_saved_game_has_its_variant():
    assert SaveFile.opened(LE_HAVRE).sitting.table.card("colliery").value == 20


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
