import json

import pytest

from analysis.cli import main
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.play.review import costliest_moves
from sim.play.sitting import Sitting
from sim.storage.saved_games import SaveFile


def follow_expert(sitting, until):
    while sitting.scene.seat is not None and not until(sitting.scene):
        sitting.play(sitting.scene.choice(sitting.adviser))


@pytest.fixture(scope="module")
def blundered(tmp_path_factory):
    """Seat 0 plays as `expert` does, but once goes shopping in Harbour and then buys nothing."""
    sitting = Sitting(Table(load_rulebook("harbour"), 2), 1, [None, None])

    def is_second_purchase(scene):
        return scene.seat == 0 and scene.state.built[0] == 1 and scene.choice(sitting.adviser).card

    follow_expert(sitting, is_second_purchase)
    assert costliest_moves(sitting) == []
    sitting.play(next(note for note in sitting.scene.notes if not note.card))
    follow_expert(sitting, lambda scene: scene.state.ending)
    file = SaveFile(tmp_path_factory.mktemp("saved") / "game.json", sitting)
    file.save()
    return str(file.path)


def test_the_one_blunder_is_marked_at_its_step_in_every_format(blundered, capsys):
    shown = {}
    for style in ("text", "json", "html"):
        assert main(["replay", blundered, "--format", style]) == 0
        shown[style] = capsys.readouterr().out
    replay = json.loads(shown["json"])
    (costly,) = replay["costly"]
    assert (costly["seat"], costly["move"], replay["status"]) == (0, "Buy nothing", "playing")
    assert "Buys nothing" in replay["steps"][costly["step"]]["text"]
    assert not any(step["reason"] for step in replay["steps"])  # a bot's reasons are not a person's
    assert f'Buys nothing.\n    ?? "Buy nothing" cost about {costly["cost"]} points' in shown["text"]
    assert shown["html"].count('class="remark"') == 1


def test_selling_a_ship_in_the_final_action_costs_at_least_half_its_value():
    sitting = Sitting(Table(load_rulebook("le-havre", None, {"length": "short"}), 2), 1, [None, None])
    follow_expert(sitting, lambda scene: scene.state.is_final)
    scene, table = sitting.scene, sitting.table
    sales = [note for note in scene.notes if note.kind == "sell" and table.card(note.card).group == "ship"]
    sale = max(sales, key=lambda note: table.card(note.card).value)
    sitting.play(sale)
    (costly,) = costliest_moves(sitting)
    assert costly.move == scene.words(sale) and costly.cost >= table.card(sale.card).value / 2
