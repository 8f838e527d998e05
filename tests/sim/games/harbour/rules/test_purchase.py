"""Shipping, the market, buying, and High Tide's boats and symbols."""

import pytest

from sim.contract import FINISHED
from sim.games.harbour.rules.ownership import adjacent_sites
from sim.games.harbour.rules.state import SECOND_OPTION
from tests.sim.games.harbour.invariants import members
from tests.sim.games.harbour.position import Position

FULL = "ffffffwwwwwwssssssllllll"
# The goods shipped from a market of A to D, their money, and the new market.
MARKET_TABLE = """
    - 0 ABCD    A 2 ABCD    B 3 BACD    AB 5 BACD    C 4 CABD    AC 6 CABD    BC 7 CBAD    ABC 9 CBAD
    D 5 DABC    AD 7 DABC   BD 8 DBAC   ABD 10 DBAC  CD 9 DCAB   ACD 11 DCAB  BCD 12 DCBA  ABCD 14 DCBA
"""
CELLS = MARKET_TABLE.translate(str.maketrans("ABCD", "fwsl")).split()


@pytest.mark.parametrize(("shipped", "money", "after"), [CELLS[i : i + 3] for i in range(0, 48, 3)])
def test_each_row_of_the_market_table(shipped, money, after):
    variant = {"buildings": {"inn": {"cost": int(money)}, "bank": {"cost": int(money) + 1}}}
    position = Position(["inn", "bank"], [FULL], variant=variant).shop()
    assert not position.allows(card="bank", ship=shipped)
    position.play(card="inn", ship=shipped)
    assert position.market == after
    assert position.stock() == "".join(good for good in FULL if good not in shipped)


def test_example_a():
    position = Position(["bait_shop"], ["fwwwwssslllll"]).shop()
    assert not position.allows(card="bait_shop", ship="fwl") and not position.allows(
        card="bait_shop", ship="sl"
    )
    position.play(card="bait_shop", ship="wl")
    assert (position.stock(), position.market, position.owns()) == ("fsss", "lwfs", ["bait_shop"])


def test_example_b():
    position = Position(["clocktower"], ["ffwsssssslllll"], [["masoners_hall", "inn"]]).shop()
    position.play(card="clocktower", ship="fsl", keep="ll")
    assert (position.stock(), position.market) == ("wll", "lsfw")


def test_a_type_pays_its_slot_once_however_many_are_shipped():
    assert not Position(["blacksmith"], ["llllll"]).shop().allows(card="blacksmith", ship="l")


def test_each_warehouse_keeps_one_shipped_good_in_the_whole_purchase():
    position = Position(["butcher"], ["fwwwssss"], [["inn"]]).shop()
    assert position.allows(card="butcher", ship="ws", keep="w")
    for keep in ("ws", "ww", "f"):
        assert not position.allows(card="butcher", ship="ws", keep=keep)


def test_the_new_building_s_symbols_do_not_help_to_buy_it():
    position = Position(["butcher", "quarry"], ["wwwssss"]).shop()
    assert not position.allows(card="butcher", ship="ws", keep="w")
    assert not position.allows(card="quarry", ship="ws")


def test_coins_lower_the_price_but_not_below_nothing():
    position = Position(["inn"], owns=[["bank", "ranch"]], variant={"buildings": {"inn": {"cost": 1}}}).shop()
    assert position.play(card="inn").owns() == ["inn", "bank", "ranch"]


def test_shipping_more_than_needed_is_allowed_but_not_without_buying():
    position = Position(["blacksmith"], [FULL]).shop()
    assert position.allows(card="blacksmith", ship="fwsl") and position.allows()
    assert not position.allows(ship="l")


@pytest.mark.parametrize("card", ["ghost", "wizards_traveling_imaginarium", "pub", "ranch"])
def test_only_a_buyable_building_in_the_centre_is_for_sale(card):
    position = Position(["ghost", "wizards_traveling_imaginarium"], [FULL], [[], ["pub"]], ["ranch"]).shop()
    assert not position.allows(card=card, ship="fwsl")


def test_the_centre_closes_up_and_is_refilled_at_its_end_and_a_pawn_stays_on_the_building_sold():
    centre = ["pub", "inn", "ranch", "quarry", "bank"]
    position = Position(centre, ["", FULL], deck=["abbey"]).visit("inn").shop().play(card="inn", ship="ws")
    assert position.centre == ["pub", "ranch", "quarry", "bank", "abbey"]
    assert (position.game.pawn[0], position.stock(0)) == (position.site("inn"), "ll")


def test_with_no_card_to_draw_the_centre_stays_short():
    position = Position(["inn"], [FULL]).shop()
    position.game.deck_size = 0
    assert len(position.play(card="inn", ship="ws").centre) == 4


def test_inland_traders_pay_three_for_one_of_each_before_shipping():
    position = Position(
        ["bait_shop", "canal_lock"], ["ffwsllllll"], high_tide=False, inland_traders=True
    ).shop()
    assert not position.allows(card="canal_lock", ship="l", inland=1)
    assert not position.allows(card="canal_lock", ship="fl", inland=1)
    position.play(card="bait_shop", ship="l", inland=1)
    assert (position.stock(), position.market) == ("f", "lfws")


def test_inland_traders_are_off_by_default():
    position = Position(["bait_shop"], ["ffwsllllll"], high_tide=False).shop()
    assert not position.allows(card="bait_shop", ship="l", inland=1)


def test_hiring_a_boat_takes_the_turn_and_its_goods_and_is_not_shipping():
    position = Position(stocks=["ffww", "fw"], owns=[["inn"]], boats=["boat_1", "boat_5"])
    assert not position.allows(boat="boat_5", give="fff") and not position.allows(boat="boat_1", give="f")
    position.play(boat="boat_1", give="fw")
    assert (position.stock(), position.market, position.hired(), position.actor) == (
        "fw",
        "fwsl",
        ["boat_1"],
        1,
    )
    assert position.boats == ["boat_5"] and not position.allows(boat="boat_1", give="fw")
    assert position.score() == 8


def test_boats_may_pay_a_whole_price_with_no_change_and_leave_the_market_alone():
    position = Position(["inn"], hired=[["boat_1", "boat_2", "boat_5"], ["boat_9"]]).shop()
    assert not position.allows(card="inn", boats=["boat_5"])
    assert not position.allows(card="inn", boats=["boat_1", "boat_9"])
    position.play(card="inn", boats=["boat_1", "boat_5"])
    assert (position.market, position.hired(), position.boats) == ("fwsl", ["boat_2"], ["boat_1", "boat_5"])


def test_a_boat_a_shipment_and_a_coin_add_up():
    position = Position(["bank"], ["lllll"], [["ranch"]], hired=[["boat_1"]]).shop()
    assert "bank" in position.play(card="bank", ship="l", boats=["boat_1"]).owns()


def test_a_small_business_is_two_dollars_less_as_a_second_story_even_on_the_starting_building():
    position = Position(["small_fish_stall", "inn"], ["lllll"]).shop()
    assert not position.allows(card="small_fish_stall", ship="l")
    assert not position.allows(card="inn", ship="l", site=0)
    assert not position.allows(card="small_fish_stall", ship="l", site=1)
    position.play(card="small_fish_stall", ship="l", site=0)
    assert (position.score(), position.game.built[0]) == (5, 0)


def with_two_second_stories():
    """Seat 0 has the Wood Stall over the Inn, next to the Fish Stall over its starting building."""
    position = Position(
        ["small_fish_stall", "small_wood_stall", "small_swap_stall"], [FULL], [["inn", "pub", "bank"]]
    )
    position.shop().play(card="small_fish_stall", ship="l", site=0).idle()
    return (
        position.visit("inn").visit("fish_market").shop().play(card="small_wood_stall", ship="fs", site="inn")
    )


def test_a_second_story_does_not_end_the_game_and_carries_no_third():
    position = with_two_second_stories()
    assert not position.game.ending
    position.idle().visit("pub").visit("masoners_hall").shop()
    for below in ("small_fish_stall", 0):
        assert not position.allows(card="small_swap_stall", ship="w", site=below)
    assert position.allows(card="small_swap_stall", ship="w", site="pub")


def test_buildings_are_adjacent_when_their_columns_are_neighbours():
    position = with_two_second_stories()
    adjacent = members(adjacent_sites(position.game, position.site("small_wood_stall")))
    assert set(adjacent) == {position.site(place) for place in (0, "small_fish_stall", "pub")}


def test_the_centre_s_line_does_not_wrap_round():
    position = Position(["pub", "inn", "ranch", "quarry", "bank"])
    for card, beside in {"pub": ["inn"], "ranch": ["inn", "quarry"], "bank": ["quarry"]}.items():
        assert members(adjacent_sites(position.game, position.site(card))) == list(map(position.site, beside))


def test_a_bonus_action_is_an_optional_move_that_may_go_to_the_new_building_or_a_returned_boat():
    position = Position(["quick_fish_shop"], ["fwsssss"], hired=[["boat_1", "boat_2"]]).shop()
    position.play(card="quick_fish_shop", boats=["boat_1", "boat_2"])
    assert position.actor == 0 and position.allows() and position.allows(boat="boat_1", give="fw")
    assert not position.allows_visit(0)
    position.visit("quick_fish_shop")
    assert (position.stock(), position.actor, position.game.turns[0]) == ("fffwssssl", 1, 1)


def test_a_bonus_action_after_the_ending_purchase_can_buy_a_fifth_building():
    position = Position(["quick_sales_office", "blacksmith"], [FULL], [["pub", "ranch", "quarry"]]).shop()
    position.play(card="quick_sales_office", ship="sl").visit("quick_sales_office").play(
        card="blacksmith", ship="f"
    )
    assert position.idle().game.status == FINISHED and len(position.owns()) == 5


@pytest.mark.parametrize(
    ("owns", "points"),
    [
        (["dock_builder", "blacksmith"], 4 + 2 * 3 + 5),
        (["adjacent_points_house", "pub"], 6 + 2 * 2 + 5),
        (["pub", "adjacent_points_house"], 5 + 6 + 2 * 1),
        (["boat_points_house"], 7 + 2 * 2),
        (["upstairs_points_house"], 10),
    ],
)
def test_variable_points(owns, points):
    assert Position(owns=[owns], hired=[["boat_1", "boat_2"]]).score() == points


def test_variable_points_for_a_second_story():
    position = Position(["small_fish_stall"], ["lllll"], [["upstairs_points_house"]]).shop()
    assert position.play(card="small_fish_stall", ship="l", site=0).score() == 10 + 2 + 5


def test_a_purchase_may_not_ship_the_last_good_while_the_toll_is_owed():
    position = Position(stocks=["wwwssss"]).visit(1, SECOND_OPTION)
    assert not position.allows(card="inn", ship="ws")
    assert position.play().play(give="w").stock(1) == "w"


def test_nor_when_another_choice_comes_between_the_purchase_and_the_toll():
    position = Position(stocks=["wwwssss"], boards=["travel_agent"]).visit(1, SECOND_OPTION)
    assert not position.allows(card="inn", ship="ws")


def test_the_last_good_may_be_shipped_if_an_ability_brings_one_for_the_toll():
    position = Position(stocks=["wwwssss"], boards=["investor"]).visit(1, SECOND_OPTION)
    assert position.play(card="inn", ship="ws").play(get="f").play(give="f").stock(1) == "f"


def test_a_boat_may_not_take_the_last_good_while_the_toll_is_owed():
    choices, table = {"boat": "boat_5", "ship": "s"}, {"stocks": ["ssss"], "boats": ["boat_5"]}
    assert Position(["news_stand"], **table).visit("news_stand").allows(**choices)
    assert not Position(owns=[[], ["news_stand"]], **table).visit("news_stand").allows(**choices)
