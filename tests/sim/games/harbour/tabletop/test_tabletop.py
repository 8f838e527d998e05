import pytest

from sim.errors import InputError
from sim.games.harbour.cards import codes
from sim.games.harbour.tabletop.notation import TASKS
from tests.sim.games.seated import changed, dealt, played, reshuffled

RICH = {"seats": {"first": {"goods": dict.fromkeys(("fish", "wood", "stone", "livestock"), 5)}}}
TO_BUY = "Go to your starting building: You may buy"


def test_the_stored_tasks_follow_the_rules_numbers():
    numbers = [TASKS.index(task) for task in ("held_turn", "visit", "buy", "ship_for_boat", "use_ability")]
    assert numbers == [codes.HELD_TURN, codes.VISIT, codes.BUY, codes.NEWS_STAND, codes.USE_ABILITY]


def test_a_buyer_chooses_what_to_ship_and_what_a_warehouse_keeps():
    variant = RICH | {"plain_board": {"symbols": ["warehouse"]}}
    scene = played(dealt("harbour", variant, first_game=True, inland_traders=True), TO_BUY)
    purchase = scene.notes[1]
    note = changed(scene, purchase, inland="no", ship="fish wood stone livestock", keep="1 stone")
    assert scene.words(note).endswith("a shipment of fish, wood, stone and livestock ($14), keeping 1 stone")
    assert scene.tabletop.view(scene.after(note).state, 0).own.startswith("You hold 1 stone.")
    assert "Inland Traders ($3)" in scene.words(changed(scene, note, inland="yes"))
    with pytest.raises(InputError, match=r"That raises \$[2-5], and you need"):
        changed(scene, note, ship="fish")
    with pytest.raises(InputError, match="Your warehouses keep 1 good"):
        changed(scene, note, keep="2 stone")


def test_a_buyer_may_keep_or_return_a_boat():
    scene = played(
        dealt("harbour", RICH, players=1, first_game=True, high_tide=True, dummy=False), "Hire", TO_BUY
    )
    purchase = min(scene.notes[1:], key=lambda note: len(note.ship))
    (part,) = (detail.part for detail in scene.details(purchase) if detail.part.startswith("boat"))
    assert "Boat" in scene.words(changed(scene, purchase, **{part: "yes"}))
    assert "Boat" not in scene.words(changed(scene, purchase, **{part: "no"}))


def test_the_training_dummy_moves_by_itself_and_is_told():
    scene = dealt("harbour", players=1, first_game=True)
    after = played(scene, "Go to your starting building: Gain", "Gain")
    assert after.seat == 0
    assert [seat for seat, _ in after.news()] == [0, 1] and after.news()[1][1].startswith("Goes to")


def test_the_board_and_the_moves_are_the_same_however_the_hidden_cards_lie():
    scene = dealt("harbour", {"seats": {"second": {"goods": {"wood": 5}}}}, first_game=True, bonus_cards=True)
    tabletop, rivals_scores = scene.tabletop, set()
    for key in range(12):
        other = type(scene)(reshuffled(scene.position, 0, key), tabletop)
        rivals_scores.add(other.position.scores[1])
        assert tabletop.view(other.state, 0) == tabletop.view(scene.state, 0)
        assert list(map(other.words, other.notes)) == list(map(scene.words, scene.notes))
    assert len(rivals_scores) > 1
