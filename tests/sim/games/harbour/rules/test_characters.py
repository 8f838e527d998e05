"""Every kind of ability, and the Training Dummy."""

import pytest

from sim.contract import FINISHED
from sim.games.harbour.cards.codes import CHOOSE_BOARD
from sim.games.harbour.rules.tasks import push
from tests.sim.games.harbour.position import Position, goods


def playing(character, stock="", centre=("inn",), **settings):
    return Position(centre, [stock, *settings.pop("others", ())], boards=[character], **settings)


def test_the_alchemist_transmutes_once_before_or_after_the_action():
    position = playing("alchemist", "ffw")
    assert not any(
        position.allows(give=give, get=get) for give, get in [("ff", "ss"), ("ffw", "ff"), ("ffw", "sl")]
    )
    assert position.play(give="ffw", get="ss").visit("inn").actor == 1
    assert playing("alchemist", "w").play().visit("inn").play(give="wll", get="ff").stock() == "ff"


@pytest.mark.parametrize(
    ("character", "left"), [("bookkeeper", "wwws"), ("wholesailer", "ws"), ("dockhand", "")]
)
def test_what_shipping_leaves(character, left):
    assert playing(character, "wwwwwwsssss").shop().play(card="inn", ship="ws").stock() == left


def test_the_clockwork_tradesman_gets_three_for_the_two_dollar_good():
    assert playing("clockwork_tradesman", "ffssss").shop().allows(card="inn", ship="fs")
    assert not playing("dockhand", "ffssss").shop().allows(card="inn", ship="fs")


def test_the_drover_ships_livestock_one_short():
    assert playing("drover", "ffllll").shop().allows(card="inn", ship="fl")
    assert not playing("drover", "fflll").shop().allows(card="inn", ship="fl")


def test_the_structural_engineer_pays_less_from_ten_dollars_up():
    position = playing("structural_engineer", "wwwsssslllll", ["bank", "canal_lock"]).shop()
    assert position.allows(card="bank", ship="sl") and not position.allows(card="canal_lock", ship="wl")


def test_the_diplomat_shares_a_building_and_its_occupant_gains_a_good():
    position = playing("diplomat").idle().visit("inn").visit("inn").play(get="f")
    assert (position.stock(0), position.stock(1)) == ("ll", "fll")
    assert not position.idle().allows_visit("inn")


def test_the_efficiency_expert_pays_one_good_fewer_but_not_for_a_boat():
    position = playing("efficiency_expert", "fll", ["golem_crafters", "alchemist_shop"], boats=["boat_1"])
    assert not position.allows(boat="boat_1", give="f")
    assert position.visit("golem_crafters").play(give="ll").stock() == "fsssss"
    assert position.idle().visit("alchemist_shop").play(give="f").play(get="www").stock() == "wwwsssss"


@pytest.mark.parametrize(("character", "bonus"), [("entrepreneur", 3), ("lord_mayor", 2), ("speculator", 4)])
def test_abilities_that_score(character, bonus):
    assert playing(character, owns=[["pub", "butcher"]]).score() == 5 + 7 + bonus


def test_the_investor_gains_a_good_after_buying():
    assert playing("investor", "ffssss").shop().play(card="inn", ship="fs").play(get="l").stock() == "l"


@pytest.mark.parametrize(("ship", "change"), [("wl", "f"), ("wsl", "ff")])
def test_the_penny_pincher_gets_up_to_two_goods_as_change(ship, change):
    position = playing("penny_pincher", "wwwsssslllll").shop().play(card="inn", ship=ship)
    assert position.play(get=change).actor == 1


def test_the_travel_agent_may_swap_after_the_market_has_moved():
    position = playing("travel_agent", "wwwssss").shop().play(card="inn", ship="ws")
    assert position.allows(market="swfl") and position.play(market="lwfs").market == "lwfs"


def test_the_neighbour_pays_no_toll_and_gains_a_good():
    position = playing("neighbour", owns=[[], ["inn"]]).visit("inn").play(get="f")
    assert (position.stock(0), position.stock(1), position.actor) == ("fll", "", 1)


def test_the_beggar_gains_when_an_opponent_takes_goods_at_home():
    position = playing("beggar").visit("inn").visit(1).play(get="fw").play(get="s")
    assert position.stock(0) == "sll"
    assert playing("beggar").visit("inn").idle().game.turns[0] == 2


def test_the_fisherman_gains_one_more_fish_from_an_action():
    assert playing("fisherman").visit(0).play(get="f").stock() == "fff"
    assert playing("fisherman").visit("inn").stock() == "ll"


def test_the_mason_gains_a_stone_whoever_ships_stone():
    position = playing("mason", "wwwssss").shop().play(card="inn", ship="ws")
    assert position.stock() == "s"
    position = playing("mason", others=["wwwssss"]).idle().shop().play(card="inn", ship="ws")
    assert position.stock() == "s"


def test_the_noble_s_free_building_gives_symbols_but_no_points():
    position = Position(deck=["ghost", "ranch", "pub", "butcher"], boards=["dockhand"])
    push(position.game, CHOOSE_BOARD, 0, position.board("noble"), position.board("mason"))
    position.play(card=position.board("noble"))
    assert not position.allows(card="ghost") and not position.allows(card="butcher")
    position.play(card="ranch")
    assert (position.owns(), position.score(), position.game.built[0]) == (["ranch"], 0, 0)
    assert position.deck[-2:] == ["ghost", "pub"]


def solo(centre, dummy="fwsl", **settings):
    return Position(centre, ["", dummy], players=1, **settings)


def test_the_dummy_walks_right_past_your_pawn_skips_payments_and_then_goes_home():
    position = solo(["golem_crafters", "inn", "house_of_weights_and_standards", "library", "fish_market"], "")
    stocks = []
    for place in ("fish_market", "inn") * 2:
        stocks.append(position.visit(place).play().stock(1))
    # With no gain on the card it takes one good, and it chooses the dearest that it cannot yet ship.
    assert stocks == ["sssss", "sssssl", "ssssslll", "ffssssslll"]
    position.idle().play()
    assert (position.game.pawn[1], position.owns(1), position.stock(1)) == (1, ["golem_crafters"], "lll")


def test_the_dummy_buys_the_dearest_building_with_the_smallest_shipment():
    position = solo(["inn", "canal_lock", "masoners_hall", "clocktower", "pub"], "ffsssslllll")
    position.game.pawn[1] = position.site("pub")
    position.visit("inn").play()
    assert (position.owns(1), position.stock(1), position.market) == (["canal_lock"], "ff", "lsfw")


def test_the_dummy_gives_its_cheapest_good_and_takes_tolls():
    position = (
        solo(["tax_office", "inn"], "wsl", owns=[[], ["fish_market"]])
        .visit("tax_office")
        .play()
        .play(get="f")
    )
    assert position.stock(0) == "fw"
    assert position.play().visit("fish_market", give="w").game.stock[1] == goods("wslll")


def test_a_tie_with_the_dummy_is_no_win():
    assert solo([], "", owns=[["bank"], ["library"]]).wins() == [0]
    assert solo([], "", owns=[["abbey"], ["library"]]).wins() == [1]


def test_without_the_dummy_a_solo_game_ends_after_its_moves():
    position = Position(players=1, dummy=False, variant={"rules": {"solo_moves": 2}}).idle().idle()
    assert (position.game.status, position.wins()) == (FINISHED, [0])


def test_the_bookkeeper_keeps_no_excess_at_the_news_stand():
    position = playing("bookkeeper", "ssssss", ["news_stand"], boats=["boat_5"]).visit("news_stand")
    assert position.play(boat="boat_5", ship="s").stock() == ""


def test_the_diplomat_s_bonus_action_goes_only_to_a_vacant_building():
    position = playing("diplomat", "wwwlllll", ["quick_fish_shop", "inn"]).visit("fish_market").visit("inn")
    position.shop().play(card="quick_fish_shop", ship="wl")
    assert not position.allows_visit("inn") and position.allows_visit("fish_market")
    assert position.play().idle().allows_visit(1)


def test_the_fisherman_gains_one_more_fish_from_each_action_of_a_turn():
    stall = {"name": "Stall", "cost": 6, "points": 1, "action": [{"kind": "gain", "goods": {"fish": 1}}]}
    shop = stall | {"action": [*stall["action"], {"kind": "buy"}]}
    position = playing(
        "fisherman",
        "wwwlllll",
        ["quick_fish_shop", "shop", "stall"],
        variant={"buildings": {"shop": shop, "stall": stall}},
    )
    position.visit("shop").play().play(card="quick_fish_shop", ship="wl")
    assert position.stock() == "ff"
    assert position.visit("stall").stock() == "ffff"
