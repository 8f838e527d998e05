"""What a saved game may cost to open, and what its replay may show."""

import gc
import json
from pathlib import Path

import pytest

from analysis.cli import main
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play import sitting as sittings
from sim.play.position import Position
from sim.play.replays import replay_sitting
from sim.play.sitting import Sitting
from sim.storage.saved_games import SaveFile
from tests.sim.play.test_review import follow_expert

UNDER_WAY = Path(__file__).parents[2] / "released/8d416c0/saved_games/harbour-2.json"


def harbour(bots, **options):
    return Sitting(Table(load_rulebook("harbour", options=options), 2), 3, bots)


def test_earlier_scenes_are_played_again_and_not_kept(monkeypatch):
    def positions():
        gc.collect()
        return sum(type(one) is Position for one in gc.get_objects())

    monkeypatch.setattr(sittings, "KEPT_EVERY", 20)
    before, sitting = positions(), harbour([None, None])
    states = [sitting.scene.position.state.tobytes()]
    for _ in range(65):
        sitting.play(sitting.scene.notes[0])
        states.append(sitting.scene.position.state.tobytes())
    assert positions() - before <= 10
    for moves in (0, 19, 20, 64, 65, 66):
        assert [scene.position.state.tobytes() for scene in sitting.scenes(moves)] == states[moves:]
    while sitting.undo():
        assert sitting.scene.position.state.tobytes() == states[len(sitting.notes)]
    assert not sitting.notes


@pytest.mark.parametrize("part", ["rules", "networks", "seats", "moves"])
def test_an_oversized_part_is_refused_before_its_entries_are_checked(tmp_path, part):
    stored, rubbish = json.loads(UNDER_WAY.read_bytes()), {f"c{number}": {} for number in range(1001)}
    holder = stored[part][0] if part in ("seats", "moves") else stored[part]
    holder["buildings"] = rubbish
    (path := tmp_path / "game.json").write_text(json.dumps(stored))
    with pytest.raises(InputError, match=f"game.json: {part}.*past the limit of 1,000 entries"):
        SaveFile.opened(path)


@pytest.mark.parametrize("style", ["text", "json", "html"])
def test_the_replay_of_a_game_under_way_shows_no_bonus_card(capsys, style):
    assert main(["replay", str(UNDER_WAY), "--format", style]) == 0
    shown = capsys.readouterr().out
    assert shown.count("Bonus card (") == shown.count("Bonus card (face down)") > 0


def test_no_score_or_rating_gives_a_bonus_card_away_until_the_end(capsys):
    assert main(["replay", str(UNDER_WAY), "--format", "json"]) == 0
    replay, sitting = json.loads(capsys.readouterr().out), SaveFile.opened(UNDER_WAY).sitting
    assert any(sitting.scene.position.scores) and not sitting.scene.state.built.any()
    assert (replay["scores"], replay["stored_scores"]) == ([0, 0], None)
    assert {tuple(step["scores"]) for step in replay["steps"]} == {(0, 0)}
    assert {step["seat"] for step in replay["steps"] if step["alternatives"]} == {0}
    follow_expert(sitting, lambda scene: False)
    over = replay_sitting(sitting)
    assert over.scores == over.steps[-1].scores == sitting.scene.position.scores
    assert "face down" not in str(over.steps) and {step.seat for step in over.steps if step.alternatives} == {
        0,
        1,
    }


def test_people_at_one_table_learn_nothing_of_each_others_cards():
    sitting = harbour([None, None], bonus_cards=True)
    for _ in range(12):
        sitting.play(sitting.scene.notes[0])
    replay = replay_sitting(sitting)
    assert replay.costly is None and not any(step.alternatives or step.remark for step in replay.steps)


def test_the_order_given_to_the_special_buildings_is_told_only_at_the_end():
    def told():
        return {step.text.split()[0] for step in replay_sitting(sitting).steps if "next two" in step.text}

    table = Table(load_rulebook("le-havre"), 2)
    sitting = Sitting(table, 1, [load_policy("tuned", table)] * 2)
    while not sitting.has_secrets:
        sitting.play(sitting.scene.choice(sitting.bots[0]))
    sitting.play(sitting.scene.notes[0])
    assert told() == {"Looks"}
    sitting.run_on()
    assert told() and told() <= {"Swaps", "Leaves"}
