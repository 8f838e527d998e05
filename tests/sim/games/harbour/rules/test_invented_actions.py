"""The steps and prices that only a designer's cards, or an owner's, have."""

import pytest

from sim.games.harbour.rules.forced_hire import FORCED_HIRE
from tests.sim.games.harbour.invented import building, step, with_cards


def at_new(*action, stock="", centre=("new",), **settings):
    return with_cards({"new": building(*action)}, centre, [stock], **settings)


def test_doubling_gains_as_many_of_one_good_as_are_held_up_to_the_limit():
    position = at_new(step("double"), stock="ffwwww").visit("new")
    assert not any(position.allows(get=get) for get in ("", "f", "ffwwww", "ss"))
    assert position.allows(get="ff") and position.play(get="wwww").stock() == "ffwwwwww"


def test_doubling_a_named_good_that_one_lacks_gains_nothing():
    position = at_new(step("double", good="stone"), stock="ff").visit("new")
    assert not position.allows(get="ff") and position.play().stock() == "ff"


@pytest.mark.parametrize(
    ("per", "where", "fish"),
    [
        ("anchor", "left", 2),
        ("anchor", "right", 0),
        ("building", "right", 1),
        ("building", "adjacent", 2),
        ("building", "own", 3),
        ("building", "opponents", 1),
        ("building", "centre", 5),
        ("building", "occupied", 0),
    ],
)
def test_counting_from_the_centre(per, where, fish):
    counting = step("gain_per", good="fish", per=per, where=where)
    position = at_new(counting, centre=["b", "new", "a"], owns=[["c", "d"]])
    assert position.visit("new").stock() == "f" * fish


@pytest.mark.parametrize(("where", "fish"), [("left", 2), ("right", 1)])
def test_a_player_s_line_grows_to_the_left(where, fish):
    """The starting building has one anchor."""
    counting = step("gain_per", good="fish", per="anchor", where=where)
    assert at_new(counting, centre=[], owns=[["new", "b"]]).visit("new").stock() == "f" * fish


def test_only_the_neighbour_on_the_named_side_can_be_borrowed():
    position = at_new(step("copy", source="right"), centre=["a", "new", "b"]).visit("new")
    assert position.allows(site="b", option=0) and not position.allows(site="a", option=0)


def test_points_for_each_building_count_the_starting_one_and_the_card_itself():
    card = building(points_per={"per": "building", "points": 2})
    assert with_cards({"new": card}, owns=[["new", "a"]]).score() == 1 + 1 + 2 * 3


def test_a_last_payment_may_come_out_of_the_gain_and_after_the_limit():
    action = step("gain", goods={"fish": 3}), step("pay_any", count=2)
    assert at_new(*action).visit("new").play(give="ff").stock() == "f"
    assert at_new(*action, stock="fffff").visit("new").play(give="ff").stock() == "ffff"


def test_a_last_payment_must_be_sure_whatever_is_chosen():
    chosen, wood = step("gain_any", count=3), step("pay", goods={"wood": 1})
    assert not at_new(chosen, wood).allows_visit("new")
    assert at_new(chosen, wood, stock="w").visit("new").play(get="sss").play(give="w").stock() == "sss"
    assert at_new(chosen, step("pay_any", count=3)).allows_visit("new")
    assert not at_new(chosen, step("pay_any", count=4)).allows_visit("new")


def test_a_last_payment_must_leave_a_good_for_the_toll():
    action, theirs = (
        (step("gain_any", count=2), step("pay_any", count=2)),
        {"centre": [], "owns": [[], ["new"]]},
    )
    assert not at_new(*action, **theirs).allows_visit("new")
    assert at_new(*action, stock="f", **theirs).allows_visit("new")


def with_barge(stock, *action, **price):
    barge = {"barge": {"name": "Barge", "value": 5, **price}}
    return at_new(*action, stock=stock, boats=["barge"], boats_made=barge)


def test_a_boat_is_paid_in_named_goods_and_then_in_goods_of_choice():
    price = {"pay": {"fish": 1}, "pay_any": 2, "mode": "same"}
    assert not with_barge("ffw", **price).allows(boat="barge", give="f")
    position = with_barge("ffww", **price).play(boat="barge", give="f")
    assert not position.allows(give="fw")
    assert (position.play(give="ww").stock(), position.hired(), position.actor) == ("f", ["barge"], 1)


def test_a_waiver_takes_the_named_goods_first():
    position = with_barge("ww", step("hire_boat", waive=2), pay={"fish": 1}, pay_any=2).visit("new")
    assert position.play(boat="barge").play(give="w").stock() == "w"


def test_a_forced_hire_leaves_the_choice_of_goods_to_the_player():
    position = with_barge("fws", pay_any=2).intervene(FORCED_HIRE, "barge")
    assert (position.play(give="fs").stock(), position.hired(), position.actor) == ("w", ["barge"], 1)


def test_a_stay_takes_its_own_steps_each_turn_until_its_own_symbol():
    stay = step("stay", cards=4, until="anchor", each_turn=[step("gain_any", count=2, mode="same")])
    position = at_new(stay, centre=["new", "e"], deck=["a", "b", "c", "d"]).visit("new").play(get="ff").idle()
    assert not position.allows_visit("e")
    assert position.play(get="ww").idle().allows_visit("e") and position.stock() == "ffww"


def test_a_stay_without_a_choice_plays_itself():
    stay = step("stay", cards=2, each_turn=[step("gain", goods={"wood": 2})])
    position = at_new(stay, deck=["b", "a"]).visit("new").idle()
    assert (position.stock(), position.actor) == ("wwww", 1)
