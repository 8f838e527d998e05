import pytest

from sim.contract import NOBODY
from sim.errors import InputError
from sim.games.le_havre.rules import state
from sim.games.le_havre.tabletop.notation import KINDS
from tests.sim.games.seated import changed, dealt, listed_move, played, reshuffled

BUILT = ("bakehouse", "shipping_line", "marketplace", "business_office", "blast_furnace")
GOODS = {
    "fish": 2,
    "bread": 2,
    "grain": 6,
    "wood": 4,
    "clay": 1,
    "brick": 1,
    "coal": 1,
    "steel": 1,
    "franc": 40,
}


def town(length="standard"):
    """Seat 0 also has the usual 5 francs and 1 coal, or the shortened game's goods and two ships."""
    buildings = {card: {"group": "start", "players": [2], "players_short": [2]} for card in BUILT}
    rounds = {"card_3": {"starts_short": ["pile", "seat_1", "none", "none", "none"]}}
    variant = {"buildings": buildings, "rounds": rounds, "seats": {"first": {"goods": GOODS}}}
    return dealt("le-havre", variant, length=length, more_specials=True)


@pytest.fixture(scope="module")
def scene():
    return town()


def test_the_stored_kinds_follow_the_rules_numbers():
    numbers = [KINDS.index(kind) for kind in ("take", "build_again", "end_turn", "feed", "ability")]
    assert numbers == [state.TAKE, state.BUILD_AGAIN, state.END_TURN, state.FEED, state.USE_ABILITY]


def test_a_listed_move_pays_its_fee_with_fish_before_francs_and_burns_coal_before_wood(scene):
    words = scene.words(listed_move(scene, "Use the Bakehouse"))
    assert words == "Use the Bakehouse (fee 1 fish): hand in 6 grain; burn 1 coal; gain 3 francs and 6 bread"


def test_the_amount_the_fuel_and_the_fee_can_be_changed(scene):
    note = changed(scene, listed_move(scene, "Use the Bakehouse"), times="3", fuel="2 wood", fee="franc")
    assert (
        scene.words(note)
        == "Use the Bakehouse (fee 1 franc): hand in 3 grain; burn 2 wood; gain 1 franc and 3 bread"
    )


@pytest.mark.parametrize(
    ("opening", "typed", "message"),
    [
        ("Use the Bakehouse", {"times": "7"}, "You have 6 grain to spare, not 7"),
        ("Use the Bakehouse", {"times": "0"}, "Type a number from 1"),
        ("Use the Bakehouse", {"fuel": "2 wood"}, "Pay 3 energy"),
        ("Use the Bakehouse", {"fee": "2 fish"}, "no token that could be left out"),
        ("Use the Marketplace", {"picked": "2 coal"}, "one each of 2 different goods"),
        ("At the Building Firm B1: build the Fishery", {"give": "2 wood"}, "Give 1 wood and 1 clay"),
    ],
)
def test_a_change_against_the_rules_is_refused_with_its_cause(scene, opening, typed, message):
    with pytest.raises(InputError, match=message):
        changed(scene, listed_move(scene, opening), **typed)


def test_goods_can_be_picked_swapped_and_substituted(scene):
    picks = changed(scene, listed_move(scene, "Use the Marketplace"), picked="iron grain", fee="1 bread")
    assert scene.words(picks) == "Use the Marketplace (fee 1 bread): gain 1 iron and 1 grain"
    swaps = changed(
        scene, listed_move(scene, "Use the Business Office"), second_picked="leather", give="5 grain"
    )
    assert scene.words(swaps).endswith("hand in 5 grain; gain 1 steel and 1 leather")
    firm = listed_move(scene, "At the Building Firm B1: build the Fishery")
    assert scene.words(changed(scene, firm, give="wood brick")).endswith("from 1 wood and 1 brick")


def test_an_ability_is_used_as_often_as_asked(scene):
    scene = played(scene, "Use the Blast Furnace")
    note = changed(scene, listed_move(scene, "Use the ability"), times="1", fuel="3 wood")
    assert scene.words(note) == "Use the ability of the Blast Furnace: pay 3 wood and gain 1 iron"


def test_a_smaller_cargo_sails_on_fewer_ships():
    scene = town("short")
    full = listed_move(scene, "Use the Shipping Line")
    assert full.ships == {"wooden": 2}
    note = changed(scene, full, give="steel bread", fee="2 fish")
    assert scene.words(note).endswith("(fee 2 fish): ship 1 steel and 1 bread; burn 1 coal; gain 11 francs")
    with pytest.raises(InputError, match="from 1 to 4 goods"):
        changed(scene, full, give="5 grain")


def test_only_the_visitor_of_the_marketplace_sees_the_special_buildings(scene):
    looking = played(scene, "Use the Marketplace")
    top = looking.position.table.cards[looking.state.specials[looking.state.specials_unseen - 1]].name
    assert top in looking.tabletop.view(looking.state, 0).secrets[0]
    assert top not in str(looking.tabletop.view(looking.state, 1))
    assert played(looking, "Swap").news() == played(looking, "Keep").news()


def test_the_board_is_the_same_however_the_hidden_cards_lie(scene):
    other = reshuffled(scene.position, 0, 7)
    assert other.state.tiles.tolist() != scene.state.tiles.tolist()
    assert scene.tabletop.view(other.state, 0) == scene.tabletop.view(scene.state, 0)
    assert scene.tabletop.card_texts(other.state) == scene.tabletop.card_texts(scene.state)


def test_the_end_of_a_round_is_told_as_nobody_s_deed():
    scene = dealt("le-havre")
    for _ in range(7):
        scene = played(scene, "Take", "End the turn")
    assert scene.news() == [(NOBODY, "Round 1 ends with a harvest.")]
