"""Every kind of step, on a card that has it."""

import pytest

from sim.errors import InputError
from sim.games.harbour.rules.state import SECOND_SPACE
from tests.sim.games.harbour.position import Position, table_for


def at(card, stock="", others=(), **settings):
    return Position([card], [stock, *others], **settings).visit(card)


@pytest.mark.parametrize(
    ("card", "before", "after"),
    [
        ("golem_crafters", "lll", "sssss"),
        ("sushi_shop", "f", "wsl"),
        ("inn", "lllll", "llllll"),
        ("clocktower", "", "sl"),
        ("ranch", "", "l"),
    ],
    ids=["pay", "gain", "limit of six", "gain_slot", "gain_per"],
)
def test_an_action_without_choices(card, before, after):
    position = at(card, before)
    assert (position.stock(), position.actor) == (after, 1)


@pytest.mark.parametrize(
    ("card", "stock"), [("golem_crafters", "llfff"), ("alchemist_shop", "f"), ("salvage_yard", "ffffwwww")]
)
def test_a_building_whose_payment_cannot_be_made_is_closed(card, stock):
    assert not Position([card], [stock]).allows_visit(card)


def test_goods_of_choice_must_be_as_many_and_as_mixed_as_the_card_says():
    position = at("library")
    assert position.allows(get="fw") and not any(position.allows(get=get) for get in ("ff", "f", "fws"))


def test_pay_any_comes_before_the_gain():
    position = at("alchemist_shop", "fw")
    assert not position.allows(get="fff") and not position.allows(give="ff") and not position.allows(task=1)
    position.play(give="fw")
    assert not position.allows(get="ssl")
    assert position.play(get="sss").stock() == "sss"


def test_gain_others_gives_types_other_than_the_one_paid():
    position = at("salvage_yard", "ffffffw")
    assert not position.allows(give="ffffw")
    position.play(give="fffff")
    assert not any(position.allows(get=get) for get in ("fffwww", "wwwwww", "wwssll"))
    assert position.play(get="wwwsss").stock() == "fwwwwsss"


def test_gain_per_counts_the_visitor_s_symbols_and_the_card_s_own_only_for_its_owner():
    assert at("pub", owns=[["blacksmith", "canal_lock"], ["sushi_shop"]]).stock() == "fff"
    assert at("bank").play(get="f").actor == 1
    assert Position(owns=[["bank"]]).visit("bank").play(get="f").play(get="w").stock() == "fw"


def test_gain_per_boat():
    position = at("boat_supply_house", hired=[["boat_1", "boat_2"]])
    assert position.play(get="f").play(get="ws").stock() == "fws"


def test_gain_per_adjacent_anchor():
    position = Position(["blacksmith", "adjacent_anchor_house", "canal_lock", "sushi_shop"])
    assert position.visit("adjacent_anchor_house").play(get="f").play(get="ws").stock() == "fws"


def test_a_starting_building_gives_goods_or_a_purchase_never_both():
    position = Position(stocks=["wwwssss"]).visit(0)
    assert not position.allows(card="inn", ship="ws")
    assert position.play(get="fl").actor == 1


def test_buy_with_a_discount():
    position = Position(["seaside_crane", "blacksmith", "inn"], ["lllll"]).visit("seaside_crane")
    assert position.allows(card="blacksmith", ship="l") and not position.allows(card="inn", ship="l")


def test_the_two_parts_of_an_action_go_in_either_order():
    gain_first = at("lighthouse", "wwwsss").play(get="s").play(card="inn", ship="ws")
    buy_first = at("lighthouse", "wwwssss").play(task=1, card="inn", ship="ws").play(get="s")
    assert (gain_first.stock(), buy_first.stock()) == ("", "s")


def test_buy_from_deck_leaves_the_centre_and_puts_the_rest_under_in_order():
    position = at("architectural_society", "wwwssss", deck=["pub", "ranch", "quarry", "butcher"])
    centre = position.centre
    assert not position.allows(card="butcher", ship="ws")
    position.play(card="ranch", ship="ws")
    assert (position.owns(), position.centre) == (["ranch"], centre)
    assert (position.deck[0], position.deck[-2:]) == ("butcher", ["pub", "quarry"])


@pytest.mark.parametrize(
    ("card", "allowed", "refused"),
    [
        ("stock_market", ["lwsf", "wfsl"], ["fwsl", "wslf"]),
        ("cartographers", ["wslf", "fslw", "fwsl"], ["lwsf"]),
        ("foreign_trade_office", ["lfws", "sfwl"], ["lwsf"]),
    ],
    ids=["swap", "move to $5", "move to $2"],
)
def test_changing_the_market(card, allowed, refused):
    position = at(card).play(get="f")
    assert all(position.allows(market=market) for market in allowed)
    assert not any(position.allows(market=market) for market in refused)


def test_market_rearrange():
    assert at("house_of_weights_and_standards").play(market="slfw").market == "slfw"


def test_opponents_gain_in_turn_order():
    position = at("abbey", players=3).play(get="fws").play(get="l").play(get="w")
    assert [position.stock(seat) for seat in range(3)] == ["fws", "l", "w"]


def test_steal_takes_a_good_that_the_victim_has():
    position = at("privateer_ship", "l", ["fw"])
    assert not position.allows(victim=1, get="s") and not position.allows(victim=0, get="l")
    position.play(victim=1, get="w").play(get="s")
    assert (position.stock(0), position.stock(1)) == ("wsl", "f")


def test_tax_takes_a_good_from_each_opponent_who_has_any_and_they_choose():
    position = at("tax_office", "", ["fw", "", "s"], players=4)
    assert position.actor == 1
    position.play(give="w").play(give="s")
    assert [position.stock(seat) for seat in range(4)] == ["ws", "f", "", ""]


def test_tax_with_one_opponent_adds_a_good_of_choice():
    assert at("tax_office", "", ["f"]).play(give="f").play(get="l").stock() == "fl"


def test_copy_of_an_occupied_building_pays_no_toll_and_is_not_optional():
    position = Position(["ghost"], owns=[["inn"]]).visit("inn").visit("ghost")
    assert not position.allows() and not position.allows(site="fish_market", option=0)
    position.play(site="inn", option=0)
    assert (position.stock(0), position.stock(1), position.game.pawn[1]) == (
        "ll",
        "ll",
        position.site("ghost"),
    )


def test_copy_does_nothing_with_nothing_to_borrow():
    assert at("ghost").play().stock() == ""


def test_copy_of_an_adjacent_building_skips_one_that_cannot_be_borrowed():
    position = Position(["architectural_society", "adjacent_copy_house", "bait_shop", "inn"], ["l"])
    position.visit("adjacent_copy_house")
    assert not any(position.allows(site=card, option=0) for card in ("architectural_society", "inn"))
    assert position.play(site="bait_shop", option=0).stock() == "fff"


def test_copy_of_the_deck_s_top_card():
    position = at("wizards_traveling_imaginarium", "l", deck=["bait_shop"])
    assert not position.allows()
    assert (position.play(option=0).stock(), position.deck[-1]) == ("fff", "bait_shop")


def test_copy_of_a_top_card_that_cannot_be_paid_for_gives_one_good():
    assert at("wizards_traveling_imaginarium", deck=["bait_shop"]).play(get="s").stock() == "s"


def test_hire_boat_leaves_the_pawn_where_it_is():
    position = at("trading_company", "f", boats=["boat_1"]).play(get="w").play(boat="boat_1", give="fw")
    assert (position.hired(), position.game.pawn[0]) == (["boat_1"], position.site("trading_company"))


def test_hire_boat_with_a_good_waived():
    position = at("boat_discount_house", "fs", boats=["boat_1"])
    assert not position.allows(boat="boat_1", give="s") and not position.allows(boat="boat_1")
    assert position.play(boat="boat_1", give="f").stock() == "s"


def test_the_news_stand_hires_a_boat_worth_exactly_one_more_than_the_shipment():
    position = at("news_stand", "ssss", boats=["boat_1", "boat_5", "boat_9"], owns=[["inn", "ranch"]])
    assert not any(position.allows(boat=boat, ship="s") for boat in ("boat_1", "boat_9"))
    assert not position.allows(ship="s")
    position.play(boat="boat_5", ship="s", keep="s")
    assert (position.hired(), position.stock(), position.market) == (["boat_5"], "s", "sfwl")


def test_the_brewery_s_second_space_opens_behind_another_pawn():
    position = Position(["brewery"], players=3)
    assert not position.allows_visit("brewery", SECOND_SPACE)
    position.visit("brewery").visit("brewery", SECOND_SPACE).play(get="f")
    assert (position.stock(0), position.stock(1)) == ("wl", "fwl")
    assert not position.allows_visit("brewery", SECOND_SPACE)
    position.idle().idle()
    assert not position.allows_visit("brewery")
    assert position.idle().allows_visit("brewery")


def test_the_dairy_farm_pays_the_pawn_on_it_when_another_arrives_next_door():
    position = Position(["fish_market", "dairy_farm", "pub", "masoners_hall"], players=3).visit("dairy_farm")
    assert position.visit("fish_market").stock(0) == "lll"
    assert position.visit("masoners_hall").stock(0) == "lll"


def test_the_dairy_farm_upstairs_ignores_the_building_below():
    position = Position(["dairy_farm"], ["ffssss", "f"], [["fish_market"]]).shop()
    position.play(card="dairy_farm", ship="fs", site="fish_market").idle().visit("dairy_farm")
    assert position.visit("fish_market", give="f").stock(0) == "fll"


def test_the_escape_room_holds_a_pawn_for_three_turns():
    position = at("escape_room", deck=["pub", "ranch", "butcher"])
    position.play(get="w").play(option=0).idle()
    assert not position.allows_visit("fish_market")
    position.play(get="w").play().idle().play(get="w").play(option=0).idle()
    assert position.stock() == "wwwlll" and position.allows_visit("fish_market")


def test_an_anchor_opens_the_escape_room_and_the_discards_make_a_new_deck():
    position = (
        at("escape_room", "", ["wwwssss"], deck=["blacksmith", "pub", "ranch"]).play(get="w").play(option=0)
    )
    position.game.deck_size = 0
    position.shop().play(card="inn", ship="ws")
    assert position.stock() == "sss" and position.allows_visit("fish_market")
    assert {position.centre[-1], *position.deck} == {"blacksmith", "pub", "ranch"}


def test_a_held_pawn_takes_no_bonus_action():
    position = Position(["escape_room", "quick_fish_shop"], ["wwwlllll"], deck=["seaside_crane"])
    position.visit("escape_room").play(get="f").play(option=0).play(card="quick_fish_shop", ship="wl")
    assert position.actor == 1


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ([{"kind": "gain_any"}, {"kind": "pay_any"}, {"kind": "tax"}], "first step or its last"),
        ([{"kind": "buy"}, {"kind": "pay_any"}], "must be the first step"),
        ([{"kind": "copy", "source": "revealed"}], "only in the each_turn"),
        ([{"kind": "gain_per", "per": "hired_boat", "where": "left"}], "where = left needs"),
        ([{"kind": "buy"}, {"kind": "hire_boat"}], "at most one step"),
        ([{"kind": "gain_any"}, {"kind": "escape_room", "cards": 2}], "only step"),
        ([{"kind": "gain_any", "count": 5, "mode": "different"}], "only 4 different"),
        ([{"kind": "gain_any", "count": 7}], "6"),
    ],
)
def test_an_action_that_the_rules_cannot_play_is_refused(action, cause):
    with pytest.raises(InputError, match=cause):
        table_for(2, {"buildings": {"inn": {"action": action}}})
